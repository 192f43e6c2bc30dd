import { invalidArgument, type Point, requirePoint } from '@navgym/grid';
import { octile } from '../map/layout.js';
import { anchorOf } from '../planning/anchor.js';
import { searchGrid } from '../planning/grid-search.js';
import type { Ground } from '../planning/ground.js';
import { directionsOf, findPath, type PathOptions } from './find-path.js';
import { noPath, type PathResult } from './path-result.js';
import { legalStart, queryBody } from './query-body.js';

/** A path to one of several goals. */
export interface NearestGoalResult extends PathResult {
  /** Which goal it leads to, or -1 if none can be reached. */
  goalIndex: number;
}

/** What kind of path to find to the nearest goal. */
export type NearestGoalOptions = Pick<PathOptions, 'radius' | 'costs' | 'neighbours' | 'optimal'>;

/** With more goals than this, an estimate costs more than it saves. */
const MOST_GOALS_ESTIMATED = 16;

export function findPathToNearest(
  world: Ground,
  from: Point,
  goals: readonly Point[],
  options: NearestGoalOptions,
): NearestGoalResult {
  requirePoint('from', from);
  if (!Array.isArray(goals)) throw invalidArgument('goals', 'an array of points', goals);
  const directions = directionsOf(options);
  const body = queryBody(world, from, options);
  const { view, sight } = body;
  const { layout, leastCost } = view.grid;
  const start = legalStart(body, world.searches);
  const goalsByNode = new Map<number, number>();
  goals.forEach((goal: Point, index) => {
    requirePoint(`goals[${index}]`, goal);
    const node = anchorOf(layout.toCells(goal), sight, true);
    if (node >= 0 && start >= 0 && view.reach.connects(start, node) && !goalsByNode.has(node))
      goalsByNode.set(node, index);
  });
  if (goalsByNode.size === 0) return { ...noPath(), goalIndex: -1 };

  const ends = [...goalsByNode.keys()];
  const estimate = (node: number): number =>
    leastCost *
    ends.reduce(
      (least, end) => Math.min(least, octile(layout.col(end) - layout.col(node), layout.row(end) - layout.row(node))),
      Infinity,
    );
  const reached = searchGrid(view, world.searches.gridScratch, start, {
    directions,
    endsAt: (node) => goalsByNode.has(node),
    estimate: view.hops.length === 0 && ends.length <= MOST_GOALS_ESTIMATED ? estimate : undefined,
  });
  const goalIndex = goalsByNode.get(reached) as number;
  const { radius, costs, neighbours, optimal } = options;
  return { ...findPath(world, from, goals[goalIndex], { radius, costs, neighbours, optimal }), goalIndex };
}
