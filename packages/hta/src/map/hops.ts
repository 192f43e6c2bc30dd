import type { Cell } from '@navgym/grid';
import type { Link } from './links.js';
import type { NodeGrid } from './node-grid.js';

/** One direction of a link, between the nodes where one size of body enters and leaves it. */
export interface Hop {
  entry: number;
  exit: number;
  cost: number;
  link: Link;
}

export function placeLinks(links: readonly Link[], grid: NodeGrid): Hop[] {
  const hops: Hop[] = [];
  for (const link of links) {
    const entry = nodeCovering(link.from, grid);
    const exit = nodeCovering(link.to, grid);
    if (entry < 0 || exit < 0 || entry === exit || link.cost === Infinity) continue;
    hops.push({ entry, exit, cost: link.cost, link });
    if (link.twoWay) hops.push({ entry: exit, exit: entry, cost: link.cost, link });
  }
  return hops;
}

/** The cheapest hop between two nodes. */
export function hopBetween(hops: readonly Hop[], entry: number, exit: number): Hop | null {
  let best: Hop | null = null;
  for (const hop of hops) {
    if (hop.entry === entry && hop.exit === exit && (best === null || hop.cost < best.cost)) best = hop;
  }
  return best;
}

/** The open node nearest to a cell among those whose footprint covers it, so that a wide body can use a door in a wall. */
function nodeCovering(cell: Cell, grid: NodeGrid): number {
  const ahead = grid.size >> 1;
  let best = -1;
  let bestDistance = Infinity;
  for (let row = cell.row + ahead - grid.size + 1; row <= cell.row + ahead; row++) {
    for (let col = cell.col + ahead - grid.size + 1; col <= cell.col + ahead; col++) {
      const distance = Math.abs(col - cell.col) + Math.abs(row - cell.row);
      if (distance >= bestDistance || !grid.isOpen(col, row)) continue;
      best = grid.layout.node(col, row);
      bestDistance = distance;
    }
  }
  return best;
}
