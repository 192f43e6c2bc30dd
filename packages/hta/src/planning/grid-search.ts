import type { SearchScratch } from '@navgym/search';
import { lowestBit, STEP_LENGTHS } from '../map/layout.js';
import { NEGLIGIBLE } from '../storage/geometry.js';
import type { NodeList } from '../storage/node-list.js';
import type { BodyView } from '../views/body-view.js';
import { EXACT } from './jump-search.js';

/** A way must be cheaper by more than this to replace another. */
const COST_ROUNDING = 1e-11;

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
  const { grid, hops } = view;
  const { moves, layout } = grid;
  const limit = (quest.limit ?? Infinity) + NEGLIGIBLE;
  const offer = (from: number, to: number, cost: number): void => {
    if (cost > limit || !scratch.improves(to, cost + COST_ROUNDING) || quest.mayEnter?.(to) === false) return;
    // The nudge prefers the deeper of two equal nodes, so that open ground is crossed and not flooded.
    scratch.reach(to, from, cost, cost + (quest.estimate?.(to) ?? 0) * EXACT);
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
    for (const hop of hops.startingNear(node)) if (hop.entry === node) offer(node, hop.exit, cost + hop.cost);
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
