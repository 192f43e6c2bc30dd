import { norm, SOME_DOUBLE } from '../storage/geometry.js';

/** Turns a unit vector towards another, by arithmetic that every engine rounds alike. */
export class Turn {
  /** The vector, which `run` changes. */
  x = SOME_DOUBLE;
  y = SOME_DOUBLE;
  towardsX = SOME_DOUBLE;
  towardsY = SOME_DOUBLE;
  /** In radians: the most that it may turn. */
  most = SOME_DOUBLE;

  /** Returns whether it got all the way. */
  run(): boolean {
    const { x, y, towardsX, towardsY } = this;
    const half = this.most / 2;
    const halfSq = half * half;
    // The start of the series for the tangent, which falls short of it and so never turns too far.
    const tangent = half * (1 + halfSq * (1 / 3 + halfSq * (2 / 15 + (halfSq * 17) / 315)));
    const cos = (1 - tangent * tangent) / (1 + tangent * tangent);
    if (this.most >= Math.PI || x * towardsX + y * towardsY >= cos) {
      this.x = towardsX;
      this.y = towardsY;
      return true;
    }
    const sin = ((x * towardsY < y * towardsX ? -2 : 2) * tangent) / (1 + tangent * tangent);
    const length = norm(x, y);
    this.x = (x * cos - y * sin) / length;
    this.y = (x * sin + y * cos) / length;
    return false;
  }
}
