import type { BitGrid } from '@navgym/grid';
import { SearchScratch } from '@navgym/search';
import { nodeCovering } from '../map/hops.js';
import type { Layout } from '../map/layout.js';
import type { Link } from '../map/links.js';
import { NodeGrid } from '../map/node-grid.js';
import { Terrain } from '../map/terrain.js';
import { DEPTH_UNIT } from './block-regions.js';
import { Components } from './components.js';
import { BLOCKS_IN_A_SLICE, RegionGraph } from './region-graph.js';

export const LANDMARK_COUNT = 8;
const REGIONS_IN_A_SLICE = 128;

/** What landmarks know of a link. They take it to lead both ways, and to allow everyone. */
export type FrozenLink = Pick<Link, 'id' | 'from' | 'to' | 'cost'>;

/** By region, where its links lead. */
type RegionLinks = Map<number, { target: number; cost: number }[]>;

/** A table that is computed a slice at a time, each some tens of microseconds. */
export class SlicedTable {
  /** About how many slices the whole job takes, once it has been done. */
  sliceCount = 0;
  protected work: Generator<void> | null = null;

  /** Does up to `slices` of the work that is left. */
  advance(slices: number): this {
    for (let left = slices; left > 0 && this.work !== null; left--) {
      if (this.work.next().done) this.work = null;
    }
    return this;
  }
}

/**
 * The distance from every region to a few far-flung ones, on a frozen copy of the walls and links. Two regions are at least
 * as far apart as their distances to any landmark differ, which keeps a search out of dead ends. That stays true when
 * walls, ledges or costs are added, but not when a wall is removed, or by way of a newer link.
 */
export class Landmarks extends SlicedTable {
  /** `LANDMARK_COUNT` values for each region. */
  distances = new Float32Array(0);
  /** The id of the newest link that it knows, or 0. */
  readonly lastLink: number;
  private labels = new Uint8Array(0);

  /** `twin` is a finished graph of the same walls, if there is one. It must not change until the work is done. */
  constructor(
    private readonly layout: Layout,
    walls: BitGrid,
    private readonly links: readonly FrozenLink[],
    size: number,
    twin: RegionGraph | null,
  ) {
    super();
    this.lastLink = links.at(-1)?.id ?? 0;
    this.work = this.measure(
      twin ?? new RegionGraph(new NodeGrid(layout, walls, size, new Terrain(), null)),
      twin === null,
    );
  }

  /** Where an open node's distances begin. */
  rowOf(node: number): number {
    return ((this.labels[node] - 1) * this.layout.blockCount + this.layout.blockOf(node)) * LANDMARK_COUNT;
  }

  /** Every component gets its own landmarks, each as far as it can be from the ones before. */
  private *measure(graph: RegionGraph, needsBuilding: boolean): Generator<void> {
    if (needsBuilding) yield* graph.build();
    this.labels = graph.labels.slice();
    this.sliceCount =
      (3 * this.layout.blockCount) / BLOCKS_IN_A_SLICE + (LANDMARK_COUNT * graph.regionCount) / REGIONS_IN_A_SLICE;
    const components = new Components(graph);
    const links = linkRegions(graph, this.links);
    for (const [region, ways] of links) for (const { target } of ways) components.join(region, target);
    const scratch = new SearchScratch(graph.capacity);
    const toNearest = new Float32Array(graph.capacity);
    this.distances = new Float32Array(graph.capacity * LANDMARK_COUNT);
    // The first is each component's first region, which is on its edge.
    for (let round = 0; round < LANDMARK_COUNT; round++) {
      scratch.begin();
      for (const region of remotestRegions(graph, components, toNearest)) scratch.reach(region, -1, 0, 0);
      while (this.spread(graph, links, scratch, round, toNearest)) yield;
    }
  }

  /** One slice of Dijkstra's search. Returns whether there is more to do. */
  private spread(
    graph: RegionGraph,
    links: RegionLinks,
    scratch: SearchScratch,
    round: number,
    toNearest: Float32Array,
  ): boolean {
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
      if (links.size === 0) continue;
      for (const { target, cost } of links.get(region) ?? []) {
        if (scratch.improves(target, distance + cost)) scratch.reach(target, region, distance + cost, distance + cost);
      }
    }
    return true;
  }
}

function linkRegions(graph: RegionGraph, links: readonly FrozenLink[]): RegionLinks {
  const byRegion: RegionLinks = new Map();
  for (const link of links) {
    const ends = [nodeCovering(link.from, graph.grid), nodeCovering(link.to, graph.grid)];
    if (ends.includes(-1) || link.cost === Infinity) continue;
    const cost = link.cost + (graph.depths[ends[0]] + graph.depths[ends[1]]) * DEPTH_UNIT;
    ends.forEach((end, side) => {
      const ways = byRegion.get(graph.regionOf(end)) ?? [];
      ways.push({ target: graph.regionOf(ends[1 - side]), cost });
      byRegion.set(graph.regionOf(end), ways);
    });
  }
  return byRegion;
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
