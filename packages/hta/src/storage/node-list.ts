import { FIRST_ROOM, lengthened } from './columns.js';

/** A reusable list of nodes. In a route, `~node` stands for a node that is reached by a link from the one before. */
export class NodeList {
  nodes = new Int32Array(FIRST_ROOM);
  count = 0;

  push(node: number): void {
    if (this.count === this.nodes.length) this.nodes = lengthened(this.nodes, 2 * this.count);
    this.nodes[this.count++] = node;
  }

  /** Adds so many nodes after `from`, a step apart, and returns the last. */
  pushRun(from: number, step: number, length: number): number {
    const end = this.count + length;
    if (end > this.nodes.length) this.nodes = lengthened(this.nodes, 2 * end);
    const { nodes } = this;
    let node = from;
    for (let at = this.count; at < end; at++) {
      node += step;
      nodes[at] = node;
    }
    this.count = end;
    return node;
  }

  reverse(): void {
    const { nodes } = this;
    for (let low = 0, high = this.count - 1; low < high; low++, high--) {
      const node = nodes[low];
      nodes[low] = nodes[high];
      nodes[high] = node;
    }
  }
}

/** The node of a route's entry, whether or not it is reached by a link. */
export function nodeOf(entry: number): number {
  return entry < 0 ? ~entry : entry;
}
