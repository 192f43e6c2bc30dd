import type { Point } from '@navgym/hta';

/** A trip between the centres of two cells. */
export interface Query {
  from: Point;
  to: Point;
  /** The shortest 8-way length, where the map's authors give one. */
  published?: number;
}

/** Cells are one unit wide. */
export interface GridMap {
  name: string;
  width: number;
  height: number;
  blocked: Uint8Array;
  /** Walls are single scattered cells, which a navmesh needs finer voxels for. */
  isNoisy?: boolean;
}

export function isWall({ width, height, blocked }: GridMap, col: number, row: number): boolean {
  return col < 0 || row < 0 || col >= width || row >= height || blocked[row * width + col] !== 0;
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const centreOf = (col: number, row: number): Point => ({ x: col + 0.5, y: row + 0.5 });

export function lengthOf(points: readonly Point[]): number {
  return points.reduce((sum, point, index) => sum + distance(point, points[Math.max(index - 1, 0)]), 0);
}

export function touchesWall(map: GridMap, { x, y }: Point, radius: number): boolean {
  for (let row = Math.floor(y - radius); row <= y + radius; row++) {
    for (let col = Math.floor(x - radius); col <= x + radius; col++) {
      const gap = Math.hypot(Math.max(col - x, 0, x - col - 1), Math.max(row - y, 0, y - row - 1));
      if (gap < radius && isWall(map, col, row)) return true;
    }
  }
  return false;
}

/** A navmesh path runs along walls and its outline is simplified, so it may be this far inside one. */
const SLACK = 0.15;

export function crossesWall(map: GridMap, points: readonly Point[]): boolean {
  const isDeepInWall = (x: number, y: number): boolean =>
    isWall(map, Math.floor(x - SLACK), Math.floor(y - SLACK)) &&
    isWall(map, Math.floor(x + SLACK), Math.floor(y - SLACK)) &&
    isWall(map, Math.floor(x - SLACK), Math.floor(y + SLACK)) &&
    isWall(map, Math.floor(x + SLACK), Math.floor(y + SLACK));
  return points.slice(1).some((to, index) => {
    const from = points[index];
    const samples = Math.ceil(distance(from, to) / SLACK);
    for (let sample = 1; sample <= samples; sample++) {
      const share = sample / samples;
      if (isDeepInWall(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y))) return true;
    }
    return false;
  });
}
