import { CELLS_IN_BLOCK } from '../coarse/block-regions.js';
import { BLOCK_SIZE } from '../map/layout.js';
import type { Ends } from '../planning/corridor-search.js';
import type { WorkMeter } from '../planning/sightline.js';
import type { Zone } from '../planning/zone-search.js';
import { NodeList } from '../storage/node-list.js';
import type { BodyView } from '../views/body-view.js';

/** The regions of a zone that spreads over more rings of blocks than this are not listed. */
const MOST_RINGS = 8;

/** A zone, as the ends of a corridor search. */
export class ZoneEnds implements Ends {
  centre = 0;
  readonly hubs = new NodeList();
  isWhole = false;
  private zone!: Zone;
  private view!: BodyView;

  constructor(private readonly meter: WorkMeter) {}

  /** Lists the regions near the zone that can be reached from `start`, threats aside. */
  begin(zone: Zone, view: BodyView, start: number): void {
    const { layout } = view.grid;
    this.zone = zone;
    this.view = view;
    this.centre = layout.node(layout.nearestCol(zone.centre.x), layout.nearestRow(zone.centre.y));
    this.hubs.count = 0;
    let ring = 0;
    while (ring <= MOST_RINGS && this.listRing(ring, start)) ring++;
    this.isWhole = ring > 0 && ring <= MOST_RINGS;
  }

  endAt(node: number, isHub: boolean): number {
    const { zone } = this;
    if (zone.distanceFrom(node) > BLOCK_SIZE * Math.SQRT2) return -1;
    if (!isHub) return zone.holds(node) ? node : -1;
    this.meter.work += BLOCK_SIZE;
    for (let place = 0; place < CELLS_IN_BLOCK; place++) {
      const member = this.memberAt(node, place);
      if (member >= 0 && zone.holds(member)) return member;
    }
    return -1;
  }

  /** Visits every node that the zone may hold, if `isWhole`. */
  forEachNode(visit: (node: number) => void): void {
    for (let i = 0; i < this.hubs.count; i++) {
      this.meter.work += BLOCK_SIZE;
      for (let place = 0; place < CELLS_IN_BLOCK; place++) {
        const member = this.memberAt(this.hubs.nodes[i], place);
        if (member >= 0 && this.zone.distanceFrom(member) <= 0) visit(member);
      }
    }
  }

  /** The node at a place in a hub's block if it is in the hub's region, else -1. */
  private memberAt(hub: number, place: number): number {
    const { grid, graph } = this.view;
    const { layout } = grid;
    const col = (layout.col(hub) & -BLOCK_SIZE) + (place & 7);
    const row = (layout.row(hub) & -BLOCK_SIZE) + (place >> 3);
    const node = layout.node(col, row);
    return layout.contains(col, row) && graph.labels[node] === graph.labels[hub] ? node : -1;
  }

  /** Returns whether the zone may touch any block of the ring. */
  private listRing(ring: number, start: number): boolean {
    const { graph, grid, reach } = this.view;
    const { layout } = grid;
    let isTouched = false;
    for (let down = -ring; down <= ring; down++) {
      for (let across = -ring; across <= ring; across += Math.abs(down) === ring ? 1 : 2 * ring) {
        const col = (layout.col(this.centre) & -BLOCK_SIZE) + across * BLOCK_SIZE;
        const row = (layout.row(this.centre) & -BLOCK_SIZE) + down * BLOCK_SIZE;
        if (!layout.contains(col, row)) continue;
        const middle = layout.node(layout.nearestCol(col + BLOCK_SIZE / 2), layout.nearestRow(row + BLOCK_SIZE / 2));
        if (this.zone.distanceFrom(middle) > BLOCK_SIZE * Math.SQRT1_2) continue;
        const block = layout.blockAt(col, row);
        isTouched = true;
        this.meter.work++;
        for (let region = block; region < graph.regionsEnd(block); region += layout.blockCount)
          if (reach.connects(start, graph.hubs[region])) this.hubs.push(graph.hubs[region]);
      }
    }
    return isTouched;
  }
}
