import { invalidArgument, type Point, requireNonNegative, requirePoint } from '@navgym/grid';
import { octile } from '../map/layout.js';
import { anchorOf } from '../planning/anchor.js';
import { searchGrid } from '../planning/grid-search.js';
import type { Ground } from '../planning/ground.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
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

/** The same, for a body of some category, or one that need only come near. */
export type NearestRangeOptions = NearestGoalOptions & Pick<PathOptions, 'range' | 'category'>;

/** With more goals than this, an estimate costs more than it saves. */
const MOST_GOALS_ESTIMATED = 16;

export function findPathToNearest(
  world: Ground,
  from: Point,
  goals: readonly Point[],
  options: NearestRangeOptions,
): NearestGoalResult {
  requirePoint('from', from);
  if (!Array.isArray(goals)) throw invalidArgument('goals', 'an array of points', goals);
  requireNonNegative('range', options.range ?? 0);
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
  const range = (options.range ?? 0) / layout.cellSize;
  const ranged = range > 0 && start >= 0 ? goals.map((goal) => layout.toCells(goal)) : [];
  if (goalsByNode.size + ranged.length === 0) return { ...noPath(), goalIndex: -1 };

  const inRangeOf = (x: number, y: number): number =>
    ranged.findIndex((goal) => norm(goal.x - x, goal.y - y) <= range + NEGLIGIBLE);
  const goalAt = (node: number): number => goalsByNode.get(node) ?? inRangeOf(view.grid.x(node), view.grid.y(node));
  const ends =
    range > 0
      ? ranged.map(({ x, y }) => layout.node(layout.nearestCol(x), layout.nearestRow(y)))
      : [...goalsByNode.keys()];
  // No node in range of a goal is more steps than this from the goal's cell.
  const slack = range > 0 ? (range + 2) * Math.SQRT2 : 0;
  const estimate = (node: number): number =>
    leastCost *
    Math.max(
      0,
      ends.reduce(
        (least, end) => Math.min(least, octile(layout.col(end) - layout.col(node), layout.row(end) - layout.row(node))),
        Infinity,
      ) - slack,
    );
  const reached = searchGrid(view, world.searches.gridScratch, start, {
    directions,
    endsAt: (node) => goalAt(node) >= 0,
    estimate: view.hops.length === 0 && ends.length <= MOST_GOALS_ESTIMATED ? estimate : undefined,
  });
  if (reached < 0) return { ...noPath(), goalIndex: -1 };
  const goalIndex = goalAt(reached);
  const { radius, costs, category, neighbours, optimal } = options;
  const kind = { radius, costs, category, neighbours, optimal, range: options.range };
  return { ...findPath(world, from, goals[goalIndex], kind), goalIndex };
}
