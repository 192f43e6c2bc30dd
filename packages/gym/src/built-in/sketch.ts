import type { Point } from '@navgym/grid';
import type { EntityInit, PlacementInit } from '@navgym/scene-contract';
import { Chance } from './chance.js';
import { lengthOf } from './curves.js';
import { GRASS, type Paint } from './palette.js';

/** Cells on each side of the built-in scene. A cell is one world unit, and north is +y. */
export const SIZE = 512;

/** A rectangle of whole cells around a cell corner. */
export interface Plot extends Point {
  halfWidth: number;
  halfHeight: number;
}

/** The scene while it is being drawn. Cells are numbered row by row. */
export class Sketch {
  readonly chance: Chance;
  readonly paints = new Array<Paint>(SIZE * SIZE).fill(GRASS[0]);
  /** The last open paint of each cell: what shows around a shape that stands on it. */
  readonly grounds = this.paints.slice();
  /** Cells that later features must leave alone, which is what keeps doors and roads open. */
  readonly claimed = new Uint8Array(SIZE * SIZE);
  readonly placements: PlacementInit[] = [];
  readonly entities: EntityInit[] = [];

  constructor(seed: number) {
    this.chance = new Chance(seed);
  }

  paint(cell: number, paint: Paint): void {
    this.paints[cell] = paint;
    if (!paint.blocks) this.grounds[cell] = paint;
  }

  /** Paints a cell and claims it. */
  build(cell: number, paint: Paint): void {
    this.paint(cell, paint);
    this.claimed[cell] = 1;
  }

  claim(plot: Plot): void {
    forPlot(plot, (cell) => {
      this.claimed[cell] = 1;
    });
  }

  blockedCells(): Uint8Array {
    const blocked = new Uint8Array(SIZE * SIZE);
    for (let cell = 0; cell < blocked.length; cell++) blocked[cell] = this.paints[cell].blocks ? 1 : 0;
    return blocked;
  }

  isFree(cell: number): boolean {
    return !this.claimed[cell] && !this.paints[cell].blocks;
  }

  isPlotFree(plot: Plot): boolean {
    return isWholePlot(plot, (cell) => this.isFree(cell));
  }
}

export function cellAt(x: number, y: number): number {
  return Math.floor(y) * SIZE + Math.floor(x);
}

export function squareAround({ x, y }: Point, half: number): Plot {
  return { x, y, halfWidth: half, halfHeight: half };
}

/** Visits the plot's cells that are on the map, with the offset of each one's centre from the plot's. */
export function forPlot(plot: Plot, visit: (cell: number, dx: number, dy: number) => void): void {
  const { x, y, halfWidth, halfHeight } = plot;
  const endRow = Math.min(SIZE, y + halfHeight);
  const endCol = Math.min(SIZE, x + halfWidth);
  for (let row = Math.max(0, Math.floor(y - halfHeight)); row < endRow; row++) {
    for (let col = Math.max(0, Math.floor(x - halfWidth)); col < endCol; col++) {
      visit(row * SIZE + col, col + 0.5 - x, row + 0.5 - y);
    }
  }
}

/** Whether a plot lies on the map and all its cells pass a test. */
export function isWholePlot(plot: Plot, passes: (cell: number) => boolean): boolean {
  let passed = 0;
  forPlot(plot, (cell) => {
    if (passes(cell)) passed++;
  });
  return passed >= 4 * plot.halfWidth * plot.halfHeight;
}

export function forDisc(center: Point, radius: number, visit: (cell: number, dx: number, dy: number) => void): void {
  forPlot(squareAround(center, radius), (cell, dx, dy) => {
    if (lengthOf(dx, dy) <= radius) visit(cell, dx, dy);
  });
}

/** Samples a smooth function at every second cell each way, which is four times quicker, and blends between. */
export function smoothField(valueAt: (col: number, row: number) => number): Float32Array {
  const across = SIZE / 2 + 1;
  const samples = new Float32Array(across * across);
  for (let at = 0; at < samples.length; at++) samples[at] = valueAt(2 * (at % across), 2 * Math.floor(at / across));
  const field = new Float32Array(SIZE * SIZE);
  for (let cell = 0; cell < field.length; cell++) {
    const col = cell % SIZE;
    const row = (cell - col) / SIZE;
    const below = (row >> 1) * across + (col >> 1);
    const above = below + (row & 1) * across;
    field[cell] = (samples[below] + samples[below + (col & 1)] + samples[above] + samples[above + (col & 1)]) / 4;
  }
  return field;
}

export function forMap(visit: (cell: number, col: number, row: number) => void): void {
  for (let row = 0; row < SIZE; row++) for (let col = 0; col < SIZE; col++) visit(row * SIZE + col, col, row);
}
