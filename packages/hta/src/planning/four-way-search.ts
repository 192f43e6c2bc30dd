import type { BitGrid } from '@navgym/grid';
import { STEP_LANDMARK_COUNT } from '../coarse/step-landmarks.js';
import type { Layout } from '../map/layout.js';
import type { NodeList } from '../storage/node-list.js';
import type { BodyView } from '../views/body-view.js';
import { scanDown, scanUp } from './jump-scans.js';
import { NODE, PARENT, STEPS, StepQueue, TOTAL } from './step-queue.js';

/** In cells. Shorter trips do without landmarks, so a world that only has those never measures them. */
const LANDMARKS_FROM = 48;
/** A sweep is looked at every so many rows, and waits its turn in the queue if it has strayed from the goal. */
const LEASH = 8;

/**
 * Jump point search with four neighbours, where every cell costs the same. A shortest path can always be drawn as legs
 * of a column and then a row, between the nodes just past walls' corners.
 */
export class FourWaySearch {
  private readonly queue = new StepQueue();
  private layout!: Layout;
  private closed!: BitGrid;
  private goalCol = 0;
  private goalRow = 0;
  /** `StepLandmarks.steps`, or null. */
  private table: Uint16Array | null = null;
  private goalInTable = 0;
  /** The entry being expanded, and its total. */
  private from = 0;
  private hoped = 0;

  /** Fills `route` with every node from `start` to `goal`, or returns false. */
  run(view: BodyView, start: number, goal: number, route: NodeList): boolean {
    const { queue } = this;
    const { layout, closed, size } = view.grid;
    this.layout = layout;
    this.closed = closed;
    this.goalCol = layout.col(goal);
    this.goalRow = layout.row(goal);
    this.goalInTable = goal * STEP_LANDMARK_COUNT;
    const span = Math.abs(layout.col(start) - this.goalCol) + Math.abs(layout.row(start) - this.goalRow);
    this.table = (span >= LANDMARKS_FROM && view.landmarks.stepTable(size)?.steps) || null;
    const total = this.estimate(layout.col(start), layout.row(start));
    queue.begin(layout, total);
    queue.push(start, 0, total, 0);
    for (let entry = queue.pop(); entry !== 0; entry = queue.pop()) {
      if (queue.entries[entry + NODE] === goal) {
        this.trace(entry, route);
        return true;
      }
      this.expand(entry);
    }
    return false;
  }

  /** Goes onwards, and round each corner that the node has just passed. */
  private expand(entry: number): void {
    const { layout, closed } = this;
    const { entries } = this.queue;
    const col = layout.col(entries[entry + NODE]);
    const row = layout.row(entries[entry + NODE]);
    const steps = entries[entry + STEPS];
    const parent = entries[(entries[entry + PARENT] || entry) + NODE];
    const cols = col - layout.col(parent);
    const rows = row - layout.row(parent);
    const behind = cols > 0 ? col - 1 : col + 1;
    this.from = entry;
    this.hoped = entries[entry + TOTAL];
    for (let side = -1; side <= 1; side += 2) {
      if (cols * side >= 0) this.scanRow(col, row, side, steps);
      if (cols === 0 ? rows * side >= 0 : closed.get(behind, row + side) === 1) this.sweepColumn(col, row, side, steps);
    }
  }

  private scanRow(col: number, row: number, side: number, steps: number): void {
    const { closed, goalCol } = this;
    const found = side > 0 ? scanUp(closed, col, row, closed.width - 1) : scanDown(closed, col, row, 0);
    const length = side * ((found < 0 ? ~found : found) - col) + +(side < 0);
    const toGoal = side * (goalCol - col);
    if (row === this.goalRow && toGoal > 0 && toGoal < length) this.offer(goalCol, row, steps + toGoal);
    else if (found >= 0) this.offer(col + side * length, row, steps + length);
  }

  private sweepColumn(col: number, fromRow: number, side: number, stepsBefore: number): void {
    const { closed, goalRow, hoped } = this;
    const right = closed.width - 1;
    let isOnCourse = false;
    for (let row = fromRow + side, rows = 1; closed.get(col, row) === 0; row += side, rows++) {
      const steps = stepsBefore + rows;
      if (isOnCourse || row === goalRow) {
        this.offer(col, row, steps);
        return;
      }
      const east = scanUp(closed, col, row, right);
      const west = scanDown(closed, col, row, 0);
      // A row with nothing to offer costs less to scan than a pause does.
      if (((east & west) >= 0 || rows % LEASH === 0) && steps + this.estimate(col, row) > hoped) {
        this.offer(col, row, steps);
        return;
      }
      if (east >= 0) isOnCourse = this.offer(east, row, steps + east - col);
      if (west >= 0) isOnCourse = this.offer(west - 1, row, steps + col - west + 1) || isOnCourse;
    }
  }

  /** Returns whether it has queued a node that is no farther round than the one being expanded. */
  private offer(col: number, row: number, steps: number): boolean {
    const node = this.layout.node(col, row);
    if (!this.queue.improves(node, steps)) return false;
    const total = steps + this.estimate(col, row);
    this.queue.push(node, steps, total, this.from);
    return total === this.hoped;
  }

  private estimate(col: number, row: number): number {
    const { table, goalInTable } = this;
    let bound = Math.abs(this.goalCol - col) + Math.abs(this.goalRow - row);
    if (table === null) return bound;
    const first = this.layout.node(col, row) * STEP_LANDMARK_COUNT;
    for (let i = 0; i < STEP_LANDMARK_COUNT; i++) {
      // The greater of two, without a branch that the processor could not guess.
      const excess = Math.abs(table[first + i] - table[goalInTable + i]) - bound;
      bound += excess & ~(excess >> 31);
    }
    return bound;
  }

  private trace(end: number, route: NodeList): void {
    const { layout } = this;
    const { entries } = this.queue;
    let node = entries[end + NODE];
    route.count = 0;
    route.push(node);
    for (let entry = entries[end + PARENT]; entry !== 0; entry = entries[entry + PARENT]) {
      const cols = layout.col(entries[entry + NODE]) - layout.col(node);
      const rows = layout.row(entries[entry + NODE]) - layout.row(node);
      // Backwards, the row comes first.
      node = route.pushRun(node, Math.sign(cols) | 0, Math.abs(cols));
      node = route.pushRun(node, Math.sign(rows) << layout.shift, Math.abs(rows));
    }
    route.reverse();
  }
}
