import type { BitGrid } from './bit-grid.js';
import type { Cell, Point } from './coordinates.js';

/** Where a ray first meets a blocked cell, and which cell that is. The cell may be outside the grid. */
export interface RayHit extends Point, Cell {
  /** How far along the ray the hit is, from 0 to 1. */
  fraction: number;
  /** The outward unit normal of the face that was hit; (0, 0) when the ray starts inside the cell. */
  normal: Point;
}

/** In cells: a ray that passes this near a corner counts as passing through it. */
const CORNER_TOLERANCE = 1e-9;

/** Walks the cells under a ray, in cell units. A ray through a corner needs both cells beside it open. */
export function firstHit(walls: BitGrid, from: Point, to: Point): Omit<RayHit, 'x' | 'y'> | null {
  let col = Math.floor(from.x);
  let row = Math.floor(from.y);
  if (col < 0 || row < 0 || col >= walls.width || row >= walls.height || walls.get(col, row)) {
    return { col, row, fraction: 0, normal: { x: 0, y: 0 } };
  }
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const colStep = dx < 0 ? -1 : 1;
  const rowStep = dy < 0 ? -1 : 1;
  const tolerance = CORNER_TOLERANCE / Math.max(Math.abs(dx), Math.abs(dy));
  for (;;) {
    const atCol = col === Math.floor(to.x) ? Infinity : Math.abs((col + (dx < 0 ? 0 : 1) - from.x) / dx);
    const atRow = row === Math.floor(to.y) ? Infinity : Math.abs((row + (dy < 0 ? 0 : 1) - from.y) / dy);
    const fraction = Math.min(atCol, atRow);
    if (fraction === Infinity) return null;
    const nextCol = atCol <= fraction + tolerance && atCol < Infinity ? col + colStep : col;
    const nextRow = atRow <= fraction + tolerance && atRow < Infinity ? row + rowStep : row;
    if (walls.get(nextCol, row)) return { col: nextCol, row, fraction, normal: { x: -colStep, y: 0 } };
    if (walls.get(col, nextRow)) return { col, row: nextRow, fraction, normal: { x: 0, y: -rowStep } };
    col = nextCol;
    row = nextRow;
    if (walls.get(col, row)) {
      return { col, row, fraction, normal: { x: -colStep * Math.SQRT1_2, y: -rowStep * Math.SQRT1_2 } };
    }
  }
}
