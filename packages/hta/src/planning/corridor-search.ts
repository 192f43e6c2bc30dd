import { SearchScratch } from '@navgym/search';
import { CELLS_IN_BLOCK, DEPTH_UNIT, MOVES_WITHIN_BLOCK } from '../coarse/block-regions.js';
import type { Hop } from '../map/hops.js';
import { ALL_MOVES, BLOCK_SIZE, lowestBit, STEP_LENGTHS } from '../map/layout.js';
import { NodeList } from '../storage/node-list.js';
import { THREATENED, type ThreatIndex } from '../threats/threat-index.js';
import type { BodyView } from '../views/body-view.js';
import { findBeeline, THREAT_PENALTY } from './beeline.js';
import type { Body } from './body.js';
import { Estimate } from './estimate.js';
import { GuardedBlocks } from './guarded-blocks.js';
import type { NodeFilter } from './nearest-node.js';
import type { WorkMeter } from './sightline.js';
import type { Zone } from './zone-search.js';

/** Overweighting the estimate a little saves many expansions for very little length. */
const GREED = 1.02;
const WORK_FOR_A_REGION = 2;

/**
 * A* over regions. Blocks that a guard reaches into are searched node by node instead, so that a corridor exists exactly
 * when there is a way past the guards. A vertex is a region, or a guarded node numbered after all the regions.
 */
export class CorridorSearch implements NodeFilter {
  /** A node in each region passed, from the start's to the goal itself. */
  readonly corridor = new NodeList();
  /** The estimated cost of the corridor, or 0 for a beeline. */
  cost = 0;
  private readonly guarded: GuardedBlocks;
  private readonly scratch = new SearchScratch();
  private readonly estimate = new Estimate();
  private view!: BodyView;
  private start = 0;
  private firstGuarded = 0;
  private heedsThreats = false;
  /** The cost that `offer` is about to offer. */
  private offered = 0;
  /** By vertex, the last hop that reached it. It counts only while the vertex's parent is stored as `~parent - 1`. */
  private readonly arrivals = new Map<number, Hop>();

  constructor(
    private readonly threats: ThreatIndex,
    private readonly meter: WorkMeter,
  ) {
    this.guarded = new GuardedBlocks(threats);
  }

  /**
   * Fills `corridor` if `goal` can be reached. If it cannot, `accepts` holds for every node that can. With a zone, any
   * node of that will do, and `goal` only says which way to look.
   */
  run(body: Body, start: number, goal: number, heedThreats: boolean, zone: Zone | null = null): boolean {
    const { view } = body;
    const { scratch, estimate, threats } = this;
    const { layout } = view.grid;
    this.view = view;
    this.start = start;
    this.firstGuarded = view.graph.capacity;
    this.heedsThreats = heedThreats && threats.table.count > 0;
    if (this.heedsThreats) {
      threats.markBlocks(view.map.largestBody);
      this.guarded.begin(body, start);
    }
    if (
      zone === null &&
      view.hops.length === 0 &&
      findBeeline(view, start, goal, this.heedsThreats ? threats : null, this.corridor)
    ) {
      this.meter.work += this.corridor.count >> 1;
      this.cost = 0;
      return true;
    }
    if (this.arrivals.size > 0) this.arrivals.clear();
    estimate.aim(view, layout.col(goal), layout.row(goal));
    // Landmarks know the way to the goal itself, which may be a long way round.
    if (zone === null) estimate.sharpen(view, start);
    scratch.begin(this.firstGuarded + (this.heedsThreats ? threats.guardedBlockCount * CELLS_IN_BLOCK : 0));
    scratch.reach(this.vertexOf(start), -1, 0, 0);
    const goalVertex = this.vertexOf(goal);
    for (let vertex = scratch.next(); vertex >= 0; vertex = scratch.next()) {
      const end = zone !== null ? this.nodeInZone(vertex, zone) : vertex === goalVertex ? goal : -1;
      if (end >= 0) {
        this.trace(end);
        return true;
      }
      if (vertex < this.firstGuarded) this.expandRegion(vertex);
      else this.expandNode(vertex, this.guarded.nodeAt(vertex - this.firstGuarded), ALL_MOVES);
      if (view.hops.length > 0) this.expandLinks(vertex);
    }
    return false;
  }

  accepts(node: number): boolean {
    return this.scratch.isClosed(this.vertexOf(node));
  }

  mayAcceptIn(block: number): boolean {
    const { graph, grid } = this.view;
    for (let region = block; region < graph.regionsEnd(block); region += grid.layout.blockCount) {
      if (this.scratch.isClosed(region)) return true;
    }
    return this.heedsThreats && this.guarded.hasSlot(block);
  }

  /** Fills `corridor` with the way to a node that the search has reached. */
  trace(goal: number): void {
    const { corridor, scratch, view } = this;
    const { layout } = view.grid;
    const last = this.vertexOf(goal);
    this.cost = scratch.cost[last];
    corridor.count = 0;
    corridor.push(goal);
    for (let vertex = last, parent = 0; scratch.parent[vertex] !== -1; vertex = parent) {
      const node = this.nodeOf(vertex);
      parent = scratch.parent[vertex];
      if (parent < 0) {
        const hop = this.arrivals.get(vertex) as Hop;
        parent = ~(parent + 1);
        corridor.push(~hop.exit);
        corridor.push(hop.entry);
      } else if (vertex < this.firstGuarded) {
        if (vertex !== last) corridor.push(node);
      } else if (layout.blockOf(this.nodeOf(parent)) !== layout.blockOf(node)) corridor.push(node);
    }
    corridor.push(this.start);
    corridor.reverse();
  }

  /** One of a vertex's nodes that is in a zone, or -1. */
  private nodeInZone(vertex: number, zone: Zone): number {
    const { graph, grid } = this.view;
    const { layout } = grid;
    const hub = this.nodeOf(vertex);
    if (zone.distanceFrom(hub) > BLOCK_SIZE * Math.SQRT2) return -1;
    if (vertex >= this.firstGuarded) return zone.holds(hub) ? hub : -1;
    this.meter.work += BLOCK_SIZE;
    for (let place = 0; place < CELLS_IN_BLOCK; place++) {
      const col = (layout.col(hub) & -8) + (place & 7);
      const row = (layout.row(hub) & -8) + (place >> 3);
      const node = layout.node(col, row);
      if (grid.isOpen(col, row) && graph.regionOf(node) === vertex && zone.holds(node)) return node;
    }
    return -1;
  }

  private vertexOf(node: number): number {
    const { graph, grid } = this.view;
    const slot = this.heedsThreats ? this.guarded.slotOf(grid.layout.blockOf(node)) : -1;
    return slot < 0 ? graph.regionOf(node) : this.firstGuarded + slot * CELLS_IN_BLOCK + graph.placeInBlock(node);
  }

  private nodeOf(vertex: number): number {
    return vertex < this.firstGuarded ? this.view.graph.hubs[vertex] : this.guarded.nodeAt(vertex - this.firstGuarded);
  }

  private expandRegion(region: number): void {
    const { scratch, estimate, heedsThreats } = this;
    const { graph, grid } = this.view;
    const { edgeTargets, edgeCosts, hubs } = graph;
    const cost = scratch.cost[region];
    let bordersGuard = false;
    this.meter.work += WORK_FOR_A_REGION;
    for (let edge = graph.firstEdge[region], left = graph.edgeCounts[region]; left > 0; edge++, left--) {
      const next = edgeTargets[edge];
      let total = cost + edgeCosts[edge];
      if (!scratch.improves(next, total)) continue;
      if (heedsThreats) {
        const block = grid.layout.blockOf(hubs[next]);
        if (this.guarded.slotOf(block) >= 0) {
          bordersGuard = true;
          continue;
        }
        if (this.threats.flagsOf(block) & THREATENED) total += THREAT_PENALTY * graph.meanCosts[next];
        if (!scratch.improves(next, total)) continue;
      }
      estimate.measure(hubs[next]);
      scratch.reach(next, region, total, total + GREED * estimate.value);
    }
    if (bordersGuard) this.expandBorder(region);
  }

  /** Steps from a region's outermost nodes into the guarded blocks beside it. */
  private expandBorder(region: number): void {
    const { graph, grid } = this.view;
    const { layout } = grid;
    const hub = graph.hubs[region];
    for (let place = 0; place < CELLS_IN_BLOCK; place++) {
      const col = (layout.col(hub) & -8) + (place & 7);
      const row = (layout.row(hub) & -8) + (place >> 3);
      const outward = ALL_MOVES & ~MOVES_WITHIN_BLOCK[place];
      if (outward === 0 || !layout.contains(col, row)) continue;
      if (graph.labels[layout.node(col, row)] === graph.labels[hub])
        this.expandNode(region, layout.node(col, row), outward);
    }
  }

  private expandNode(vertex: number, node: number, directions: number): void {
    const { grid } = this.view;
    const cost = this.costAt(vertex, node);
    this.meter.work++;
    for (let mask = grid.moves[node] & directions; mask !== 0; mask &= mask - 1) {
      const direction = lowestBit(mask);
      const next = node + grid.layout.steps[direction];
      this.offered = cost + STEP_LENGTHS[direction] * grid.cost(next);
      this.offer(vertex, next, null);
    }
  }

  private expandLinks(vertex: number): void {
    const hops = this.view.hops.startingNear(this.nodeOf(vertex));
    for (let i = 0; i < hops.length; i++) {
      const hop = hops[i];
      if (this.vertexOf(hop.entry) !== vertex) continue;
      this.meter.work++;
      this.offered = this.costAt(vertex, hop.entry) + hop.cost;
      this.offer(vertex, hop.exit, hop);
    }
  }

  /** The cost at one of a vertex's nodes. A region's own cost is that of its hub. */
  private costAt(vertex: number, node: number): number {
    const { depths, meanCosts } = this.view.graph;
    return this.scratch.cost[vertex] + (vertex < this.firstGuarded ? depths[node] * DEPTH_UNIT * meanCosts[vertex] : 0);
  }

  private offer(from: number, node: number, hop: Hop | null): void {
    const { scratch, estimate } = this;
    const { depths, meanCosts } = this.view.graph;
    const vertex = this.vertexOf(node);
    const isRegion = vertex < this.firstGuarded;
    if (isRegion && from < this.firstGuarded && hop === null) return;
    const total = this.offered + (isRegion ? depths[node] * DEPTH_UNIT * meanCosts[vertex] : 0);
    if (!scratch.improves(vertex, total) || !(isRegion || this.guarded.admits(vertex - this.firstGuarded))) return;
    estimate.measure(isRegion ? this.nodeOf(vertex) : node);
    scratch.reach(vertex, hop === null ? from : ~from - 1, total, total + GREED * estimate.value);
    if (hop !== null) this.arrivals.set(vertex, hop);
  }
}
