import type { BitGrid } from '@navgym/grid';
import { SearchScratch } from '@navgym/search';
import type { Layout } from '../map/layout.js';
import { NodeGrid } from '../map/node-grid.js';
import { Terrain } from '../map/terrain.js';
import { Components } from './components.js';
import { RegionGraph } from './region-graph.js';

export const LANDMARK_COUNT = 8;
const REGIONS_IN_A_SLICE = 128;

/**
 * The distance from every region to a few far-flung ones, on a frozen copy of the walls. Two regions are at least as far
 * apart as their distances to any landmark differ, which keeps a search out of dead ends. That stays true when walls,
 * ledges or costs are added, but not when a wall is removed.
 */
export class Landmarks {
  readonly graph: RegionGraph;
  /** `LANDMARK_COUNT` values for each region of `graph`. */
  distances = new Float32Array(0);
  private work: Generator<void> | null;

  constructor(layout: Layout, walls: BitGrid, size: number) {
    this.graph = new RegionGraph(new NodeGrid(layout, walls, size, new Terrain(), null));
    this.work = this.measure();
  }

  /** About how many slices the whole job takes on a map like this one. */
  get sliceCount(): number {
    return (
      (3 * this.graph.grid.layout.blockCount) / 16 +
      ((LANDMARK_COUNT + 1) * this.graph.regionCount) / REGIONS_IN_A_SLICE
    );
  }

  /** Does up to `slices` of the work that is left, each some tens of microseconds. */
  advance(slices: number): this {
    for (let left = slices; left > 0 && this.work !== null; left--) {
      if (this.work.next().done) this.work = null;
    }
    return this;
  }

  /** Every component gets its own landmarks, each as far as it can be from the ones before. */
  private *measure(): Generator<void> {
    const { graph } = this;
    yield* graph.build();
    const components = new Components(graph);
    const scratch = new SearchScratch(graph.capacity);
    const toNearest = new Float32Array(graph.capacity);
    this.distances = new Float32Array(graph.capacity * LANDMARK_COUNT);
    // Round -1 only finds a remote region for round 0 to start from.
    for (let round = -1; round < LANDMARK_COUNT; round++) {
      scratch.begin();
      for (const region of remotestRegions(graph, components, toNearest)) scratch.reach(region, -1, 0, 0);
      while (this.spread(scratch, round, toNearest)) yield;
    }
  }

  /** One slice of Dijkstra's search. Returns whether there is more to do. */
  private spread(scratch: SearchScratch, round: number, toNearest: Float32Array): boolean {
    const { firstEdge, edgeCounts, edgeTargets, edgeCosts } = this.graph;
    for (let settled = 0; settled < REGIONS_IN_A_SLICE; settled++) {
      const region = scratch.next();
      if (region < 0) return false;
      const distance = scratch.cost[region];
      if (round >= 0) this.distances[region * LANDMARK_COUNT + round] = distance;
      if (round <= 0 || distance < toNearest[region]) toNearest[region] = distance;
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
