import type { Point } from './point.js';

/** An upright box of addresses or of points, both corners included. It starts empty. */
export class Box {
  readonly least = { x: Infinity, y: Infinity, z: Infinity };
  readonly most = { x: -Infinity, y: -Infinity, z: -Infinity };

  include({ x, y, z }: Point): this {
    const { least, most } = this;
    if (x < least.x) least.x = x;
    if (x > most.x) most.x = x;
    if (y < least.y) least.y = y;
    if (y > most.y) most.y = y;
    if (z < least.z) least.z = z;
    if (z > most.z) most.z = z;
    return this;
  }

  contains({ x, y, z }: Point): boolean {
    const { least, most } = this;
    return x >= least.x && x <= most.x && y >= least.y && y <= most.y && z >= least.z && z <= most.z;
  }

  /** Whether the boxes share a point, once this one is widened by `sideways` and reaches `up` higher and `down` lower. */
  meets(other: Box, sideways = 0, up = sideways, down = up): boolean {
    const { least, most } = this;
    if (most.x + sideways < other.least.x || least.x - sideways > other.most.x) return false;
    if (most.y + sideways < other.least.y || least.y - sideways > other.most.y) return false;
    return most.z + up >= other.least.z && least.z - down <= other.most.z;
  }
}
