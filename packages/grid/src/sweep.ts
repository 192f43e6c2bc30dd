import type { BitGrid } from './bit-grid.js';

/** In cells. Touching a wall is legal, and rounding must not turn a touch into an overlap. */
const TOUCH_TOLERANCE = 1e-9;
/** In columns: a row's span must be under twice this to fit in one run of 32. */
const WIDEST_HALF_SPAN = 15;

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
    const { ax, ay, bx, by } = this;
    const { words, stride, width, height } = walls;
    const reach = this.radius > 2 * TOUCH_TOLERANCE ? this.radius - TOUCH_TOLERANCE : 0;
    if (!(ax >= reach && ay >= reach && ax + reach < width && ay + reach < height)) return false;
    if (!(bx >= reach && by >= reach && bx + reach < width && by + reach < height)) return false;
    const leftCol = least((ax - reach) | 0, (bx - reach) | 0);
    const rightCol = greatest((ax + reach) | 0, (bx + reach) | 0);
    const topRow = least((ay - reach) | 0, (by - reach) | 0);
    const bottomRow = greatest((ay + reach) | 0, (by + reach) | 0);
    const slope = (bx - ax) / (by - ay);
    const halfSpan = Math.abs(slope) * (0.5 + reach) + reach + TOUCH_TOLERANCE;
    if (!(halfSpan < WIDEST_HALF_SPAN)) return this.clearsWideRows(walls, leftCol, rightCol, topRow, bottomRow);

    // From the end, since most lines that are tried have a start that is known to be good.
    const isUpward = +(ay > by);
    const rowStep = 2 * isUpward - 1;
    const firstRow = bottomRow - isUpward * (bottomRow - topRow);
    const firstMiddle = ax + (firstRow + 0.5 - ay) * slope;
    const shift = slope * rowStep;
    const wordStep = stride * rowStep;
    let rowStart = (firstRow + 1) * stride + 1;
    for (let done = 0; done <= bottomRow - topRow; done++, rowStart += wordStep) {
      const middle = firstMiddle + done * shift;
      const col = greatest((middle - halfSpan) | 0, leftCol);
      const lastCol = least((middle + halfSpan) | 0, rightCol);
      // `walls.run`, without its multiplication in every row.
      const word = rowStart + (col >> 5);
      const blocked = ((words[word] >>> col) | ((words[word + 1] << 1) << ~col)) & ~(-2 << (lastCol - col));
      // A ray touches every cell of its span.
      if (blocked !== 0 && (reach === 0 || this.overlapsAny(blocked, col, firstRow + done * rowStep))) return false;
    }
    return true;
  }

  /** `clears` for a wide disc or a shallow line, given the cells that bound it. */
  private clearsWideRows(
    walls: BitGrid,
    leftCol: number,
    rightCol: number,
    topRow: number,
    bottomRow: number,
  ): boolean {
    const { ax, ay, bx, by, radius } = this;
    const isLevel = Math.abs(by - ay) < TOUCH_TOLERANCE;
    const slope = isLevel ? 0 : (bx - ax) / (by - ay);
    const halfSpan = isLevel ? walls.width : Math.abs(slope) * (0.5 + radius) + radius + TOUCH_TOLERANCE;
    for (let row = topRow; row <= bottomRow; row++) {
      const middle = ax + (row + 0.5 - ay) * slope;
      const lastCol = Math.min(middle + halfSpan, rightCol) | 0;
      for (let col = Math.max(middle - halfSpan, leftCol) | 0; col <= lastCol; col += 32) {
        const blocked = walls.run(col, row) & ~(-2 << least(lastCol - col, 31));
        if (blocked !== 0 && this.overlapsAny(blocked, col, row)) return false;
      }
    }
    return true;
  }

  private overlapsAny(blocked: number, col: number, row: number): boolean {
    for (let left = blocked; left !== 0; left &= left - 1)
      if (this.overlaps(col + 31 - Math.clz32(left & Math.imul(left, -1)), row)) return true;
    return false;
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

/** Of two integers, without a branch that the processor could not guess. */
function least(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

function greatest(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}
