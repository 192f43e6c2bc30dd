import { MinHeap } from '@navgym/search';
import type { CellGraph } from './cell-graph.js';
import { manhattanDistance, neighbours, type Position, samePosition } from './position.js';
import { PositionIndex } from './position-index.js';

type CellTest = (position: Position) => boolean;

/** A* with the Manhattan distance over cells that have not been read. It asks about each at most once, and keeps none. */
export function searchUnread(
  limit: Pick<CellGraph, 'maxCells' | 'requireRoom'>,
  isPassable: CellTest,
  [from, to]: readonly [Position, Position],
  isBlocked: CellTest | undefined,
  onExpand: ((position: Position) => void) | undefined,
): { positions: Position[]; expanded: number } {
  const isThere = samePosition(from, to);
  if (!isPassable(from) || (!isThere && (!isPassable(to) || isBlocked?.(to)))) return { positions: [], expanded: 0 };
  const index = new PositionIndex();
  /** By a cell's number. -1 for one that cannot be entered or has been expanded, which no way improves on. */
  const costs = [0];
  const parents = [-1];
  const open = new MinHeap();
  open.push(index.intern('from', from), 0);
  let passable = 1;
  let expanded = 0;
  for (let cell = open.pop(); cell >= 0; cell = open.pop()) {
    if (costs[cell] < 0) continue;
    const here = index.positionOf(cell);
    const cost = costs[cell] + 1;
    costs[cell] = -1;
    expanded++;
    onExpand?.(here);
    if (samePosition(here, to)) {
      const positions: Position[] = [];
      for (let at = cell; at >= 0; at = parents[at]) positions.push(index.positionOf(at));
      return { positions: positions.reverse(), expanded };
    }
    for (const position of neighbours(here)) {
      const next = index.intern('a neighbour', position);
      if (next === costs.length) {
        const isOpen = samePosition(position, to) || (isPassable(position) && !isBlocked?.(position));
        if (isOpen) limit.requireRoom(++passable);
        costs.push(isOpen ? Infinity : -1);
        parents.push(-1);
      }
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      parents[next] = cell;
      // Ties break towards the goal. Counting only the detour keeps the key exact however far off the goal is.
      const detour = cost + manhattanDistance(position, to) - manhattanDistance(from, to);
      open.push(next, detour * limit.maxCells - cost);
    }
  }
  return { positions: [], expanded };
}
