import type { ScenePoint } from '@navgym/scene-contract';
import { requireGridSize } from '../reading/limits.js';
import type { Box, Outline } from './geometry.js';

/** In cells. A shape that only touches a cell, give or take rounding, does not overlap it. */
const TOUCH = 1e-5;
/** With this many cells to a tile, a door one tile wide still passes a body when its sides fall inside cells. */
const CELLS_FOR_UNEVEN_TILES = 8;

/** The cell size that follows tiles of these sizes at these offsets exactly, or closely if that would be too fine. */
export function commonCellSize(tileSizes: number[], offsets: number[] = []): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  const common = [...tileSizes, ...offsets].map(Math.abs).reduce(divisor);
  return Math.max(common, tileSizes.reduce((a, b) => Math.min(a, b)) / CELLS_FOR_UNEVEN_TILES);
}

/** A grid of walls that is drawn on in world units. Whatever falls outside it is dropped. */
export class WallRaster {
  readonly width: number;
  readonly height: number;
  readonly origin: ScenePoint;
  readonly blocked: Uint8Array;

  /** Covers `area`. A grid past the size limit is refused before it is allocated. */
  constructor(
    file: string,
    area: Box,
    readonly cellSize: number,
  ) {
    this.width = Math.max(1, Math.ceil(area.width / cellSize - TOUCH));
    this.height = Math.max(1, Math.ceil(area.height / cellSize - TOUCH));
    this.origin = { x: area.x + 0, y: area.y + 0 };
    requireGridSize(file, this.width, this.height);
    this.blocked = new Uint8Array(this.width * this.height);
  }

  /** Sets every cell that the box overlaps. */
  fillBox({ x, y, width, height }: Box, value = 1): void {
    const left = (x - this.origin.x) / this.cellSize;
    const top = (y - this.origin.y) / this.cellSize;
    const firstCol = Math.floor(left + TOUCH);
    const lastCol = Math.floor(left + width / this.cellSize - TOUCH);
    const lastRow = Math.min(this.height - 1, Math.floor(top + height / this.cellSize - TOUCH));
    for (let row = Math.max(0, Math.floor(top + TOUCH)); row <= lastRow; row++) {
      this.fillRow(row, firstCol, lastCol, value);
    }
  }

  /** Blocks every cell that the outline overlaps. A line along a border takes the cells to its right or below it. */
  fillOutline(outline: Outline): void {
    const { origin, cellSize } = this;
    const points = outline.points.map(({ x, y }) => ({ x: (x - origin.x) / cellSize, y: (y - origin.y) / cellSize }));
    for (let index = outline.filled ? 0 : 1; index < points.length; index++) {
      this.trace(points.at(index - 1) as ScenePoint, points[index], !outline.filled);
    }
    if (outline.filled) this.fillInside(points);
  }

  private trace(from: ScenePoint, to: ScenePoint, isLine: boolean): void {
    const [top, bottom] = from.y < to.y ? [from, to] : [to, from];
    const [firstRow, lastRow] = cellsBetween(top.y, bottom.y, isLine);
    const isLevel = bottom.y - top.y < 2 * TOUCH;
    const xAt = (y: number): number => top.x + ((bottom.x - top.x) * (y - top.y)) / (bottom.y - top.y);
    for (let row = Math.max(0, firstRow); row <= Math.min(this.height - 1, lastRow); row++) {
      const entry = isLevel ? top.x : xAt(Math.max(top.y, row));
      const exit = isLevel ? bottom.x : xAt(Math.min(bottom.y, row + 1));
      this.fillRow(row, ...cellsBetween(Math.min(entry, exit), Math.max(entry, exit), isLine), 1);
    }
  }

  /** Blocks the cells whose centres the polygon winds round. */
  private fillInside(points: ScenePoint[]): void {
    const crossings = new Map<number, { x: number; turn: number }[]>();
    points.forEach((to, index) => {
      const from = points.at(index - 1) as ScenePoint;
      const firstRow = Math.max(0, Math.ceil(Math.min(from.y, to.y) - 0.5));
      const endRow = Math.min(this.height, Math.ceil(Math.max(from.y, to.y) - 0.5));
      for (let row = firstRow; row < endRow; row++) {
        const x = from.x + ((to.x - from.x) * (row + 0.5 - from.y)) / (to.y - from.y);
        if (!crossings.has(row)) crossings.set(row, []);
        crossings.get(row)?.push({ x, turn: Math.sign(to.y - from.y) });
      }
    });
    for (const [row, edges] of crossings) {
      edges.sort((a, b) => a.x - b.x);
      let winding = 0;
      for (let index = 0; index + 1 < edges.length; index++) {
        winding += edges[index].turn;
        if (winding !== 0) this.fillRow(row, Math.ceil(edges[index].x - 0.5), Math.floor(edges[index + 1].x - 0.5), 1);
      }
    }
  }

  private fillRow(row: number, firstCol: number, lastCol: number, value: number): void {
    const end = row * this.width + Math.min(lastCol + 1, this.width);
    for (let cell = row * this.width + Math.max(firstCol, 0); cell < end; cell++) this.blocked[cell] = value;
  }
}

/** The first and last cell that an interval overlaps. One that lies on a border overlaps none, unless `atLeastOne`. */
function cellsBetween(low: number, high: number, atLeastOne: boolean): [number, number] {
  const first = Math.floor(low + TOUCH);
  const last = Math.floor(high - TOUCH);
  return [first, atLeastOne ? Math.max(first, last) : last];
}
