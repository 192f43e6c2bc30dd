import { type CellAddress, type Link, mediumAt } from '../maps/links.js';
import type { CellSink, Layer } from '../movement/layer.js';
import type { Passage } from '../movement/passages.js';
import type { StateSpace } from '../movement/state-space.js';
import type { Change } from '../publication/catalog.js';
import type { LiveMap } from '../publication/live-map.js';
import type { BestFirst } from '../search/best-first.js';
import type { FlowTable } from '../search/flow-field.js';
import { Reach, Region } from './reach.js';

/** An `outdated` answer is still safe to follow, but a new search might differ, so it is not handed out again. */
export type Verdict = 'unaffected' | 'outdated' | 'stale';

/** What a search read, which tells whether a change matters to its answer. */
export abstract class Dependencies {
  protected readonly space: StateSpace;
  /** By map id, a box around the settled states and the consulted cells. */
  protected readonly regions = new Map<string, Region>();
  private readonly reaches = new Map<LiveMap, Reach>();

  constructor({ space, closed, evaluator }: BestFirst) {
    this.space = space;
    const regionOf = (mapId: string): Region => {
      const region = this.regions.get(mapId) ?? new Region();
      this.regions.set(mapId, region);
      return region;
    };
    let layer: Layer | undefined;
    let region = new Region();
    for (const node of closed) {
      if (layer !== space.layerAt(node)) {
        layer = space.layerAt(node);
        region = regionOf(layer.map.id);
      }
      region.include(layer.geometry.positionOf(node - layer.base));
    }
    for (const address of evaluator.consulted) regionOf(address.mapId).include(address);
  }

  judge(change: Change): Verdict {
    const { traveller } = this.space;
    switch (change.kind) {
      case 'policy':
        return change.id === traveller.prices?.key.id ? 'stale' : 'unaffected';
      case 'map':
        return this.judgeMap(change.id);
      case 'link':
        return this.judgeLink(change.link, change.added);
      case 'cell':
        return this.judgeCell(change.map, change.index);
    }
  }

  protected abstract judgeMap(id: string): Verdict;
  protected abstract judgeLink(link: Link, added: boolean): Verdict;
  protected abstract judgeCell(map: LiveMap, index: number): Verdict;

  /** A box around the states from which the search could have read a cell. */
  protected readersOf(map: LiveMap, index: number): Region | undefined {
    const region = this.regions.get(map.id);
    if (!region) return undefined;
    const reach = this.reaches.get(map) ?? new Reach(map, this.space.traveller);
    this.reaches.set(map, reach);
    return reach.readersOf(map.geometry.positionOf(index), region);
  }
}

/** A route goes stale only with what it uses: the cells that its body passes through, its links, maps and policy. */
export class RouteDependencies extends Dependencies {
  readonly links = new Set<Link>();
  private readonly cellsOfMap = new Map<string, Set<number>>();

  sinkFor({ id }: LiveMap): CellSink {
    const cells = this.cellsOfMap.get(id) ?? new Set();
    this.cellsOfMap.set(id, cells);
    return (index) => cells.add(index);
  }

  protected judgeMap(id: string): Verdict {
    return this.cellsOfMap.has(id) ? 'stale' : 'outdated';
  }

  protected judgeLink(link: Link): Verdict {
    return this.links.has(link) ? 'stale' : 'outdated';
  }

  protected judgeCell(map: LiveMap, index: number): Verdict {
    if (this.cellsOfMap.get(map.id)?.has(index)) return 'stale';
    return this.readersOf(map, index) ? 'outdated' : 'unaffected';
  }
}

/** A field promises the cheapest way from everywhere, so it goes stale with anything within reach of its states. */
export class FieldDependencies extends Dependencies {
  private readonly consulted: readonly CellAddress[];
  private readonly chosen: Set<Passage>;

  constructor(
    search: BestFirst,
    private readonly table: FlowTable,
  ) {
    super(search);
    this.consulted = search.evaluator.consulted;
    this.chosen = new Set(table.passages.values());
  }

  protected judgeMap(id: string): Verdict {
    return this.regions.has(id) ? 'stale' : 'unaffected';
  }

  protected judgeLink(link: Link, added: boolean): Verdict {
    if (this.chosen.has(link)) return 'stale';
    if (!this.space.traveller.mayTake(link)) return 'unaffected';
    if (!this.table.locate({ cell: link.to, mapId: link.to.mapId }, mediumAt(link, 'to'))) return 'unaffected';
    return added ? 'stale' : 'outdated';
  }

  protected judgeCell(map: LiveMap, index: number): Verdict {
    const readers = this.readersOf(map, index);
    if (!readers) return 'unaffected';
    const { least, most } = readers;
    for (const layer of this.space.layers) {
      if (layer.map !== map) continue;
      for (let z = least.z; z <= most.z; z++) {
        for (let y = least.y; y <= most.y; y++) {
          const first = layer.base + map.geometry.indexOf({ x: least.x, y, z });
          if (this.table.holds(first, first + most.x - least.x)) return 'stale';
        }
      }
    }
    return this.consulted.some((cell) => cell.mapId === map.id && readers.contains(cell)) ? 'stale' : 'unaffected';
  }
}
