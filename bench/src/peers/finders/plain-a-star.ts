import type { Point } from '@navgym/hta';
import { centreOf, type GridMap, isWall, type Query } from '../maps/grid-map.js';
import type { Finder, Neighbours } from './finder.js';

const MOVE_COLS = Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1);
const MOVE_ROWS = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);
/** Among equal totals, prefers the cell nearer to the goal. Too small to change a length. */
const TIE_BREAK = 1 + 1e-9;

/** The baseline and the oracle: A* on typed arrays with a binary heap. It cuts no corner, and shares no code with navgym. */
export class PlainAStar implements Finder {
  private readonly stride: number;
  private readonly walls: Uint8Array;
  private readonly costs: Float64Array;
  private readonly parents: Int32Array;
  /** `stamp` for a cell that this search has reached, and one more once it is expanded. */
  private readonly marks: Uint32Array;
  private readonly heapCells: Int32Array;
  private readonly heapTotals: Float64Array;
  private heapSize = 0;
  private stamp = 0;

  constructor(
    map: GridMap,
    private readonly neighbours: Neighbours,
  ) {
    const stride = map.width + 2;
    const count = stride * (map.height + 2);
    this.stride = stride;
    this.walls = new Uint8Array(count).map(
      (_, cell) => +isWall(map, (cell % stride) - 1, Math.floor(cell / stride) - 1),
    );
    this.costs = new Float64Array(count);
    this.parents = new Int32Array(count);
    this.marks = new Uint32Array(count);
    this.heapCells = new Int32Array(count);
    this.heapTotals = new Float64Array(count);
  }

  findPath({ from, to }: Query): Point[] {
    const { stride, walls, costs, parents, marks, neighbours } = this;
    const [start, goal] = [from, to].map(({ x, y }) => Math.floor(y + 1) * stride + Math.floor(x + 1));
    const goalCol = goal % stride;
    const goalRow = (goal / stride) | 0;
    const diagonalSaving = neighbours === 8 ? 2 - Math.SQRT2 : 0;
    this.stamp += 2;
    const { stamp } = this;
    this.heapSize = 0;
    costs[start] = 0;
    parents[start] = -1;
    this.add(start, 0);
    while (this.heapSize > 0) {
      const cell = this.takeLeast();
      if (cell === goal) return this.pathTo(goal);
      if (marks[cell] > stamp) continue;
      marks[cell] = stamp + 1;
      const row = (cell / stride) | 0;
      const col = cell - row * stride;
      for (let move = 0; move < neighbours; move++) {
        const beside = cell + MOVE_COLS[move];
        const next = beside + MOVE_ROWS[move] * stride;
        if (walls[next] || (move >= 4 && (walls[beside] || walls[next - MOVE_COLS[move]]))) continue;
        const cost = costs[cell] + (move >= 4 ? Math.SQRT2 : 1);
        if (marks[next] >= stamp && costs[next] < cost + 1e-9) continue;
        marks[next] = stamp;
        costs[next] = cost;
        parents[next] = cell;
        const cols = Math.abs(goalCol - col - MOVE_COLS[move]);
        const rows = Math.abs(goalRow - row - MOVE_ROWS[move]);
        this.add(next, cost + TIE_BREAK * (cols + rows - diagonalSaving * Math.min(cols, rows)));
      }
    }
    return [];
  }

  private pathTo(goal: number): Point[] {
    const points: Point[] = [];
    for (let cell = goal; cell >= 0; cell = this.parents[cell]) {
      points.push(centreOf((cell % this.stride) - 1, Math.floor(cell / this.stride) - 1));
    }
    return points.reverse();
  }

  private add(cell: number, total: number): void {
    this.settle(this.heapSize++, cell, total);
  }

  /** Sinks the hole at the top to a leaf, then fills it with the last entry. */
  private takeLeast(): number {
    const { heapCells, heapTotals } = this;
    const least = heapCells[0];
    const last = --this.heapSize;
    let hole = 0;
    for (let left = 1; left < last; left = 2 * hole + 1) {
      const child = left + 1 < last && heapTotals[left + 1] < heapTotals[left] ? left + 1 : left;
      heapCells[hole] = heapCells[child];
      heapTotals[hole] = heapTotals[child];
      hole = child;
    }
    this.settle(hole, heapCells[last], heapTotals[last]);
    return least;
  }

  private settle(leaf: number, cell: number, total: number): void {
    const { heapCells, heapTotals } = this;
    let hole = leaf;
    while (hole > 0) {
      const above = (hole - 1) >> 1;
      if (heapTotals[above] <= total) break;
      heapCells[hole] = heapCells[above];
      heapTotals[hole] = heapTotals[above];
      hole = above;
    }
    heapCells[hole] = cell;
    heapTotals[hole] = total;
  }
}
