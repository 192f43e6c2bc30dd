import { MinHeap } from './min-heap.js';

/** Stamps stay below 2^30 so that every engine keeps them as small integers. */
const LAST_GENERATION = 2 ** 30 - 4;

/**
 * The working memory of a best-first search over nodes numbered from 0. Entries are stamped with the search that wrote
 * them, so starting a search clears nothing and one scratch serves any number of searches, one at a time.
 */
export class SearchScratch {
  /** The cheapest known cost of each node. Valid only where {@link isReached} holds. */
  cost: Float64Array;
  /** The node that each node was reached from, or -1 for a source. Valid only where {@link isReached} holds. */
  parent: Int32Array;
  /** It starts tiny so that it first grows before any code is optimised: engines recompile when a field first changes. */
  private readonly open = new MinHeap(2);
  /** `generation` for a reached node, one more for a closed one. */
  private stamp: Int32Array;
  private generation = 2;

  /** @param nodeCount Nodes to make room for at first. */
  constructor(nodeCount = 0) {
    this.cost = new Float64Array(nodeCount);
    this.parent = new Int32Array(nodeCount);
    this.stamp = new Int32Array(nodeCount);
  }

  /** Forgets the last search and makes room for `nodeCount` nodes. Read `cost` and `parent` after this call. */
  begin(nodeCount = 0): void {
    if (nodeCount > this.stamp.length) {
      const capacity = Math.max(nodeCount, Math.ceil(this.stamp.length * 1.5));
      this.cost = new Float64Array(capacity);
      this.parent = new Int32Array(capacity);
      this.stamp = new Int32Array(capacity);
    }
    if (this.generation >= LAST_GENERATION) {
      this.stamp.fill(0);
      this.generation = 0;
    }
    this.generation += 2;
    this.open.clear();
  }

  /** Whether this search has given `node` a cost. */
  isReached(node: number): boolean {
    return this.stamp[node] >= this.generation;
  }

  /** Whether {@link next} has returned `node` in this search. */
  isClosed(node: number): boolean {
    return this.stamp[node] > this.generation;
  }

  /** Whether `node` is new, or still open and dearer than `cost`. Closed nodes are never reopened. */
  improves(node: number, cost: number): boolean {
    const stamp = this.stamp[node];
    return stamp < this.generation || (stamp === this.generation && cost < this.cost[node]);
  }

  /** Records a way to `node` and queues it under `priority`: the cost for Dijkstra, cost plus estimate for A*. */
  reach(node: number, parent: number, cost: number, priority: number): void {
    this.stamp[node] = this.generation;
    this.cost[node] = cost;
    this.parent[node] = parent;
    this.open.push(node, priority);
  }

  /** Closes and returns the open node of least priority, or -1 when none is left. Ties go to the lowest node. */
  next(): number {
    const { open, stamp, generation } = this;
    while (open.size > 0) {
      const node = open.pop();
      if (stamp[node] === generation) {
        stamp[node] = generation + 1;
        return node;
      }
    }
    return -1;
  }

  /** The nodes from a source to the reached `node`, both included. */
  pathTo(node: number): number[] {
    const path: number[] = [];
    for (let at = node; at >= 0; at = this.parent[at]) path.push(at);
    return path.reverse();
  }
}
