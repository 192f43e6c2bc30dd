import type { Point } from '@navgym/grid';

const ROUNDINGS = 4;

export function lengthOf(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

export function distance(from: Point, to: Point): number {
  return lengthOf(to.x - from.x, to.y - from.y);
}

export function nearestOf(points: readonly Point[], target: Point): Point {
  return points.reduce((best, point) => (distance(point, target) < distance(best, target) ? point : best));
}

/** Points at most a cell apart on a smooth curve from the first corner to the last, made by cutting the others. */
export function curveThrough(corners: readonly Point[]): Point[] {
  let outline = corners;
  for (let round = 0; round < ROUNDINGS; round++) {
    const from = outline;
    const cut = from.slice(1).flatMap((to, at) => [mix(from[at], to, 0.25), mix(from[at], to, 0.75)]);
    outline = [from[0], ...cut, from[from.length - 1]];
  }
  const curve = [outline[0]];
  for (const corner of outline) {
    for (let last = curve[curve.length - 1]; distance(last, corner) >= 1; curve.push(last)) {
      last = mix(last, corner, 1 / distance(last, corner));
    }
  }
  return curve;
}

function mix(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
