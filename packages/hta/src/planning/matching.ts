import type { Point } from '@navgym/grid';
import { norm } from '../storage/geometry.js';

/** Swaps are tried between points this near in the list, which has neighbours together, for at most this many rounds. */
const SWAP_REACH = 128;
const MOST_ROUNDS = 16;
/** Distances across the march count this many times, since two that change sides are seen to cross. */
const SIDE_WEIGHT = 2;

/**
 * Pairs starts with as many ends, and gives the end for each start. It makes the sum of the squared distances small, and
 * so no two that walk straight would gain by swapping: they keep their sides, however far away the ends are.
 */
export function matchUp(starts: readonly Point[], ends: readonly Point[]): Point[] {
  const marchX = starts.reduce((sum, { x }, index) => sum + ends[index].x - x, 0);
  const marchY = starts.reduce((sum, { y }, index) => sum + ends[index].y - y, 0);
  const length = norm(marchX, marchY);
  const [cos, sin] = length > 0 ? [marchX / length, marchY / length] : [1, 0];
  const onMarch = ({ x, y }: Point, index: number): Numbered => ({
    x: x * cos + y * sin,
    y: SIDE_WEIGHT * (y * cos - x * sin),
    index,
  });
  const pairs = halve(starts.map(onMarch), ends.map(onMarch));
  for (let round = 0, swaps = 1; round < MOST_ROUNDS && swaps > 0; round++) {
    swaps = 0;
    for (let i = 0; i < pairs.length; i++) {
      for (let j = i + 1; j < Math.min(pairs.length, i + SWAP_REACH); j++) {
        const a = pairs[i];
        const b = pairs[j];
        if ((a.x - b.x) * (a.end.x - b.end.x) + (a.y - b.y) * (a.end.y - b.end.y) >= 0) continue;
        [a.end, b.end] = [b.end, a.end];
        swaps++;
      }
    }
  }
  return pairs.sort((a, b) => a.index - b.index).map(({ end }) => ends[end.index]);
}

interface Numbered extends Point {
  index: number;
}

/** Cuts both sets in half across the same axis, and pairs each half with its like. */
function halve(starts: Numbered[], ends: Numbered[]): (Numbered & { end: Numbered })[] {
  if (starts.length <= 1) return starts.map((start) => ({ ...start, end: ends[0] }));
  const isWide = spread(starts, 'x') * spread(ends, 'x') >= spread(starts, 'y') * spread(ends, 'y');
  const order = (a: Point, b: Point): number => (isWide ? a.x - b.x || a.y - b.y : a.y - b.y || a.x - b.x);
  const half = starts.length >> 1;
  starts.sort(order);
  ends.sort(order);
  return [...halve(starts.slice(0, half), ends.slice(0, half)), ...halve(starts.slice(half), ends.slice(half))];
}

function spread(points: readonly Point[], axis: 'x' | 'y'): number {
  return points.reduce((most, point) => Math.max(most, Math.abs(point[axis] - points[0][axis])), 0);
}
