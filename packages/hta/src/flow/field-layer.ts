import type { Point } from '@navgym/grid';
import { MinHeap } from '@navgym/search';
import { BlockSet, type RepairListener } from '../map/block-set.js';
import type { Hop } from '../map/hops.js';
import { ALL_MOVES, BLOCK_SIZE, lowestBit, STEP_LENGTHS } from '../map/layout.js';
import { NearestNode } from '../planning/nearest-node.js';
import type { BodyView } from '../views/body-view.js';

/** What `next` gives at a goal, or where no neighbour is nearer one. No link leads to this node. */
export const NOWHERE = ~0x3fffffff;

/**
 * The cost from every node of one view to the nearest goal, kept up as in Lifelong Planning A*: a node is queued while
 * its cost disagrees with its neighbours'. The costs alone are its state; the rest follows from them and the map.
 */
export class FieldLayer implements RepairListener {
  readonly costs: Float64Array;
  /** The index of the goal at each node that stands for one. */
  readonly sources = new Map<number, number>();
  /** Whether the last `repair` left work undone. */
  isRepairing = false;
  /** By node: the cost that its neighbours imply. */
  private readonly implied: Float64Array;
  private readonly queue = new MinHeap();
  private readonly nearest = new NearestNode({ work: 0 });
  private hops: readonly Hop[] = [];

  /** With `costs`, it carries on from those. With `null` it starts empty, and with none it is computed in full. */
  constructor(
    readonly view: BodyView,
    private goals: readonly Point[],
    costs?: Float64Array | null,
  ) {
    this.costs = new Float64Array(view.grid.layout.nodeCount).fill(Infinity);
    this.implied = this.costs.slice();
    view.listeners.push(this);
    this.updateEnds();
    if (costs !== null) this.restore(costs);
  }

  /** Makes a layer that has been detached into an empty one for other goals. */
  reuse(goals: readonly Point[]): this {
    this.goals = goals;
    this.costs.fill(Infinity);
    this.implied.fill(Infinity);
    this.queue.clear();
    this.view.listeners.push(this);
    this.updateEnds();
    return this;
  }

  /** Whether it has caught up with the map. Its costs then follow from the map, and need no saving. */
  get isSettled(): boolean {
    this.view.repair();
    return !this.hasWork();
  }

  /** Carries on from saved costs, or with none catches up with the map. Only what differs costs much. */
  restore(saved?: Float64Array): void {
    const { costs } = this;
    const { layout } = this.view.grid;
    this.view.repair();
    if (saved) {
      const touched = new BlockSet(layout);
      for (let node = 0; node < costs.length; node++) {
        if (costs[node] === saved[node]) continue;
        costs[node] = saved[node];
        touched.addAround(layout.col(node), layout.row(node), 1);
      }
      for (let i = 0; i < touched.size; i++) this.updateBlock(touched.blocks[i]);
      for (const { entry } of this.hops) this.update(entry);
    }
    this.repair(saved ? 0 : Infinity);
  }

  detach(): void {
    this.view.listeners.splice(this.view.listeners.indexOf(this), 1);
  }

  onRepair(changed: BlockSet): void {
    this.updateEnds();
    for (let i = 0; i < changed.size; i++) this.updateBlock(changed.blocks[i]);
  }

  /** Settles up to `budget` nodes, cheapest first. */
  repair(budget: number): void {
    const { queue, costs, implied } = this;
    this.view.repair();
    for (let left = budget; left > 0 && this.hasWork(); left--) {
      const node = queue.pop();
      const hasRisen = costs[node] < implied[node];
      costs[node] = hasRisen ? Infinity : implied[node];
      if (hasRisen) this.update(node);
      this.tellPredecessors(node, hasRisen);
    }
    this.isRepairing = this.hasWork();
  }

  /** The node to go to next, `~node` if that is by a link, or `NOWHERE`. */
  next(node: number): number {
    const { costs } = this;
    const { grid } = this.view;
    const hops = this.view.hops.startingNear(node);
    let best = NOWHERE;
    let least = Infinity;
    for (let mask = grid.moves[node]; mask !== 0; mask &= mask - 1) {
      const next = node + grid.layout.steps[lowestBit(mask)];
      const cost = STEP_LENGTHS[lowestBit(mask)] * grid.cost(next) + costs[next];
      if (cost >= least || costs[next] >= costs[node]) continue;
      least = cost;
      best = next;
    }
    for (let i = 0; i < hops.length; i++) {
      const { entry, exit, cost } = hops[i];
      if (entry !== node || cost + costs[exit] >= least || costs[exit] >= costs[node]) continue;
      least = cost + costs[exit];
      best = ~exit;
    }
    return best;
  }

  /** Drops stale entries from the front of the queue, and returns whether a real one is left there. */
  private hasWork(): boolean {
    const { queue, costs, implied } = this;
    for (; queue.size > 0; queue.pop()) {
      const node = queue.minId;
      if (costs[node] !== implied[node] && queue.minKey === Math.min(costs[node], implied[node])) return true;
    }
    return false;
  }

  private tellPredecessors(node: number, hasRisen: boolean): void {
    const { costs, implied, queue } = this;
    const hops = this.view.hops.endingNear(node);
    const { grid } = this.view;
    const { moves, layout } = grid;
    const entering = grid.cost(node);
    for (let mask = grid.terrain.ledges.size > 0 ? ALL_MOVES : moves[node]; mask !== 0; mask &= mask - 1) {
      const direction = lowestBit(mask);
      const before = node + layout.steps[direction];
      if (before < 0 || before >= layout.nodeCount || !((moves[before] >> (direction ^ 2)) & 1)) continue;
      const cost = STEP_LENGTHS[direction] * entering + costs[node];
      if (hasRisen) this.update(before);
      else if (cost < implied[before]) {
        implied[before] = cost;
        if (cost !== costs[before]) queue.push(before, Math.min(cost, costs[before]));
      }
    }
    for (let i = 0; i < hops.length; i++) if (hops[i].exit === node) this.update(hops[i].entry);
  }

  private update(node: number): void {
    const { costs } = this;
    const hops = this.view.hops.startingNear(node);
    const { grid } = this.view;
    let least = this.sources.has(node) ? 0 : Infinity;
    for (let mask = grid.moves[node]; mask !== 0; mask &= mask - 1) {
      const next = node + grid.layout.steps[lowestBit(mask)];
      least = Math.min(least, STEP_LENGTHS[lowestBit(mask)] * grid.cost(next) + costs[next]);
    }
    for (let i = 0; i < hops.length; i++) {
      if (hops[i].entry === node) least = Math.min(least, hops[i].cost + costs[hops[i].exit]);
    }
    this.implied[node] = least;
    if (least !== costs[node]) this.queue.push(node, Math.min(least, costs[node]));
  }

  private updateBlock(block: number): void {
    const { layout } = this.view.grid;
    const firstCol = layout.firstCol(block);
    const firstRow = layout.firstRow(block);
    for (let row = firstRow; row < Math.min(firstRow + BLOCK_SIZE, layout.height); row++) {
      for (let col = firstCol; col < Math.min(firstCol + BLOCK_SIZE, layout.width); col++)
        this.update(layout.node(col, row));
    }
  }

  /** An edit can move the node that stands for a goal, and the ends of a link. */
  private updateEnds(): void {
    const { view, sources } = this;
    const before = [...sources.keys()];
    const moved = this.hops === view.hops.all ? [] : [...this.hops, ...view.hops.all];
    this.hops = view.hops.all;
    sources.clear();
    this.goals.forEach((goal, index) => {
      const node = this.nearest.standingFor(view, goal);
      if (node >= 0 && !sources.has(node)) sources.set(node, index);
    });
    for (const node of [...before, ...sources.keys(), ...moved.map((hop) => hop.entry)]) this.update(node);
  }
}
