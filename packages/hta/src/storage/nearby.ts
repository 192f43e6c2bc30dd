import type { Point } from '@navgym/grid';
import { FIRST_ROOM } from './columns.js';

/** A rectangle to search, and the ids found in it. */
export class Nearby {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  ids = new Int32Array(FIRST_ROOM);
  count = 0;

  /** Makes the rectangle a square that reaches this far from a point. */
  around({ x, y }: Point, reach: number): void {
    this.left = x - reach;
    this.top = y - reach;
    this.right = x + reach;
    this.bottom = y + reach;
  }
}
