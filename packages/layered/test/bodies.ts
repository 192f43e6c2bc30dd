import { at } from './worlds.js';

const SKIN = 0.002;
const RIM = Array.from({ length: 16 }, (_, n) => [Math.cos((n * Math.PI) / 8), Math.sin((n * Math.PI) / 8)]);

/** Points on the axis and the side of a body, a little inside it. */
export function pointsOfBody({ x, y, z }, { radius, height }) {
  const reach = Math.max(0, radius - SKIN);
  const rises = [SKIN, height / 2, height - SKIN];
  return rises.flatMap((rise) => [[0, 0], ...RIM].map(([dx, dy]) => at(x + reach * dx, y + reach * dy, z + rise)));
}

/** Foot positions at most `stride` apart along some waypoints. */
export function feetAlong(waypoints, stride = 0.07) {
  return waypoints.flatMap(({ foot: to }, n) => {
    const from = waypoints[n - 1]?.foot ?? to;
    const count = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) / stride));
    return Array.from({ length: count }, (_, step) =>
      at(...['x', 'y', 'z'].map((axis) => from[axis] + ((to[axis] - from[axis]) * (step + 1)) / count)),
    );
  });
}

export const lengthOf = (waypoints) =>
  waypoints.reduce((sum, { foot: to }, n) => {
    const from = waypoints[n - 1]?.foot ?? to;
    return sum + Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z);
  }, 0);
