import type { Position } from '@navgym/lattice';
import { Box } from '../space/box.js';
import type { Geometry } from '../space/geometry.js';
import { distance } from '../space/point.js';

/** In cells: how far off a grid may be and still line up, which allows for an origin written to a few decimals. */
const ALIGNMENT = 1 / 1024;
const FIRST_CELL: Position = { x: 0, y: 0, z: 0 };

/** Whether the cells of `geometry` are among those of `frame`, were that endless. */
export function linesUp(frame: Geometry, geometry: Geometry): boolean {
  const shape = ['topology', 'cellSize', 'cellDepth', 'cellHeight'] as const;
  if (shape.some((field) => frame.config[field] !== geometry.config[field])) return false;
  const centre = geometry.centreOf(FIRST_CELL);
  const slack = ALIGNMENT * Math.min(2 * frame.innerRadius, frame.config.cellHeight);
  return distance(centre, frame.centreOf(frame.locate(centre))) <= slack;
}

/** Where a grid lies among the addresses of a frame that it lines up with. */
export class Placement {
  /** By a cell's parity. They differ where a hex grid starts on a shifted row or column of the frame. */
  readonly shifts: readonly Position[];
  /** In the frame's addresses. */
  readonly box = new Box();

  constructor(
    frame: Geometry,
    private readonly geometry: Geometry,
  ) {
    const { size, topology } = geometry.config;
    this.shifts = (topology === 'rectangular' ? [0] : [0, 1]).map((parity) => {
      const { x, y, z } = frame.locate(geometry.centreOf({ x: parity, y: parity, z: 0 }));
      return { x: x - parity, y: y - parity, z };
    });
    for (const { x, y, z } of this.shifts) {
      this.box.include({ x, y, z }).include({ x: x + size.x - 1, y: y + size.y - 1, z: z + size.z - 1 });
    }
  }

  toFrame({ x, y, z }: Position): Position {
    const shift = this.shifts[this.geometry.parityOf(x, y)];
    return { x: x + shift.x, y: y + shift.y, z: z + shift.z };
  }

  /** The grid's own address for one of the frame's, in bounds or not. */
  fromFrame({ x, y, z }: Position): Position {
    const [even] = this.shifts;
    // The two shifts agree along the axis that decides parity.
    const shift = this.shifts[this.geometry.parityOf(x - even.x, y - even.y)];
    return { x: x - shift.x, y: y - shift.y, z: z - shift.z };
  }

  holds(cell: Position): boolean {
    return this.box.contains(cell) && this.geometry.contains(this.fromFrame(cell));
  }

  /** Whether they share a cell. The boxes of hex grids that interlock overlap, though their cells do not. */
  overlaps(other: Placement): boolean {
    if (!this.box.meets(other.box)) return false;
    const [a, b] = [this.box, other.box];
    const z = Math.max(a.least.z, b.least.z);
    for (let y = Math.max(a.least.y, b.least.y); y <= Math.min(a.most.y, b.most.y); y++) {
      for (let x = Math.max(a.least.x, b.least.x); x <= Math.min(a.most.x, b.most.x); x++) {
        if (this.holds({ x, y, z }) && other.holds({ x, y, z })) return true;
      }
    }
    return false;
  }
}
