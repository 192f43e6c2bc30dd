import { BitGrid } from './bit-grid.js';
import type { Cell, GridPlacement, Point } from './coordinates.js';
import { dilate } from './dilate.js';
import { invalidArgument, requireCell, requireNonNegative, requirePoint, requirePositive } from './misuse.js';
import { firstHit, type RayHit } from './raycast.js';
import { Sweep } from './sweep.js';

/** The most cells that a grid may have: 8192×8192, in any proportion. */
export const MAX_GRID_CELLS = 8192 * 8192;

/** A grid as one byte for each cell. A scene's `grid` has this shape. */
export interface BlockedGrid extends GridPlacement {
  /** Columns. */
  width: number;
  /** Rows. */
  height: number;
  /** `width * height` values, row by row; 0 is open. */
  blocked: ArrayLike<number>;
}

/** A {@link WalkView} that someone else edits. */
export type ReadonlyWalkView = Omit<WalkView, 'setBlocked'>;

const sweep = /* @__PURE__ */ new Sweep();

/**
 * Which cells of a grid can be walked on, at one bit each. Everything outside the grid is blocked. A cell includes its
 * edges of least x and y. Methods throw an `ArgumentError` for a value that is not finite, or a negative radius.
 */
export class WalkView {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** The side of a cell in world units. */
  readonly cellSize: number;
  /** The corner of cell (0, 0) with the least x and y. */
  readonly origin: Readonly<Point>;
  /** The cells themselves, for code that works in cell units. */
  readonly bits: BitGrid;

  private constructor(bits: BitGrid, { cellSize = 1, origin = { x: 0, y: 0 } }: GridPlacement) {
    requirePositive('cellSize', cellSize);
    requirePoint('origin', origin);
    this.width = bits.width;
    this.height = bits.height;
    this.cellSize = cellSize;
    this.origin = Object.freeze({ x: origin.x, y: origin.y });
    this.bits = bits;
  }

  /** Copies a grid of bytes. */
  static fromBlocked(grid: BlockedGrid): WalkView {
    const { width, height, blocked } = grid;
    requireSize(width, height);
    if (blocked?.length !== width * height) {
      throw invalidArgument('blocked.length', `${width * height} for a ${width}×${height} grid`, blocked?.length);
    }
    const bits = new BitGrid(width, height);
    for (let row = 0, cell = 0; row < height; row++) {
      for (let col = 0; col < width; col++) if (!blocked[cell++]) bits.set(col, row, false);
    }
    return new WalkView(bits, grid);
  }

  /** Reads one string for each row, row 0 first. `walls` lists the characters that block; the default is `#`. */
  static fromRows(rows: readonly string[], options: GridPlacement & { walls?: string } = {}): WalkView {
    if (!Array.isArray(rows)) throw invalidArgument('rows', 'an array of strings', rows);
    const walls = new Set(options.walls ?? '#');
    const matrix = rows.map((row: string) => Array.from(row, (character) => (walls.has(character) ? 1 : 0)));
    return WalkView.fromMatrix(matrix, options);
  }

  /** Reads `matrix[row][col]`. `isBlocked` says which values block; by default all but 0. */
  static fromMatrix(
    matrix: readonly ArrayLike<number>[],
    options: GridPlacement & { isBlocked?: (value: number) => boolean } = {},
  ): WalkView {
    if (!Array.isArray(matrix)) throw invalidArgument('matrix', 'an array of rows', matrix);
    const { isBlocked = (value) => value !== 0 } = options;
    const width = matrix[0]?.length ?? 0;
    requireSize(width, matrix.length);
    const bits = new BitGrid(width, matrix.length);
    for (let row = 0; row < matrix.length; row++) {
      const values = matrix[row];
      if (values?.length !== width)
        throw invalidArgument(`the length of row ${row}`, `${width}, like row 0`, values?.length);
      for (let col = 0; col < width; col++) {
        const value = values[col];
        if (typeof value !== 'number' || Number.isNaN(value))
          throw invalidArgument(`matrix[${row}][${col}]`, 'a number', value);
        bits.set(col, row, isBlocked(value));
      }
    }
    return new WalkView(bits, options);
  }

  /** Whether a cell is blocked or outside the grid. */
  isBlocked(col: number, row: number): boolean {
    if (!Number.isInteger(col)) throw invalidArgument('col', 'a whole number', col);
    if (!Number.isInteger(row)) throw invalidArgument('row', 'a whole number', row);
    return col < 0 || row < 0 || col >= this.width || row >= this.height || this.bits.get(col, row) === 1;
  }

  /** Blocks or opens a cell, which must be inside the grid. */
  setBlocked(col: number, row: number, blocked: boolean): void {
    requireCell('the cell', col, row, this);
    this.bits.set(col, row, blocked);
  }

  /** The cell that holds a point. It may be outside the grid. */
  cellAt(point: Point): Cell {
    const { x, y } = this.inCells('point', point);
    return { col: Math.floor(x), row: Math.floor(y) };
  }

  /** The centre of a cell, in world units. */
  cellCenter(col: number, row: number): Point {
    return { x: this.origin.x + (col + 0.5) * this.cellSize, y: this.origin.y + (row + 0.5) * this.cellSize };
  }

  /** Whether every cell under a segment is open. Passing exactly through a corner needs both cells beside it open. */
  lineOfSight(from: Point, to: Point): boolean {
    return this.sweepClear(from, to, 0);
  }

  /** Like {@link lineOfSight}, but gives the first hit, or `null` for a clear ray. */
  raycast(from: Point, to: Point): RayHit | null {
    const hit = firstHit(this.bits, this.inCells('from', from), this.inCells('to', to));
    return hit && { x: from.x + (to.x - from.x) * hit.fraction, y: from.y + (to.y - from.y) * hit.fraction, ...hit };
  }

  /** Whether a disc can slide along a segment without overlapping a blocked cell. Exact; touching is allowed. */
  sweepClear(from: Point, to: Point, radius: number): boolean {
    requirePoint('from', from);
    requirePoint('to', to);
    requireNonNegative('radius', radius);
    const { origin, cellSize } = this;
    sweep.ax = (from.x - origin.x) / cellSize;
    sweep.ay = (from.y - origin.y) / cellSize;
    sweep.bx = (to.x - origin.x) / cellSize;
    sweep.by = (to.y - origin.y) / cellSize;
    sweep.radius = radius / cellSize;
    return sweep.clears(this.bits);
  }

  /** Whether a disc can stand at a point without overlapping a blocked cell. */
  discFits(center: Point, radius: number): boolean {
    return this.sweepClear(center, center, radius);
  }

  /** A copy in which every cell that holds a point nearer than `radius` world units to a wall is blocked too. */
  dilated(radius: number): WalkView {
    requireNonNegative('radius', radius);
    return new WalkView(dilate(this.bits, Math.min(radius / this.cellSize, this.width)), this);
  }

  /** An independent copy. */
  clone(): WalkView {
    return new WalkView(this.bits.clone(), this);
  }

  /** One byte for each cell, row by row: 1 blocked, 0 open. */
  toBlocked(): Uint8Array {
    const blocked = new Uint8Array(this.width * this.height);
    for (let row = 0, cell = 0; row < this.height; row++) {
      for (let col = 0; col < this.width; col++) blocked[cell++] = this.bits.get(col, row);
    }
    return blocked;
  }

  private inCells(name: string, point: Point): Point {
    requirePoint(name, point);
    return { x: (point.x - this.origin.x) / this.cellSize, y: (point.y - this.origin.y) / this.cellSize };
  }
}

function requireSize(width: number, height: number): void {
  if (!(Number.isInteger(width) && width > 0)) throw invalidArgument('width', 'a whole number above 0', width);
  if (!(Number.isInteger(height) && height > 0)) throw invalidArgument('height', 'a whole number above 0', height);
  if (width * height > MAX_GRID_CELLS) {
    throw invalidArgument('width × height', `at most ${MAX_GRID_CELLS} cells (8192×8192)`, width * height);
  }
}
