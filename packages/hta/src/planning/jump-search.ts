import type { BitGrid } from '@navgym/grid';
import type { SearchScratch } from '@navgym/search';
import { ALL_MOVES, COL_STEPS, lowestBit, ROW_STEPS, STRAIGHT_MOVES } from '../map/layout.js';
import type { NodeGrid } from '../map/node-grid.js';
import { NEGLIGIBLE } from '../storage/geometry.js';
import type { NodeList } from '../storage/node-list.js';
import type { BodyView } from '../views/body-view.js';
import type { Area } from './area.js';
import type { WorkMeter } from './sightline.js';

/** The estimate's weight for a shortest path. The excess only breaks ties, in favour of the deeper node. */
export const EXACT = 1 + 1e-10;

/**
 * Jump point search, for paths where every cell costs the same. It scans 32 cells at a time, and queues only the nodes
 * just past a wall's corner. A shortest path can always be drawn between those as legs of a sweep and then a scan: a
 * diagonal and then a straight line, or with four neighbours a column and then a row.
 */
export class JumpSearch {
  private grid!: NodeGrid;
  private transposed!: BitGrid;
  private goalCol = 0;
  private goalRow = 0;
  /** The place being expanded. */
  private from = 0;

  /** `scratch` must have room for every place of `area`. `greed` weights the estimate. */
  constructor(
    private readonly scratch: SearchScratch,
    private readonly area: Area,
    private readonly greed: number,
    private readonly meter: WorkMeter,
    private readonly isFourWay = false,
  ) {}

  /** Fills `route` with every node from `start` to `goal`, or returns false. */
  run(view: BodyView, start: number, goal: number, route: NodeList): boolean {
    const { scratch, area } = this;
    const { layout, moves } = view.grid;
    this.grid = view.grid;
    this.transposed = view.transposed.bits;
    this.goalCol = layout.col(goal);
    this.goalRow = layout.row(goal);
    const end = area.placeAt(this.goalCol, this.goalRow);
    scratch.begin();
    scratch.reach(area.placeAt(layout.col(start), layout.row(start)), -1, 0, 0);
    for (let place = scratch.next(); place !== end; place = scratch.next()) {
      if (place < 0) return false;
      const col = area.col(place);
      const row = area.row(place);
      this.from = place;
      this.meter.work += 2;
      for (let mask = moves[layout.node(col, row)] & this.directionsFrom(col, row); mask !== 0; mask &= mask - 1) {
        const direction = lowestBit(mask);
        if (this.isFourWay ? direction & 1 : direction >= 4) this.sweep(col, row, direction);
        else this.scan(col, row, direction);
      }
    }
    this.trace(end, route);
    return true;
  }

  /** Onwards, and round each corner that the node has just passed. */
  private directionsFrom(col: number, row: number): number {
    const { layout, moves } = this.grid;
    const parent = this.scratch.parent[this.from];
    const allowed = this.isFourWay ? STRAIGHT_MOVES : ALL_MOVES;
    if (parent < 0) return allowed;
    const cols = col - this.area.col(parent);
    const rows = row - this.area.row(parent);
    const onwards = this.isFourWay || Math.abs(cols) > Math.abs(rows) ? (cols > 0 ? 0 : 2) : rows > 0 ? 1 : 3;
    const right = (onwards + 1) & 3;
    const left = (onwards + 3) & 3;
    const behind = moves[layout.node(col, row) - layout.steps[onwards]];
    let directions = 1 << onwards;
    if (!((behind >> right) & 1)) directions |= (1 << right) | (16 << onwards);
    if (!((behind >> left) & 1)) directions |= (1 << left) | (16 << left);
    return directions & allowed;
  }

  private sweep(fromCol: number, fromRow: number, direction: number): void {
    const { layout, moves } = this.grid;
    const first = (this.isFourWay ? direction - 1 : direction) & 3;
    const second = (direction + 1) & 3;
    let col = fromCol + COL_STEPS[direction];
    let row = fromRow + ROW_STEPS[direction];
    for (; this.area.contains(col, row); col += COL_STEPS[direction], row += ROW_STEPS[direction]) {
      const open = moves[layout.node(col, row)];
      if (col === this.goalCol && row === this.goalRow) this.offer(col, row);
      if ((open >> first) & 1) this.scan(col, row, first);
      if ((open >> second) & 1) this.scan(col, row, second);
      if (!((open >> direction) & 1)) break;
    }
    this.meter.work += Math.abs(col - fromCol) >> 1;
  }

  private scan(col: number, row: number, direction: number): void {
    const { goalCol, goalRow, area } = this;
    const isAcross = (direction & 1) === 0;
    const bits = isAcross ? this.grid.closed : this.transposed;
    const line = isAcross ? row : col;
    const start = isAcross ? col : row;
    const stop =
      direction < 2
        ? scanUp(bits, start, line, isAcross ? area.right : area.bottom)
        : scanDown(bits, start, line, isAcross ? area.left : area.top);
    const goal = isAcross ? goalCol : goalRow;
    const passesGoal = direction < 2 ? start < goal && goal <= stop : stop <= goal && goal < start;
    const end = passesGoal && line === (isAcross ? goalRow : goalCol) ? goal : stop;
    if (bits.get(end, line) === 0) this.offer(isAcross ? end : col, isAcross ? row : end);
  }

  private offer(col: number, row: number): void {
    const { scratch, area, from } = this;
    if (!area.contains(col, row)) return;
    // Spelt out, since a call that returns a double allocates unless the engine inlines it.
    const sideways = this.isFourWay ? 1 : Math.SQRT2 - 1;
    const cols = Math.abs(col - area.col(from));
    const rows = Math.abs(row - area.row(from));
    const cost = scratch.cost[from] + Math.max(cols, rows) + sideways * Math.min(cols, rows);
    if (!scratch.improves(area.placeAt(col, row), cost + NEGLIGIBLE)) return;
    const colsLeft = Math.abs(this.goalCol - col);
    const rowsLeft = Math.abs(this.goalRow - row);
    const estimate = Math.max(colsLeft, rowsLeft) + sideways * Math.min(colsLeft, rowsLeft);
    scratch.reach(area.placeAt(col, row), from, cost, cost + this.greed * estimate);
  }

  private trace(end: number, route: NodeList): void {
    const { area } = this;
    const { layout } = this.grid;
    let col = area.col(end);
    let row = area.row(end);
    route.count = 0;
    route.push(layout.node(col, row));
    for (let parent = this.scratch.parent[end]; parent >= 0; parent = this.scratch.parent[parent]) {
      const colStep = area.col(parent) < col ? -1 : 1;
      const rowStep = area.row(parent) < row ? -1 : 1;
      const cols = Math.abs(area.col(parent) - col);
      const rows = Math.abs(area.row(parent) - row);
      // Backwards, the scan comes first.
      for (let left = this.isFourWay ? cols + rows : Math.max(cols, rows); left > 0; left--) {
        if (this.isFourWay ? left > rows : left <= cols) col += colStep;
        if (left <= rows) row += rowStep;
        route.push(layout.node(col, row));
      }
    }
    route.reverse();
  }
}

/** The first column after `start` that is closed, or open just past a closed one in a row beside it, or beyond `limit`. */
function scanUp(bits: BitGrid, start: number, row: number, limit: number): number {
  for (let col = start; ; col += 31) {
    const above = bits.run(col, row - 1);
    const below = bits.run(col, row + 1);
    const stops = bits.run(col, row) | ((above << 1) & ~above) | ((below << 1) & ~below);
    if (stops !== 0) return col + lowestBit(stops);
    if (col + 31 > limit) return col + 31;
  }
}

function scanDown(bits: BitGrid, start: number, row: number, limit: number): number {
  for (let col = start; ; col -= 31) {
    const above = bits.run(col - 31, row - 1);
    const below = bits.run(col - 31, row + 1);
    const stops = bits.run(col - 31, row) | ((above >>> 1) & ~above) | ((below >>> 1) & ~below);
    if (stops !== 0) return col - Math.clz32(stops);
    if (col - 31 < limit) return col - 31;
  }
}
