import type { Layout } from '../map/layout.js';
import { lengthened } from '../storage/columns.js';

/** An entry's fields, as offsets from its index in `StepQueue.entries`. */
export const NODE = 0;
export const STEPS = 1;
/** The steps plus the estimate of those that are left. */
export const TOTAL = 2;
/** The entry that it was reached from, or 0. */
export const PARENT = 3;
const BELOW = 4;
const FIELDS = 5;

/**
 * The open list of a search in whole steps, with a consistent estimate and straight jumps. Totals then never fall, and
 * rise by at most twice a jump, so a ring with a stack for each total does the work of a heap.
 */
export class StepQueue {
  /** No entry has the index 0. */
  entries = new Int32Array(2 * FIELDS);
  private end = FIELDS;
  private waiting = 0;
  private least = 0;
  private tops = new Int32Array(0);
  /** By node. It is never cleared: an index counts only if that entry is this search's, and names the node. */
  private latest = new Int32Array(0);

  /** Forgets the last search. The first entry of the next must have this total. */
  begin({ width, height, nodeCount }: Layout, total: number): void {
    if (this.latest.length === 0) {
      this.latest = new Int32Array(nodeCount);
      this.tops = new Int32Array(2 << (32 - Math.clz32(Math.max(width, height))));
    }
    const { entries, tops } = this;
    for (let entry = FIELDS; entry < this.end; entry += FIELDS) tops[entries[entry + TOTAL] & (tops.length - 1)] = 0;
    this.end = FIELDS;
    this.waiting = 0;
    this.least = total;
  }

  /** Whether no way to a node is known that takes so few steps. */
  improves(node: number, steps: number): boolean {
    const { entries } = this;
    const entry = this.latest[node];
    return entry === 0 || entry >= this.end || entries[entry + NODE] !== node || steps < entries[entry + STEPS];
  }

  push(node: number, steps: number, total: number, parent: number): void {
    const entry = this.end;
    if (entry === this.entries.length) this.entries = lengthened(this.entries, 2 * entry);
    const { entries, tops } = this;
    const slot = total & (tops.length - 1);
    entries[entry + NODE] = node;
    entries[entry + STEPS] = steps;
    entries[entry + TOTAL] = total;
    entries[entry + PARENT] = parent;
    entries[entry + BELOW] = tops[slot];
    tops[slot] = this.latest[node] = entry;
    this.end += FIELDS;
    this.waiting++;
  }

  /** The newest entry of the least total, or 0 when none is left. */
  pop(): number {
    const { entries, tops, latest } = this;
    const mask = tops.length - 1;
    while (this.waiting > 0) {
      let { least } = this;
      while (tops[least & mask] === 0) least++;
      const entry = tops[least & mask];
      tops[least & mask] = entries[entry + BELOW];
      this.least = least;
      this.waiting--;
      if (latest[entries[entry + NODE]] === entry) return entry;
    }
    return 0;
  }
}
