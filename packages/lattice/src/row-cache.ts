import type { CellGraph, DistanceRow } from './cell-graph.js';

/** Keeps the most recently used rows of the distance table within a budget, and always the last one. */
export class RowCache {
  bytes = 0;
  /** Least recently used first. */
  private readonly rowOfGoal = new Map<number, DistanceRow>();

  constructor(
    private readonly graph: CellGraph,
    readonly maxBytes: number,
  ) {}

  has(goal: number): boolean {
    return this.rowOfGoal.has(goal);
  }

  get(goal: number): DistanceRow {
    const row = this.rowOfGoal.get(goal) ?? this.compute(goal);
    this.rowOfGoal.delete(goal);
    this.rowOfGoal.set(goal, row);
    return row;
  }

  private compute(goal: number): DistanceRow {
    const row = this.graph.rowTo(goal);
    this.bytes += row.byteLength;
    for (const [oldGoal, oldRow] of this.rowOfGoal) {
      if (this.bytes <= this.maxBytes) break;
      this.rowOfGoal.delete(oldGoal);
      this.bytes -= oldRow.byteLength;
    }
    return row;
  }
}
