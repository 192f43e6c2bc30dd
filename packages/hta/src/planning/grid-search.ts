import type { SearchScratch } from '@navgym/search';
import type { BodyView } from '../map/body-view.js';
import { lowestBit, STEP_LENGTHS } from '../map/layout.js';
import type { NodeList } from './lists.js';

/** What a search over the whole grid is after. */
export interface Quest {
  /** A mask of the directions that it may move in. */
  directions: number;
  /** Called once for each node, cheapest first, until it returns true. */
  endsAt(node: number): boolean;
  /** A lower bound on the cost that is left. It must be consistent. */
  estimate?(node: number): number;
  mayEnter?(node: number): boolean;
  /** Nodes that cost more than this are left out. */
  limit?: number;
}

/** Exact A* over every node, with costs, ledges and links. Returns the node that it ended at, or -1. */
export function searchGrid(view: BodyView, scratch: SearchScratch, start: number, quest: Quest): number {
  const { grid, jumps } = view;
  const { moves, layout } = grid;
  const limit = (quest.limit ?? Infinity) + 1e-9;
  const offer = (from: number, to: number, cost: number): void => {
    if (cost > limit || !scratch.improves(to, cost + 1e-11) || quest.mayEnter?.(to) === false) return;
    // The nudge prefers the deeper of two equal nodes, so that open ground is crossed and not flooded.
    scratch.reach(to, from, cost, cost + (quest.estimate?.(to) ?? 0) * (1 + 1e-10));
  };
  scratch.begin(layout.nodeCount);
  scratch.reach(start, -1, 0, 0);
  for (let node = scratch.next(); node >= 0; node = scratch.next()) {
    if (quest.endsAt(node)) return node;
    const cost = scratch.cost[node];
    for (let mask = moves[node] & quest.directions; mask !== 0; mask &= mask - 1) {
      const next = node + layout.steps[lowestBit(mask)];
      offer(node, next, cost + STEP_LENGTHS[lowestBit(mask)] * grid.cost(next));
    }
    for (const jump of jumps) if (jump.entry === node) offer(node, jump.exit, cost + jump.cost);
  }
  return -1;
}

/** Fills `route` with the way to a node that `searchGrid` has reached. */
export function traceGrid(
  view: BodyView,
  scratch: SearchScratch,
  end: number,
  directions: number,
  route: NodeList,
): void {
  const { grid } = view;
  route.count = 0;
  for (let node = end; node >= 0; node = scratch.parent[node]) {
    const from = scratch.parent[node];
    const direction = grid.layout.steps.indexOf(node - from);
    const isStep = direction >= 0 && ((grid.moves[from] & directions) >> direction) & 1;
    const stepCost = STEP_LENGTHS[direction] * grid.cost(node);
    route.push(from < 0 || (isStep && scratch.cost[from] + stepCost === scratch.cost[node]) ? node : ~node);
  }
  route.reverse();
}
