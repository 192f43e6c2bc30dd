/** A position in world units. */
export interface Point {
  /** Grows with the column. */
  x: number;
  /** Grows with the row. */
  y: number;
}

/** A cell's address, counted from 0. */
export interface Cell {
  /** The column. */
  col: number;
  /** The row. */
  row: number;
}

/** Where a grid lies in the world. */
export interface GridPlacement {
  /** The side of a cell in world units. Default 1. */
  cellSize?: number;
  /** The corner of cell (0, 0) with the least x and y. Default (0, 0). */
  origin?: Point;
}
