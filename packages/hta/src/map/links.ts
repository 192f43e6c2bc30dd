import { type Cell, invalidArgument, requireCell } from '@navgym/grid';
import { removedError } from '../handles.js';
import type { NodeGrid } from './node-grid.js';
import { requireCost } from './terrain.js';
import type { WorldMap } from './world-map.js';

/** A door, ladder or teleporter between two cells. */
export interface LinkOptions {
  /** Where it is entered. */
  from: Cell;
  /** Where it is left. */
  to: Cell;
  /** What taking it costs, in cells walked on plain ground, however far it leads. Default 1; `Infinity` shuts it. */
  cost?: number;
  /** Whether it can be taken from `to` as well. Default false. */
  twoWay?: boolean;
}

/** A link in a world. */
export interface Link extends Readonly<Required<LinkOptions>> {
  /** Unique among the links that the world has had. */
  readonly id: number;
  /** Takes the link away. Throws a `RemovedError` the second time. */
  remove(): void;
}

export class LinkRecord implements Link {
  readonly from: Cell;
  readonly to: Cell;
  readonly cost: number;
  readonly twoWay: boolean;

  constructor(
    private readonly map: WorldMap,
    readonly id: number,
    options: LinkOptions,
  ) {
    const { from, to, cost = 1, twoWay = false } = options ?? {};
    requireCell('from', from?.col, from?.row, map.layout);
    requireCell('to', to?.col, to?.row, map.layout);
    if (from.col === to.col && from.row === to.row) {
      throw invalidArgument('to', 'another cell than from', [`(${to.col}, ${to.row})`]);
    }
    requireCost('cost', cost);
    this.from = Object.freeze({ col: from.col, row: from.row });
    this.to = Object.freeze({ col: to.col, row: to.row });
    this.cost = cost;
    this.twoWay = !!twoWay;
    map.links.push(this);
    this.noteEnds();
  }

  remove(): void {
    const index = this.map.links.indexOf(this);
    if (index < 0) throw removedError('Link', this.id);
    this.map.links.splice(index, 1);
    this.noteEnds();
  }

  noteEnds(): void {
    this.map.noteEdit(this.from.col, this.from.row, true);
    this.map.noteEdit(this.to.col, this.to.row, true);
  }
}

/** One direction of a link, between the nodes where one size of body enters and leaves it. */
export interface Jump {
  entry: number;
  exit: number;
  cost: number;
  link: Link;
}

export function placeLinks(links: readonly Link[], grid: NodeGrid): Jump[] {
  const jumps: Jump[] = [];
  for (const link of links) {
    const entry = nodeCovering(link.from, grid);
    const exit = nodeCovering(link.to, grid);
    if (entry < 0 || exit < 0 || entry === exit || link.cost === Infinity) continue;
    jumps.push({ entry, exit, cost: link.cost, link });
    if (link.twoWay) jumps.push({ entry: exit, exit: entry, cost: link.cost, link });
  }
  return jumps;
}

/** The cheapest jump between two nodes. */
export function jumpBetween(jumps: readonly Jump[], entry: number, exit: number): Jump | null {
  let best: Jump | null = null;
  for (const jump of jumps) {
    if (jump.entry === entry && jump.exit === exit && (best === null || jump.cost < best.cost)) best = jump;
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
