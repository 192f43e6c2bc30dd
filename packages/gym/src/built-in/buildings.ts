import type { Point } from '@navgym/grid';
import type { PrefabInit } from '@navgym/scene-contract';
import { BOARDS, HOUSE_WALL, type Paint, SLATE_ROOF, STONE_WALL, TILED_ROOF, TILES, WATER } from './palette.js';
import { cellAt, type Plot, type Sketch } from './sketch.js';

/** A building's plan, south row first. `#` is wall, `^` roof, `~` water and `.` floor. Both sides are even. */
export interface Blueprint {
  name: string;
  rows: string[];
  wall: Paint;
  /** The floor, or the dark and the light side of the roof. */
  cover: Paint[];
}

/** Quarter turns clockwise. Unturned, a front door faces south. */
export type Turns = 0 | 1 | 2 | 3;

const roof = (width: number, height: number): string[] => new Array(height).fill('^'.repeat(width));

// biome-ignore format: plans are pictures
export const BUILDINGS = {
  cottage: { name: 'cottage', wall: HOUSE_WALL, cover: TILES, rows: [
    '####..####',
    '#........#',
    '#........#',
    '#........#',
    '#........#',
    '#.......##',
    '#.......##',
    '##########',
  ] },
  house: { name: 'house', wall: HOUSE_WALL, cover: BOARDS, rows: [
    '######..######',
    '#...#........#',
    '#............#',
    '#............#',
    '#...#........#',
    '#####........#',
    '#............#',
    '#............#',
    '#...#......###',
    '##############',
  ] },
  inn: { name: 'inn', wall: HOUSE_WALL, cover: TILES, rows: [
    '########....########',
    '#..................#',
    '#..................#',
    '#..##..........##..#',
    '#..................#',
    '#..................#',
    '###..####..####..###',
    '#......#....#......#',
    '#......#....#......#',
    '#......#....#......#',
    '#......#....#......#',
    '#########..#########',
  ] },
  ruin: { name: 'ruin', wall: STONE_WALL, cover: BOARDS, rows: [
    '####....####',
    '##........##',
    '#..........#',
    '#...........',
    '............',
    '...........#',
    '##........##',
    '####....####',
  ] },
  well: { name: 'well', wall: STONE_WALL, cover: [], rows: ['####', '#~~#', '#~~#', '####'] },
  shed: { name: 'shed', wall: HOUSE_WALL, cover: TILED_ROOF, rows: roof(8, 6) },
  barn: { name: 'barn', wall: HOUSE_WALL, cover: TILED_ROOF, rows: roof(12, 8) },
  barracks: { name: 'barracks', wall: STONE_WALL, cover: SLATE_ROOF, rows: roof(18, 8) },
} satisfies Record<string, Blueprint>;

export function buildingPrefabs(): PrefabInit[] {
  return Object.values(BUILDINGS).map(({ name, rows }) => ({
    name,
    rows: rows.map((row) => row.replace(/[^.]/g, '#')),
  }));
}

/** The cells that a building would cover, with a margin around them. */
export function plotOf({ rows }: Blueprint, at: Point, turns: Turns, margin: number): Plot {
  const [width, height] = turns % 2 ? [rows.length, rows[0].length] : [rows[0].length, rows.length];
  return { ...at, halfWidth: width / 2 + margin, halfHeight: height / 2 + margin };
}

export function turned(x: number, y: number, turns: number): Point {
  return turns === 0 ? { x, y } : turned(y, -x, turns - 1);
}

/** Draws a building around a cell corner, keeps a way clear around it, and records the placement. */
export function erect(sketch: Sketch, blueprint: Blueprint, at: Point, turns: Turns): void {
  const { name, rows, wall, cover } = blueprint;
  rows.forEach((text, row) => {
    const fromRidge = row + 0.5 - rows.length / 2;
    const slope = turned(0, fromRidge, turns);
    const roofSide = cover[slope.y > slope.x ? 1 : 0];
    const paints: Record<string, Paint> = { '#': wall, '^': roofSide, '~': WATER[2], '.': cover[0] };
    Array.from(text).forEach((mark, col) => {
      const offset = turned(col + 0.5 - text.length / 2, fromRidge, turns);
      sketch.paint(cellAt(at.x + offset.x, at.y + offset.y), paints[mark]);
    });
  });
  sketch.claim(plotOf(blueprint, at, turns, 2));
  sketch.placements.push({ prefab: name, ...at, yawDegrees: 90 * turns });
}
