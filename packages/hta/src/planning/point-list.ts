import type { NodeGrid } from '../map/node-grid.js';
import { FIRST_ROOM, lengthened } from '../storage/columns.js';

/** A reusable polyline in cell units. */
export class PointList {
  xs = new Float64Array(FIRST_ROOM);
  ys = new Float64Array(FIRST_ROOM);
  count = 0;

  push(point: { x: number; y: number }): void {
    const index = this.extend();
    this.xs[index] = point.x;
    this.ys[index] = point.y;
  }

  pushNode(grid: NodeGrid, node: number): void {
    const index = this.extend();
    this.xs[index] = grid.x(node);
    this.ys[index] = grid.y(node);
  }

  pushNodes({ layout, centre }: NodeGrid, nodes: Int32Array, first: number, last: number): void {
    const start = this.count - first;
    this.count = start + last + 1;
    if (this.count > this.xs.length) {
      this.xs = lengthened(this.xs, 2 * this.count);
      this.ys = lengthened(this.ys, 2 * this.count);
    }
    const { xs, ys } = this;
    const { colMask, shift } = layout;
    for (let i = first; i <= last; i++) {
      xs[start + i] = (nodes[i] & colMask) + centre;
      ys[start + i] = (nodes[i] >> shift) + centre;
    }
  }

  /** Adds the ends and the turns of a run of neighbouring nodes. */
  pushTurns(grid: NodeGrid, nodes: Int32Array, first: number, last: number): void {
    const { isWeighted } = grid;
    for (let i = first; i <= last; i++) {
      const isStraight = i > first && i < last && nodes[i] - nodes[i - 1] === nodes[i + 1] - nodes[i];
      const corner = i > first && isWeighted ? grid.cornerToTurnAt(nodes[i - 1], nodes[i]) : -1;
      if (corner >= 0) {
        this.pushNode(grid, nodes[i - 1]);
        this.pushNode(grid, corner);
      }
      if (!isStraight || corner >= 0) this.pushNode(grid, nodes[i]);
    }
  }

  copy(from: number, to: number): void {
    this.xs[to] = this.xs[from];
    this.ys[to] = this.ys[from];
  }

  /** Adds a point for the caller to fill in, and returns its index. */
  extend(): number {
    if (this.count === this.xs.length) {
      this.xs = lengthened(this.xs, 2 * this.count);
      this.ys = lengthened(this.ys, 2 * this.count);
    }
    return this.count++;
  }
}
