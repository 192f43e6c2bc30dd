import type { Point } from '@navgym/grid';
import type { Link } from '../map/links.js';
import type { Body } from '../planning/body.js';
import { pullString } from '../planning/string-pull.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { type NodeList, nodeOf } from '../storage/node-list.js';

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
      else points.pushNodes(view.grid, nodes, first, last);
    }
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
