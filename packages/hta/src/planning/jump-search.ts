import { BitGrid } from '@navgym/grid';
import type { SearchScratch } from '@navgym/search';
import type { BlockSet } from '../map/block-set.js';
import type { BodyView, RepairListener } from '../map/body-view.js';
import { BLOCK_SIZE, lowestBit, octile } from '../map/layout.js';
import type { NodeGrid } from '../map/node-grid.js';
import type { NodeList } from './lists.js';

/**
 * Jump point search, for shortest 8-way paths where every cell costs the same. It scans 32 cells at a time, and queues
 * only the nodes just past a wall's corner: a shortest path can always be drawn as diagonal-then-straight legs between
 * those.
 */
export class JumpSearch implements RepairListener {
  private readonly grid: NodeGrid;
  /** The closed nodes with columns and rows swapped, so that columns can be scanned as rows. */
  private readonly transposed: BitGrid;
  private goalCol = 0;
  private goalRow = 0;

  private constructor(
    view: BodyView,
    private readonly scratch: SearchScratch,
  ) {
    const { layout } = view.grid;
    this.grid = view.grid;
    this.transposed = new BitGrid(layout.height, layout.width);
    for (let block = 0; block < layout.blockCount; block++) this.transpose(block);
    view.listeners.push(this);
  }

  static for(view: BodyView, scratch: SearchScratch): JumpSearch {
    return view.listeners.find((listener) => listener instanceof JumpSearch) ?? new JumpSearch(view, scratch);
  }

  onRepair(changed: BlockSet): void {
    for (let i = 0; i < changed.size; i++) this.transpose(changed.blocks[i]);
  }

  /** Fills `route` with every node from `start` to `goal`, which must be reachable. */
  run(start: number, goal: number, route: NodeList): void {
    const { scratch } = this;
    const { layout } = this.grid;
    this.goalCol = layout.col(goal);
    this.goalRow = layout.row(goal);
    scratch.begin(layout.nodeCount);
    scratch.reach(start, -1, 0, 0);
    for (let node = scratch.next(); node !== goal && node >= 0; node = scratch.next()) {
      for (let mask = this.grid.moves[node] & this.directionsFrom(node); mask !== 0; mask &= mask - 1) {
        if (lowestBit(mask) < 4) this.scan(node, layout.col(node), layout.row(node), lowestBit(mask));
        else this.scanDiagonal(node, lowestBit(mask));
      }
    }
    this.trace(goal, route);
  }

  /** Onwards, and round each corner that the node has just passed. */
  private directionsFrom(node: number): number {
    const { layout, moves } = this.grid;
    const parent = this.scratch.parent[node];
    if (parent < 0) return 0xff;
    const cols = layout.col(node) - layout.col(parent);
    const rows = layout.row(node) - layout.row(parent);
    const onwards = Math.abs(cols) > Math.abs(rows) ? (cols > 0 ? 0 : 2) : rows > 0 ? 1 : 3;
    const right = (onwards + 1) & 3;
    const left = (onwards + 3) & 3;
    const behind = moves[node - layout.steps[onwards]];
    let directions = 1 << onwards;
    if (!((behind >> right) & 1)) directions |= (1 << right) | (16 << onwards);
    if (!((behind >> left) & 1)) directions |= (1 << left) | (16 << left);
    return directions;
  }

  private scanDiagonal(from: number, direction: number): void {
    const { layout, moves } = this.grid;
    for (let node = from; (moves[node] >> direction) & 1; ) {
      node += layout.steps[direction];
      const col = layout.col(node);
      const row = layout.row(node);
      if (col === this.goalCol && row === this.goalRow) this.offer(from, col, row);
      if ((moves[node] >> (direction & 3)) & 1) this.scan(from, col, row, direction & 3);
      if ((moves[node] >> ((direction + 1) & 3)) & 1) this.scan(from, col, row, (direction + 1) & 3);
    }
  }

  private scan(from: number, col: number, row: number, direction: number): void {
    const { goalCol, goalRow } = this;
    const isAcross = (direction & 1) === 0;
    const bits = isAcross ? this.grid.closed : this.transposed;
    const line = isAcross ? row : col;
    const start = isAcross ? col : row;
    const stop = direction < 2 ? scanUp(bits, start, line) : scanDown(bits, start, line);
    const goal = isAcross ? goalCol : goalRow;
    if (
      line === (isAcross ? goalRow : goalCol) &&
      (direction < 2 ? start < goal && goal <= stop : stop <= goal && goal < start)
    ) {
      this.offer(from, goalCol, goalRow);
    } else if (bits.get(stop, line) === 0) this.offer(from, isAcross ? stop : col, isAcross ? row : stop);
  }

  private offer(from: number, col: number, row: number): void {
    const { scratch } = this;
    const { layout } = this.grid;
    const cost = scratch.cost[from] + octile(col - layout.col(from), row - layout.row(from));
    if (!scratch.improves(layout.node(col, row), cost + 1e-9)) return;
    scratch.reach(
      layout.node(col, row),
      from,
      cost,
      cost + octile(this.goalCol - col, this.goalRow - row) * (1 + 1e-10),
    );
  }

  private trace(goal: number, route: NodeList): void {
    const { layout } = this.grid;
    route.count = 0;
    route.push(goal);
    for (let node = goal, parent = this.scratch.parent[goal]; parent >= 0; parent = this.scratch.parent[parent]) {
      while (node !== parent) {
        const cols = layout.col(parent) - layout.col(node);
        const rows = layout.row(parent) - layout.row(node);
        // Backwards, the straight part comes first.
        if (Math.abs(cols) >= Math.abs(rows)) node += Math.sign(cols);
        if (Math.abs(rows) >= Math.abs(cols)) node += Math.sign(rows) << layout.shift;
        route.push(node);
      }
    }
    route.reverse();
  }

  private transpose(block: number): void {
    const { layout, closed } = this.grid;
    const firstCol = layout.firstCol(block);
    const firstRow = layout.firstRow(block);
    for (let row = firstRow; row < Math.min(firstRow + BLOCK_SIZE, layout.height); row++) {
      for (let col = firstCol; col < Math.min(firstCol + BLOCK_SIZE, layout.width); col++) {
        this.transposed.set(row, col, closed.get(col, row) === 1);
      }
    }
  }
}

/** The first column after `start` that is closed, or open just past a closed one in a row beside it. */
function scanUp(bits: BitGrid, start: number, row: number): number {
  for (let col = start; ; col += 31) {
    const above = bits.run(col, row - 1);
    const below = bits.run(col, row + 1);
    const stops = bits.run(col, row) | ((above << 1) & ~above) | ((below << 1) & ~below);
    if (stops !== 0) return col + lowestBit(stops);
  }
}

function scanDown(bits: BitGrid, start: number, row: number): number {
  for (let col = start; ; col -= 31) {
    const above = bits.run(col - 31, row - 1);
    const below = bits.run(col - 31, row + 1);
    const stops = bits.run(col - 31, row) | ((above >>> 1) & ~above) | ((below >>> 1) & ~below);
    if (stops !== 0) return col - Math.clz32(stops);
  }
}
