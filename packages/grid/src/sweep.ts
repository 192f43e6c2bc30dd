import type { BitGrid } from './bit-grid.js';

/** In cells. Touching a wall is legal, and rounding must not turn a touch into an overlap. */
const TOUCH_TOLERANCE = 1e-9;
/** Rows that a long sweep tries to rule out at once. */
const BAND = 8;
/** In columns for each row: a ray with more may not fit a row's columns in one run of 32. */
const MOST_RAY_SLOPE = 29;

/**
 * A disc moving in a straight line from a to b, in cell units. It is a reusable object because engines allocate to
 * pass doubles to a function, but not to store them in a field.
 */
export class Sweep {
  /** The start's x. */
  ax = 0;
  /** The start's y. */
  ay = 0;
  /** The end's x. */
  bx = 0;
  /** The end's y. */
  by = 0;
  /** The disc's radius. 0 makes it a conservative ray. */
  radius = 0;

  /** Whether the disc overlaps no blocked cell anywhere on its way. Exact; the outside of the grid is blocked. */
  clears(walls: BitGrid): boolean {
    const isNarrow = this.radius === 0 && Math.abs(this.bx - this.ax) < MOST_RAY_SLOPE * Math.abs(this.by - this.ay);
    return isNarrow ? this.rayClears(walls) : this.discClears(walls);
  }

  /** A ray touches every cell of its span in a row, so one mask decides each row. */
  private rayClears({ words, stride, width, height }: BitGrid): boolean {
    const { ax, ay, bx, by } = this;
    if (!(ax >= 0 && ay >= 0 && bx >= 0 && by >= 0 && ax < width && bx < width && ay < height && by < height))
      return false;
    const leftCol = least(ax | 0, bx | 0);
    const rightCol = greatest(ax | 0, bx | 0);
    const rows = (ay | 0) - (by | 0);
    const rowStep = (rows >> 31) | 1;
    const slope = (bx - ax) / (by - ay);
    const halfSpan = 0.5 * Math.abs(slope) + TOUCH_TOLERANCE;
    const firstMiddle = ax + ((by | 0) + 0.5 - ay) * slope;
    const shift = slope * rowStep;
    const wordStep = stride * rowStep;
    let rowStart = ((by | 0) + 1) * stride + 1;
    for (let done = 0, last = Math.abs(rows); done <= last; done++, rowStart += wordStep) {
      const middle = firstMiddle + done * shift;
      const col = greatest((middle - halfSpan) | 0, leftCol);
      const lastCol = least((middle + halfSpan) | 0, rightCol);
      const word = rowStart + (col >> 5);
      if (((words[word] >>> col) | ((words[word + 1] << 1) << ~col)) & ~(-2 << (lastCol - col))) return false;
    }
    return true;
  }

  private discClears(walls: BitGrid): boolean {
    const { ax, ay, bx, by } = this;
    const reach = this.radius > 2 * TOUCH_TOLERANCE ? this.radius - TOUCH_TOLERANCE : 0;
    const left = Math.min(ax, bx);
    const right = Math.max(ax, bx);
    const top = Math.min(ay, by);
    const bottom = Math.max(ay, by);
    if (!(left >= reach && top >= reach && right + reach < walls.width && bottom + reach < walls.height)) return false;

    const leftCol = (left - reach) | 0;
    const rightCol = (right + reach) | 0;
    const topRow = (top - reach) | 0;
    const bottomRow = (bottom + reach) | 0;
    // A tick's step is so short that its bounding box is as good as its outline.
    const boxed = rightCol - leftCol < 4 || bottom - top < TOUCH_TOLERANCE;
    const slope = boxed ? 0 : (bx - ax) / (by - ay);
    const halfSpan = Math.abs(slope) * (0.5 + reach) + reach + TOUCH_TOLERANCE;
    // From the end, since most lines that are tried have a start that is known to be good.
    const rowStep = ay <= by ? -1 : 1;
    let row = ay <= by ? bottomRow : topRow;
    const bandHalfSpan = halfSpan + (Math.abs(slope) * (BAND - 1)) / 2;
    // A band's columns must fit in one run of 32.
    let bandAt = !boxed && bandHalfSpan < 15 ? bottomRow - topRow : -1;
    for (let rowsLeft = bottomRow - topRow; rowsLeft >= 0; rowsLeft--, row += rowStep) {
      if (rowsLeft === bandAt && rowsLeft >= BAND - 1) {
        const bandTop = rowStep > 0 ? row : row - BAND + 1;
        const middle = ax + (bandTop + BAND / 2 - ay) * slope;
        const col = middle - bandHalfSpan > leftCol ? (middle - bandHalfSpan) | 0 : leftCol;
        const lastCol = middle + bandHalfSpan < rightCol ? (middle + bandHalfSpan) | 0 : rightCol;
        bandAt -= BAND;
        if ((blockedInBand(walls, col, bandTop) & ~(-2 << (lastCol - col))) === 0) {
          rowsLeft -= BAND - 1;
          row += (BAND - 1) * rowStep;
          continue;
        }
      }
      let col = leftCol;
      let lastCol = rightCol;
      if (!boxed) {
        const middle = ax + (row + 0.5 - ay) * slope;
        if (middle - halfSpan > leftCol) col = (middle - halfSpan) | 0;
        if (middle + halfSpan < rightCol) lastCol = (middle + halfSpan) | 0;
      }
      for (; col <= lastCol; col += 32) {
        let blocked = walls.run(col, row);
        if (lastCol - col < 31) blocked &= ~(-2 << (lastCol - col));
        for (; blocked !== 0; blocked &= blocked - 1) {
          if (this.overlaps(col + 31 - Math.clz32(blocked & Math.imul(blocked, -1)), row)) return false;
        }
      }
    }
    return true;
  }

  /** Whether the swept disc overlaps a cell that lies in its bounding box. */
  private overlaps(col: number, row: number): boolean {
    const { ax, ay, bx, by } = this;
    const dx = bx - ax;
    const dy = by - ay;
    const lengthSq = dx * dx + dy * dy;
    // Both are scaled by the length: the centre's offset from the line, and the cell's half-width across it.
    const offset = (col + 0.5 - ax) * dy - (row + 0.5 - ay) * dx;
    const halfWidth = 0.5 * (Math.abs(dx) + Math.abs(dy));
    const gap = Math.abs(offset) - halfWidth;
    if (this.radius <= 2 * TOUCH_TOLERANCE) return gap <= TOUCH_TOLERANCE * halfWidth;

    const reachSq = (this.radius - TOUCH_TOLERANCE) * (this.radius - TOUCH_TOLERANCE);
    if (gap > 0) {
      if (gap * gap >= reachSq * lengthSq) return false;
    } else if ((ax >= col || bx >= col) && (ax <= col + 1 || bx <= col + 1)) {
      if ((ay >= row || by >= row) && (ay <= row + 1 || by <= row + 1)) return true;
    }
    // Two convex shapes that do not cross are nearest at a vertex of one of them.
    for (let end = 0; end < 2; end++) {
      const outX = Math.abs((end === 0 ? ax : bx) - col - 0.5) - 0.5;
      const outY = Math.abs((end === 0 ? ay : by) - row - 0.5) - 0.5;
      if ((outX > 0 ? outX * outX : 0) + (outY > 0 ? outY * outY : 0) < reachSq) return true;
    }
    for (let corner = 0; corner < 4; corner++) {
      const toX = col + (corner & 1) - ax;
      const toY = row + (corner >> 1) - ay;
      const along = toX * dx + toY * dy;
      const across = toX * dy - toY * dx;
      if (along > 0 && along < lengthSq && across * across < reachSq * lengthSq) return true;
    }
    return false;
  }
}

/** Like `BitGrid.run`, with a bit for each column that is blocked in any of `BAND` rows. */
function blockedInBand({ words, stride }: BitGrid, col: number, top: number): number {
  let low = 0;
  let high = 0;
  for (let word = (top + 1) * stride + 1 + (col >> 5), left = BAND; left > 0; left--, word += stride) {
    low |= words[word];
    high |= words[word + 1];
  }
  return (low >>> col) | ((high << 1) << ~col);
}

/** Of two integers, without a branch that the processor could not guess. */
function least(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

function greatest(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}
