import type { Passage } from './passages.js';

/** The edges at one state, in canonical order: native moves, and then passages. It is refilled for each state. */
export class EdgeList {
  count = 0;
  /** The state at the other end of each edge. */
  nodes = new Int32Array(64);
  ticks = new Float64Array(64);
  /** For the last edges of the list. */
  readonly passages: Passage[] = [];

  clear(): void {
    this.count = 0;
    if (this.passages.length > 0) this.passages.length = 0;
  }

  add(node: number, ticks: number): void {
    if (this.count === this.nodes.length) this.grow();
    this.nodes[this.count] = node;
    this.ticks[this.count++] = ticks;
  }

  addPassage(node: number, ticks: number, passage: Passage): void {
    this.add(node, ticks);
    this.passages.push(passage);
  }

  private grow(): void {
    const { nodes, ticks } = this;
    this.nodes = new Int32Array(2 * nodes.length);
    this.ticks = new Float64Array(2 * nodes.length);
    this.nodes.set(nodes);
    this.ticks.set(ticks);
  }
}
