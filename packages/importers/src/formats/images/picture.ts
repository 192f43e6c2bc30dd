/** A decoded image. Pixels are counted from the top left. */
export interface Picture {
  width: number;
  height: number;
  /** The mean of a pixel's colour channels, from 0 to 255. */
  grey(col: number, row: number): number;
  /** From 0, clear, to 255, opaque. */
  alpha(col: number, row: number): number;
}
