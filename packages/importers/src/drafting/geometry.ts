import type { ScenePoint } from '@navgym/scene-contract';

/** An upright rectangle by its least corner and its size. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A filled polygon, or a line through its points. */
export interface Outline {
  points: ScenePoint[];
  filled: boolean;
}

export type Transform = (point: ScenePoint) => ScenePoint;

/** A multiple of 4, so that an ellipse's polygon fits its box exactly. It is then at most 0.12% too wide elsewhere. */
const ELLIPSE_SIDES = 64;

/** Applies the transforms from first to last. */
export function chain(...steps: Transform[]): Transform {
  return (point) => steps.reduce((moved, step) => step(moved), point);
}

export function translate(dx: number, dy: number): Transform {
  return ({ x, y }) => ({ x: x + dx, y: y + dy });
}

export function scale(sx: number, sy: number): Transform {
  return ({ x, y }) => ({ x: x * sx, y: y * sy });
}

/** Clockwise on a screen whose y counts downward. */
export function rotate(degrees: number): Transform {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return ({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos });
}

export function transformed({ points, filled }: Outline, transform: Transform): Outline {
  return { points: points.map(transform), filled };
}

export function cornersOf({ x, y, width, height }: Box): ScenePoint[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** A polygon that encloses a box at (0, 0) whose corners are rounded by the given radii: an ellipse or a capsule. */
export function roundedBox(width: number, height: number, radiusX: number, radiusY: number): ScenePoint[] {
  const reach = 1 / Math.cos(Math.PI / ELLIPSE_SIDES);
  return Array.from({ length: ELLIPSE_SIDES }, (_, side) => {
    const angle = (2 * Math.PI * (side + 0.5)) / ELLIPSE_SIDES;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return {
      x: (cos > 0 ? width - radiusX : radiusX) + cos * reach * radiusX,
      y: (sin > 0 ? height - radiusY : radiusY) + sin * reach * radiusY,
    };
  });
}

/** The least box that holds the points, of which there must be one. */
export function boundsOf(points: readonly ScenePoint[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function centreOf({ x, y, width, height }: Box): ScenePoint {
  return { x: x + width / 2, y: y + height / 2 };
}
