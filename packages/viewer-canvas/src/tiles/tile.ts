export const TILE_PIXELS = 256;

/** A square of the grid, drawn at 2^`level` pixels a cell with row 0 at the top. */
export interface TilePlace {
  level: number;
  /** Its first column. */
  col: number;
  /** Its first row. */
  row: number;
  /** Its side in cells. */
  cells: number;
}

/** The tile of a level that holds a cell. */
export function tileAt(level: number, col: number, row: number): TilePlace {
  const cells = TILE_PIXELS / 2 ** level;
  return { level, col: col - (col % cells), row: row - (row % cells), cells };
}

export function offscreenContext(side: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(side, side).getContext('2d');
  if (!context) throw new Error('The browser gave no 2D context for an offscreen canvas.');
  return context;
}
