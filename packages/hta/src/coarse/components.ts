import type { BlockSet } from '../map/block-set.js';
import { lengthened } from '../storage/columns.js';
import { Districts } from './districts.js';
import type { RegionGraph } from './region-graph.js';

/** Fronts give up after this many regions, and one more for each so many in the graph. */
const LEAST_FRONT_WORK = 256;
const REGIONS_FOR_FRONT_WORK = 256;

/**
 * Which regions are joined by two-way edges. Labels are merged by union-find, and split by growing fronts from around an
 * edit until they meet, so an edit costs about as much as the smaller side of what it cuts off. Where that is large, they
 * are found again from the districts. A label's value depends on history,
 * so it may be compared but must never break a tie.
 */
export class Components {
  private labels = new Int32Array(0);
  /** The union-find forest over labels. */
  private parents = new Int32Array(0);
  private labelCount = 0;
  /** By region: the label of the front that reached it. Those from earlier updates are all lower. */
  private fronts = new Int32Array(0);
  /** By label. For a front, its regions still queued; for a component, its fronts still growing. */
  private growing = new Int32Array(0);
  private queue = new Int32Array(0);
  private readonly districts: Districts;

  constructor(private readonly graph: RegionGraph) {
    this.districts = new Districts(graph);
    this.relabelAll();
  }

  of(region: number): number {
    return this.root(this.labels[region]);
  }

  join(region: number, other: number): void {
    const mine = this.of(region);
    const theirs = this.of(other);
    this.parents[Math.max(mine, theirs)] = Math.min(mine, theirs);
  }

  update(edited: BlockSet, relinked: BlockSet): void {
    const { graph } = this;
    const { blockCount } = graph.grid.layout;
    let seedCount = 0;
    for (let i = 0; i < relinked.size; i++) {
      seedCount += graph.regionsInBlock[relinked.blocks[i]];
      this.districts.invalidate(relinked.blocks[i]);
    }
    if (this.labels.length < graph.capacity || this.labelCount + 2 * seedCount > this.parents.length) {
      this.relabelAll();
      return;
    }
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0; i < edited.size; i++) {
        const block = edited.blocks[i];
        for (let region = block; region < graph.regionsEnd(block); region += blockCount) {
          if (pass === 0) this.labels[region] = this.newLabel();
          else this.joinNeighbours(region);
        }
      }
    }
    if (!this.split(relinked)) this.relabelAll();
  }

  /** Every component that an edit has cut has a region in `seeds` on each side of the cut. Returns false if it gives up. */
  private split(seeds: BlockSet): boolean {
    const { graph, fronts, growing, queue, parents } = this;
    const firstFront = this.labelCount;
    let tail = 0;
    for (let i = 0; i < seeds.size; i++) {
      const block = seeds.blocks[i];
      for (let region = block; region < graph.regionsEnd(block); region += graph.grid.layout.blockCount) {
        queue[tail++] = region;
        fronts[region] = this.newLabel();
        growing[fronts[region]] = 1;
        growing[this.of(region)] = 0;
      }
    }
    for (let i = 0; i < tail; i++) growing[this.of(queue[i])]++;

    const limit = tail + LEAST_FRONT_WORK + graph.capacity / REGIONS_FOR_FRONT_WORK;
    for (let head = 0; head < tail; head++) {
      if (head > limit) return false;
      const region = queue[head];
      const component = this.of(region);
      // The last front of a component keeps the old label, and need not be explored.
      if (growing[component] < 2) continue;
      const front = this.root(fronts[region]);
      for (let edge = graph.firstEdge[region], left = graph.edgeCounts[region]; left > 0; edge++, left--) {
        if (!graph.edgeIsTwoWay[edge]) continue;
        const next = graph.edgeTargets[edge];
        if (fronts[next] < firstFront) {
          fronts[next] = front;
          queue[tail++] = next;
          growing[front]++;
          continue;
        }
        const met = this.root(fronts[next]);
        if (met === front) continue;
        parents[met] = front;
        growing[front] += growing[met];
        growing[component]--;
      }
      if (--growing[front] === 0) growing[component]--;
    }
    for (let i = 0; i < tail; i++) {
      const front = this.root(fronts[queue[i]]);
      if (growing[front] === 0) this.labels[queue[i]] = front;
    }
    return true;
  }

  /** Also how used-up labels are reclaimed: there are enough spare ones for its cost to be spread thin. */
  private relabelAll(): void {
    const { graph } = this;
    if (this.labels.length < graph.capacity) {
      this.labels = lengthened(this.labels, graph.capacity);
      this.fronts = lengthened(this.fronts, graph.capacity);
      this.queue = lengthened(this.queue, graph.capacity);
      this.parents = lengthened(this.parents, 3 * graph.capacity + 1024);
      this.growing = lengthened(this.growing, this.parents.length);
    }
    this.fronts.fill(-1);
    this.labelCount = graph.capacity;
    const districts = this.districts.refresh();
    this.labels.set(this.districts.heads);
    for (const pairs of districts) for (const head of pairs) this.parents[head] = head;
    for (const pairs of districts) for (let at = 0; at < pairs.length; at += 2) this.join(pairs[at], pairs[at + 1]);
  }

  private joinNeighbours(region: number): void {
    const { graph } = this;
    for (let edge = graph.firstEdge[region], left = graph.edgeCounts[region]; left > 0; edge++, left--) {
      if (graph.edgeIsTwoWay[edge]) this.join(region, graph.edgeTargets[edge]);
    }
  }

  private newLabel(): number {
    this.parents[this.labelCount] = this.labelCount;
    return this.labelCount++;
  }

  private root(label: number): number {
    const { parents } = this;
    let at = label;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
