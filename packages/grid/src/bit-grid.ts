/**
 * One bit for each cell, set where it is blocked. This is the unchecked layer under `WalkView`, in cell units.
 *
 * A blocked border surrounds the cells, one row deep and at least 32 columns wide, so that neighbours can be read
 * without a bounds test.
 */
export class BitGrid {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** Words in each row, border included. */
  readonly stride: number;
  /** Cell (col, row) is bit `col & 31` of word `(row + 1) * stride + 1 + (col >> 5)`. */
  readonly words: Int32Array;

  /** Makes a grid with every cell blocked. */
  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.stride = (width >> 5) + 3;
    this.words = new Int32Array(this.stride * (height + 2)).fill(-1);
  }

  /** 1 for a blocked cell and 0 for an open one. The cell may be at most one step outside the grid. */
  get(col: number, row: number): number {
    return (this.words[(row + 1) * this.stride + 1 + (col >> 5)] >>> col) & 1;
  }

  /** Blocks or opens a cell of the grid. */
  set(col: number, row: number, blocked: boolean): void {
    const word = (row + 1) * this.stride + 1 + (col >> 5);
    if (blocked) this.words[word] |= 1 << col;
    else this.words[word] &= ~(1 << col);
  }

  /** The 32 cells from `col` on, lowest bit first. `col` may be from -32 to `width`, `row` from -1 to `height`. */
  run(col: number, row: number): number {
    const word = (row + 1) * this.stride + 1 + (col >> 5);
    // Two shifts, because a shift by 32 is a shift by 0.
    return (this.words[word] >>> col) | ((this.words[word + 1] << 1) << ~col);
  }

  /** Whether another grid of the same size has the same cells blocked. */
  equals(other: BitGrid): boolean {
    return this.words.every((word, index) => word === other.words[index]);
  }

  /** An independent copy. */
  clone(): BitGrid {
    const copy = new BitGrid(this.width, this.height);
    copy.words.set(this.words);
    return copy;
  }
}
