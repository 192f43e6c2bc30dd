import { type Cell, invalidArgument, type Point, requireCell, requireNonNegative, requirePoint } from '@navgym/grid';
import { anchorOf } from '../planning/anchor.js';
import { searchGrid } from '../planning/grid-search.js';
import type { Ground } from '../planning/ground.js';
import { avoiding, directionsOf, type MoveOptions } from './find-path.js';
import { type BodyOptions, queryBody } from './query-body.js';

/** A cell that is within a movement budget. */
export interface ReachedCell extends Cell {
  /** The least that it costs to get there, in world units. */
  cost: number;
}

export function isReachable(world: Ground, from: Point, to: Point, options: BodyOptions): boolean {
  requirePoint('from', from);
  requirePoint('to', to);
  const body = queryBody(world, from, options);
  const { sight, view } = body;
  const start = anchorOf(body, sight, false);
  const end = anchorOf(world.map.layout.toCells(to), sight, true);
  return start >= 0 && end >= 0 && view.reach.connects(start, end);
}

export function wouldCutRoute(
  world: Ground,
  cells: readonly Cell[],
  from: Point,
  to: Point,
  options: BodyOptions,
): boolean {
  const { layout } = world.map;
  if (!Array.isArray(cells)) throw invalidArgument('cells', 'an array of { col, row }', cells);
  const nodes = cells.map((cell: Cell, index) => {
    requireCell(`cells[${index}]`, cell?.col, cell?.row, layout);
    return layout.node(cell.col, cell.row);
  });
  const connects = (): boolean => isReachable(world, from, to, options);
  return connects() && !world.queryBody.view.supposingBlocked(nodes, connects);
}

export function cellsWithin(world: Ground, from: Point, budget: number, options: MoveOptions): ReachedCell[] {
  requirePoint('from', from);
  requireNonNegative('budget', budget);
  const directions = directionsOf(options);
  const body = queryBody(world, from, options);
  const { sight, view } = body;
  const { layout } = world.map;
  const { gridScratch } = world.searches;
  const cells: ReachedCell[] = [];
  const collect = (node: number): boolean => {
    cells.push({ col: layout.col(node), row: layout.row(node), cost: gridScratch.cost[node] * layout.cellSize });
    return false;
  };
  avoiding(body, options, () => {
    const start = anchorOf(body, sight, false);
    if (start >= 0)
      searchGrid(view, gridScratch, start, { directions, limit: budget / layout.cellSize, endsAt: collect });
  });
  return cells;
}
