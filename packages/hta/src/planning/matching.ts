import type { Point } from '@navgym/grid';

/** Swaps are tried between points this near in the list, which has neighbours together, for at most this many rounds. */
const SWAP_REACH = 128;
const MOST_ROUNDS = 16;

/**
 * Pairs starts with as many ends, and gives the end for each start. It makes the sum of the squared distances small, and
 * so no two that walk straight would gain by swapping: they keep their sides, however far away the ends are.
 */
export function matchUp(starts: readonly Point[], ends: readonly Point[]): Point[] {
  const pairs = halve(
    starts.map(({ x, y }, index) => ({ x, y, index })),
    [...ends],
  );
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
  return pairs.sort((a, b) => a.index - b.index).map(({ end }) => end);
}

interface Start extends Point {
  index: number;
}

/** Cuts both sets in half across the same axis, and pairs each half with its like. */
function halve(starts: Start[], ends: Point[]): (Start & { end: Point })[] {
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
