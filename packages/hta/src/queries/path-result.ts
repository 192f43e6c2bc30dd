import type { Point } from '@navgym/grid';
import type { Link } from '../map/links.js';
import type { Body } from '../planning/body.js';
import { pullString } from '../planning/string-pull.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { type NodeList, nodeOf } from '../storage/node-list.js';

/** In cells: a shorter run is not worth a new array of points. */
const LONG_RUN = 16;

/** The answer to a path query. */
export interface PathResult {
  /**
   * - `found`: it ends on the goal, or within `range` of it.
   * - `nearest`: the goal is illegal or cut off, and it ends on the nearest reachable point.
   * - `none`: the body fits nowhere, or `nearest` was turned off. There are then no points.
   */
  status: 'found' | 'nearest' | 'none';
  /** In world units, both ends included. */
  points: Point[];
  /** The distance walked, in world units. Links add nothing to it. */
  length: number;
  /** The length weighted by terrain, plus the cost of each link taken, in world units. */
  cost: number;
  /** Whether the start was illegal, so that the path begins at the nearest legal point instead. */
  startMoved: boolean;
  /** The links taken. Each leads from `points[index]` to the next point. */
  links: { index: number; link: Link }[];
}

export function noPath(): PathResult {
  return { status: 'none', points: [], length: 0, cost: 0, startMoved: false, links: [] };
}

/** Moves runs of a body's `points` into a result, up to a link or the end. */
export class PathWriter {
  readonly result = noPath();

  constructor(private readonly body: Body) {}

  /** Writes a route of neighbouring nodes, all but its last run, which the caller may add to before `flush`. */
  writeRoute({ nodes, count }: NodeList, smooth: boolean): void {
    const { points, view } = this.body;
    for (let first = 0, last = 0; first < count; first = ++last) {
      if (nodes[first] < 0) this.takeLink(nodes[first - 1], nodes[first], smooth);
      nodes[first] = nodeOf(nodes[first]);
      while (last + 1 < count && nodes[last + 1] >= 0) last++;
      if (smooth) points.pushTurns(view.grid, nodes, first, last);
      else if (view.grid.isWeighted || last - first < LONG_RUN) points.pushNodes(view.grid, nodes, first, last);
      else this.writeCells(nodes, first, last);
    }
  }

  /** Moves a run on plain ground straight into the result, but for its ends, which may meet the points beside them. */
  private writeCells(nodes: Int32Array, first: number, last: number): void {
    const { result } = this;
    const { points, view } = this.body;
    const { layout, centre } = view.grid;
    const { cellSize, colMask, shift } = layout;
    const { x: originX, y: originY } = layout.origin;
    points.pushNode(view.grid, nodes[first]);
    this.flush(false);
    const before = result.points.length - first - 1;
    const written: Point[] = new Array(before + last);
    for (let i = 0; i < result.points.length; i++) written[i] = result.points[i];
    let diagonals = 0;
    for (let i = first + 1; i <= last; i++) {
      // Only a diagonal step changes the lowest bit of both the column and the row.
      const changed = nodes[i] ^ nodes[i - 1];
      diagonals += changed & (changed >> shift) & 1;
      if (i === last) break;
      written[before + i] = {
        x: originX + ((nodes[i] & colMask) + centre) * cellSize,
        y: originY + ((nodes[i] >> shift) + centre) * cellSize,
      };
    }
    const length = (last - first - diagonals + Math.SQRT2 * diagonals) * cellSize;
    result.points = written;
    result.length += length;
    result.cost += length;
    points.pushNode(view.grid, nodes[last]);
  }

  takeLink(entry: number, exit: number, smooth: boolean): void {
    const { result } = this;
    const { hops, grid } = this.body.view;
    const hop = hops.between(nodeOf(entry), nodeOf(exit));
    this.flush(smooth);
    if (hop === null) return;
    result.links.push({ index: result.points.length - 1, link: hop.link });
    result.cost += hop.cost * grid.layout.cellSize;
  }

  flush(smooth: boolean): void {
    const { result } = this;
    const { points, sight } = this.body;
    const { grid, trace } = sight;
    const { layout, isWeighted } = grid;
    if (smooth) pullString(this.body);
    const { xs, ys } = points;
    const { cellSize } = layout;
    const { x: originX, y: originY } = layout.origin;
    let written = result.points.length;
    let length = 0;
    let cost = 0;
    // A path may have thousands of points, and growing the array as they come costs as much as making them.
    if (written === 0) result.points = new Array(points.count);
    for (let i = 0; i < points.count; i++) {
      const step = i === 0 ? 0 : norm(xs[i] - xs[i - 1], ys[i] - ys[i - 1]);
      if (i > 0 && step < NEGLIGIBLE) continue;
      result.points[written++] = { x: originX + xs[i] * cellSize, y: originY + ys[i] * cellSize };
      length += step;
      if (!isWeighted || i === 0) continue;
      if (smooth) cost += trace.follow(grid, sight.between(points, i - 1, i).line) ? trace.cost : step;
      else cost += step * grid.cost(layout.node(layout.nearestCol(xs[i]), layout.nearestRow(ys[i])));
    }
    result.points.length = written;
    result.length += length * layout.cellSize;
    result.cost += (isWeighted ? cost : length) * layout.cellSize;
    points.count = 0;
  }
}
