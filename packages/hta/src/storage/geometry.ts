import type { Point } from '@navgym/grid';

/** In cells, or in cost: a difference this small is rounding. */
export const NEGLIGIBLE = 1e-9;

/**
 * The first value of a scratch field that will hold doubles. Engines lay a field out for the kind of number that it first
 * holds, so one that began as a whole number would have all the code that uses it recompiled later.
 */
export const SOME_DOUBLE = 0.5;

export function scratchPoint(): Point {
  return { x: SOME_DOUBLE, y: SOME_DOUBLE };
}

// Taken out of `Math` to keep `norm` so small that engines always inline it, and box no doubles.
const { sqrt } = Math;

export function norm(x: number, y: number): number {
  return sqrt(x * x + y * y);
}

/**
 * The share of a segment, from 0 to 1, at which it comes nearest to a point. `along` is the dot product of the segment
 * and the way from its start to the point.
 */
export function nearestShare(along: number, lengthSq: number): number {
  return along <= 0 ? 0 : along < lengthSq ? along / lengthSq : 1;
}
