import type { Cell } from '@navgym/grid';
import type { Layout } from './layout.js';
import type { Link } from './links.js';
import type { NodeGrid } from './node-grid.js';

/** One direction of a link, between the nodes where one size of body enters and leaves it. */
export interface Hop {
  entry: number;
  exit: number;
  cost: number;
  link: Link;
}

/** The links that one view's body can take, indexed by the blocks of their ends. */
export class Hops {
  /** In the order of their links. It is replaced, and never changed, when they change. */
  all: readonly Hop[] = [];
  private readonly byEntry: HopsByBlock;
  private readonly byExit: HopsByBlock;

  constructor(private readonly grid: NodeGrid) {
    this.byEntry = new HopsByBlock(grid.layout);
    this.byExit = new HopsByBlock(grid.layout);
  }

  get length(): number {
    return this.all.length;
  }

  /** Brings them up to date with the links and the grid. */
  place(links: readonly Link[]): void {
    const { grid, all } = this;
    const hops: Hop[] = [];
    for (const link of links) {
      const entry = nodeCovering(link.from, grid);
      const exit = nodeCovering(link.to, grid);
      if (entry < 0 || exit < 0 || entry === exit || link.cost === Infinity) continue;
      hops.push({ entry, exit, cost: link.cost, link });
      if (link.twoWay) hops.push({ entry: exit, exit: entry, cost: link.cost, link });
    }
    const isSame = (hop: Hop, i: number): boolean =>
      hop.link === all[i].link && hop.entry === all[i].entry && hop.exit === all[i].exit;
    if (hops.length === all.length && hops.every(isSame)) return;
    this.all = hops;
    this.byEntry.fill(hops, (hop) => hop.entry);
    this.byExit.fill(hops, (hop) => hop.exit);
  }

  /** The hops that start in the same block as a node. */
  startingNear(node: number): readonly Hop[] {
    return this.byEntry.near(node);
  }

  /** The hops that end in the same block as a node. */
  endingNear(node: number): readonly Hop[] {
    return this.byExit.near(node);
  }

  /** The cheapest hop between two nodes. */
  between(entry: number, exit: number): Hop | null {
    let best: Hop | null = null;
    for (const hop of this.startingNear(entry)) {
      if (hop.entry === entry && hop.exit === exit && (best === null || hop.cost < best.cost)) best = hop;
    }
    return best;
  }
}

class HopsByBlock {
  /** By block, an index into `lists`. It takes no memory until there is a hop. */
  private slots = new Int32Array(0);
  /** The first is always empty. */
  private readonly lists: Hop[][] = [[]];
  private readonly blocks: number[] = [];

  constructor(private readonly layout: Layout) {}

  fill(hops: readonly Hop[], endOf: (hop: Hop) => number): void {
    const { lists, blocks, layout } = this;
    if (this.slots.length === 0) this.slots = new Int32Array(layout.blockCount);
    for (const block of blocks.splice(0)) this.slots[block] = 0;
    lists.length = 1;
    for (const hop of hops) {
      const block = layout.blockOf(endOf(hop));
      if (this.slots[block] === 0) {
        this.slots[block] = lists.push([]) - 1;
        blocks.push(block);
      }
      lists[this.slots[block]].push(hop);
    }
  }

  near(node: number): readonly Hop[] {
    return this.lists[this.blocks.length === 0 ? 0 : this.slots[this.layout.blockOf(node)]];
  }
}

/** The open node nearest to a cell among those whose footprint covers it, so that a wide body can use a door in a wall. */
export function nodeCovering(cell: Cell, grid: NodeGrid): number {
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
