import type { BitGrid } from '@navgym/grid';
import { SearchScratch } from '@navgym/search';
import type { Layout } from '../map/layout.js';
import { NodeGrid } from '../map/node-grid.js';
import { Terrain } from '../map/terrain.js';
import { Components } from './components.js';
import { BLOCKS_IN_A_SLICE, RegionGraph } from './region-graph.js';

export const LANDMARK_COUNT = 8;
const REGIONS_IN_A_SLICE = 128;

/**
 * The distance from every region to a few far-flung ones, on a frozen copy of the walls. Two regions are at least as far
 * apart as their distances to any landmark differ, which keeps a search out of dead ends. That stays true when walls,
 * ledges or costs are added, but not when a wall is removed.
 */
export class Landmarks {
  /** `LANDMARK_COUNT` values for each region. */
  distances = new Float32Array(0);
  /** About how many slices the whole job takes, once it has been done. */
  sliceCount = 0;
  private labels = new Uint8Array(0);
  private work: Generator<void> | null;

  /** `twin` is a finished graph of the same walls, if there is one. It must not change until the work is done. */
  constructor(
    private readonly layout: Layout,
    walls: BitGrid,
    size: number,
    twin: RegionGraph | null,
  ) {
    this.work = this.measure(
      twin ?? new RegionGraph(new NodeGrid(layout, walls, size, new Terrain(), null)),
      twin === null,
    );
  }

  /** Where an open node's distances begin. */
  rowOf(node: number): number {
    return ((this.labels[node] - 1) * this.layout.blockCount + this.layout.blockOf(node)) * LANDMARK_COUNT;
  }

  /** Does up to `slices` of the work that is left, each some tens of microseconds. */
  advance(slices: number): this {
    for (let left = slices; left > 0 && this.work !== null; left--) {
      if (this.work.next().done) this.work = null;
    }
    return this;
  }

  /** Every component gets its own landmarks, each as far as it can be from the ones before. */
  private *measure(graph: RegionGraph, needsBuilding: boolean): Generator<void> {
    if (needsBuilding) yield* graph.build();
    this.labels = graph.labels.slice();
    this.sliceCount =
      (3 * this.layout.blockCount) / BLOCKS_IN_A_SLICE + (LANDMARK_COUNT * graph.regionCount) / REGIONS_IN_A_SLICE;
    const components = new Components(graph);
    const scratch = new SearchScratch(graph.capacity);
    const toNearest = new Float32Array(graph.capacity);
    this.distances = new Float32Array(graph.capacity * LANDMARK_COUNT);
    // The first is each component's first region, which is on its edge.
    for (let round = 0; round < LANDMARK_COUNT; round++) {
      scratch.begin();
      for (const region of remotestRegions(graph, components, toNearest)) scratch.reach(region, -1, 0, 0);
      while (this.spread(graph, scratch, round, toNearest)) yield;
    }
  }

  /** One slice of Dijkstra's search. Returns whether there is more to do. */
  private spread(graph: RegionGraph, scratch: SearchScratch, round: number, toNearest: Float32Array): boolean {
    const { firstEdge, edgeCounts, edgeTargets, edgeCosts } = graph;
    for (let settled = 0; settled < REGIONS_IN_A_SLICE; settled++) {
      const region = scratch.next();
      if (region < 0) return false;
      const distance = scratch.cost[region];
      this.distances[region * LANDMARK_COUNT + round] = distance;
      if (round === 0 || distance < toNearest[region]) toNearest[region] = distance;
      for (let edge = firstEdge[region], left = edgeCounts[region]; left > 0; edge++, left--) {
        const total = distance + edgeCosts[edge];
        if (scratch.improves(edgeTargets[edge], total)) scratch.reach(edgeTargets[edge], region, total, total);
      }
    }
    return true;
  }
}

function remotestRegions(graph: RegionGraph, components: Components, toNearest: Float32Array): Iterable<number> {
  const { blockCount } = graph.grid.layout;
  const remotest = new Map<number, number>();
  for (let block = 0; block < blockCount; block++) {
    for (let region = block; region < graph.regionsEnd(block); region += blockCount) {
      const component = components.of(region);
      const rival = remotest.get(component);
      if (rival === undefined || toNearest[region] > toNearest[rival]) remotest.set(component, region);
    }
  }
  return remotest.values();
}
