import type { Point } from '@navgym/grid';
import { SearchScratch } from '@navgym/search';
import { lowestBit, STEP_LENGTHS } from '../map/layout.js';
import { anchorOf } from '../planning/anchor.js';
import { Area } from '../planning/area.js';
import { ENDS_AT_TARGET } from '../routing/paths.js';
import { norm, scratchPoint } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import { Nearby, type SpatialHash } from '../storage/spatial-hash.js';
import { type CrowdContext, CrowdPhase } from './context.js';

const SIDE_SHIFT = 6;
const SIDE = 1 << SIDE_SHIFT;
const MOST_EXPANSIONS = 600;
/** The share of the way to another body's centre that counts as its near side. */
const NEAR_SIDE = 0.6;

/**
 * Whether the rest of an agent's local path leads its body into that of `other`, were that standing on `point`. If so,
 * `abreast` is set to the place on the path that is level with it.
 */
export function runsInto(
  { agents, paths }: CrowdContext,
  id: number,
  other: number,
  point: Point,
  abreast?: Point,
): boolean {
  const { points } = paths;
  const width = agents.radius[id] + agents.radius[other];
  let x = agents.x[id];
  let y = agents.y[id];
  for (let at = paths.firstIndex(id); at < paths.endIndex(id); at += 2) {
    const dx = points[at] - x;
    const dy = points[at + 1] - y;
    const along = (point.x - x) * dx + (point.y - y) * dy;
    const share = Math.min(1, along / (dx * dx + dy * dy));
    if (along > 0 && norm(point.x - x - share * dx, point.y - y - share * dy) < width) {
      if (abreast) {
        abreast.x = x + share * dx;
        abreast.y = y + share * dy;
      }
      return true;
    }
    x = points[at];
    y = points[at + 1];
  }
  return false;
}

export type RefugeOutcome = 'found' | 'deadEnd' | 'unknown';

/** Dijkstra's search from an agent, through bodies that could be moved, to a free node that is out of another's way. */
export class RefugeSearch extends CrowdPhase {
  readonly body = this.context.world.newBody();
  /** The nodes to the refuge. */
  readonly path = new NodeList();
  /** The last body on `path`, or -1. */
  lastBody = -1;
  /** The place on the winner's path where `path` leaves it. It stays as it was if the two never meet. */
  readonly fork = scratchPoint();
  private readonly scratch = new SearchScratch();
  private readonly area = new Area(SIDE_SHIFT);
  /** By place: one more than the id of a body that a body there would overlap, or 0. */
  private readonly occupants = new Int32Array(SIDE * SIDE);
  /** By place: 1 if the way to it leads past the winner. */
  private readonly isBeyond = new Uint8Array(SIDE * SIDE);
  private readonly nearby = new Nearby();
  private readonly point = scratchPoint();
  private shunsTarget = false;

  constructor(
    context: CrowdContext,
    private readonly hash: SpatialHash,
  ) {
    super(context);
  }

  /** Leaves `body` standing for `id`. If that is not `first`, it is being shifted to let `first` by, and cannot stay. */
  find(id: number, winner: number, first: number, mayBeShutIn: boolean): RefugeOutcome {
    const { area, scratch, occupants } = this;
    const { views } = this.agents;
    // Left to choose, one that is shifted could go to and fro between two places that are both in the way.
    const wanted = id !== first && views[id] === views[first] ? this.path.nodes[this.path.count - 1] : -1;
    if (!this.begin(id, winner, first)) return 'unknown';
    this.shunsTarget = !mayBeShutIn && wanted < 0 && this.wouldBeShutIn(id, winner);
    let isCut = false;
    for (let left = MOST_EXPANSIONS, place = scratch.next(); place >= 0; place = scratch.next()) {
      const isWanted = wanted < 0 || wanted === this.nodeAt(place);
      if (isWanted && occupants[place] === 0 && !runsInto(this.context, winner, id, this.pointAt(place))) {
        this.trace(place, id, winner, first);
        return 'found';
      }
      if (--left === 0) return 'unknown';
      isCut ||= !area.contains(area.col(place) - 1, area.row(place) - 1);
      isCut ||= !area.contains(area.col(place) + 1, area.row(place) + 1);
      this.expand(place, id, winner, first);
    }
    return isCut ? 'unknown' : 'deadEnd';
  }

  /** Fills `path` with the way to the farthest node in reach beyond the winner, as if every body would make way. */
  findWayOut(id: number, winner: number): boolean {
    const { scratch, isBeyond } = this;
    if (!this.begin(id, winner, id)) return false;
    this.shunsTarget = false;
    let farthest = -1;
    for (let left = MOST_EXPANSIONS, place = scratch.next(); place >= 0 && left > 0; left--, place = scratch.next()) {
      const parent = scratch.parent[place];
      isBeyond[place] = +(
        parent >= 0 &&
        (isBeyond[parent] === 1 || this.isBarredBy(winner, id, this.nodeAt(parent), this.nodeAt(place)))
      );
      if (isBeyond[place]) farthest = place;
      this.expand(place, id, id, id);
    }
    if (farthest >= 0) this.trace(farthest, id, id, id);
    return farthest >= 0;
  }

  private begin(id: number, winner: number, first: number): boolean {
    const { area, nearby, scratch } = this;
    const body = this.agents.embody(id, this.body);
    const { view, keepOuts } = body;
    const { layout } = view.grid;
    const start = this.startNode(id, winner);
    if (start < 0) return false;
    area.centreOn(layout, start);
    nearby.left = area.left;
    nearby.top = area.top;
    nearby.right = area.right;
    nearby.bottom = area.bottom;
    this.hash.find(nearby);
    this.occupants.fill(0);
    if (id !== first) this.occupy(id, id, first);
    for (let i = 0; i < nearby.count; i++) if (nearby.ids[i] !== id) this.occupy(nearby.ids[i], id, first);
    const place = area.placeAt(layout.col(start), layout.row(start));
    keepOuts.gatherAround(body, SIDE / 2);
    keepOuts.admit(this.pointAt(place));
    scratch.begin(SIDE * SIDE);
    scratch.reach(place, -1, 0, 0);
    return true;
  }

  /** The agent's anchor, or if the winner stands on that, the nearest of its neighbours. It can sidle round to that. */
  private startNode(id: number, winner: number): number {
    const { body } = this;
    const { sight, view } = body;
    const { grid } = view;
    const anchor = anchorOf(body, sight, false);
    if (anchor < 0 || !this.isBarredBy(winner, id, anchor, anchor)) return anchor;
    let start = -1;
    let least = Infinity;
    for (let mask = grid.moves[anchor]; mask !== 0; mask &= mask - 1) {
      const node = anchor + grid.layout.steps[lowestBit(mask)];
      const distance = norm(grid.x(node) - body.x, grid.y(node) - body.y);
      if (distance >= least) continue;
      start = node;
      least = distance;
    }
    return start;
  }

  /** One that is making way counts as being where it will stop, unless it is about to be sent elsewhere. */
  private occupy(other: number, id: number, first: number): void {
    const { agents, area, paths } = this;
    const { centre } = this.body.view.grid;
    const isLeaving = other !== first && this.context.isSidetracking(other);
    const end = paths.endIndex(other) - 2;
    const x = (isLeaving ? paths.points[end] : agents.x[other]) - centre;
    const y = (isLeaving ? paths.points[end + 1] : agents.y[other]) - centre;
    const width = agents.radius[id] + agents.radius[other];
    for (let row = Math.ceil(y - width); row <= y + width; row++) {
      for (let col = Math.ceil(x - width); col <= x + width; col++) {
        if (area.contains(col, row) && norm(col - x, row - y) < width)
          this.occupants[area.placeAt(col, row)] = other + 1;
      }
    }
  }

  private expand(place: number, id: number, winner: number, first: number): void {
    const { area, scratch } = this;
    const { view, keepOuts } = this.body;
    const { grid } = view;
    const { layout, moves } = grid;
    const node = this.nodeAt(place);
    for (let mask = moves[node]; mask !== 0; mask &= mask - 1) {
      const direction = lowestBit(mask);
      const to = node + layout.steps[direction];
      // It must be able to come back.
      if (!((moves[to] >> (direction ^ 2)) & 1) || !area.contains(layout.col(to), layout.row(to))) continue;
      const next = area.placeAt(layout.col(to), layout.row(to));
      const cost = scratch.cost[place] + STEP_LENGTHS[direction];
      if (!scratch.improves(next, cost) || keepOuts.closes(grid, to)) continue;
      const other = this.occupants[next] - 1;
      const isFixed = other >= 0 && other !== id && !this.context.canMakeWay(other);
      if (isFixed || this.isBarredBy(winner, id, node, to) || this.isBarredBy(first, id, node, to)) continue;
      if (!(this.shunsTarget && this.isOnTargetOf(winner, id, to))) scratch.reach(next, place, cost, cost);
    }
  }

  /** Whether a move takes `id` past the body of `other`. One that only grazes its near side will push it back. */
  private isBarredBy(other: number, id: number, from: number, to: number): boolean {
    const { x, y, radius } = this.agents;
    const { grid } = this.body.view;
    if (other === id) return false;
    const width = radius[id] + radius[other];
    const gap = Math.min(
      norm(grid.x(to) - x[other], grid.y(to) - y[other]),
      norm(grid.x(from) - x[other], grid.y(from) - y[other]),
    );
    const dx = x[other] - x[id];
    const dy = y[other] - y[id];
    return gap < width && (grid.x(to) - x[id]) * dx + (grid.y(to) - y[id]) * dy > NEAR_SIDE * (dx * dx + dy * dy);
  }

  /** Whether the winner would stop between `id` and where that is going, if `id` were to flee on ahead of it. */
  private wouldBeShutIn(id: number, winner: number): boolean {
    const { agents, point, routes } = this;
    point.x = routes.targetX[winner];
    point.y = routes.targetY[winner];
    if (this.paths.end[winner] !== ENDS_AT_TARGET || runsInto(this.context, id, winner, point)) return false;
    return norm(point.x - agents.x[id], point.y - agents.y[id]) >= agents.radius[id] + agents.radius[winner];
  }

  private isOnTargetOf(winner: number, id: number, node: number): boolean {
    const { targetX, targetY } = this.routes;
    const { radius } = this.agents;
    const { grid } = this.body.view;
    return norm(grid.x(node) - targetX[winner], grid.y(node) - targetY[winner]) < radius[id] + radius[winner];
  }

  private trace(end: number, id: number, winner: number, first: number): void {
    const { path, scratch, occupants, fork } = this;
    let hasForked = false;
    path.count = 0;
    this.lastBody = -1;
    for (let place = end; place >= 0; place = scratch.parent[place]) {
      const other = occupants[place] - 1;
      path.push(this.nodeAt(place));
      const isInTheWay = other !== id && other !== winner && other !== first && scratch.parent[place] >= 0;
      if (this.lastBody < 0 && isInTheWay) this.lastBody = other;
      if (!hasForked) hasForked = runsInto(this.context, winner, id, this.pointAt(place), fork);
    }
    path.reverse();
  }

  private nodeAt(place: number): number {
    return this.context.map.layout.node(this.area.col(place), this.area.row(place));
  }

  private pointAt(place: number): Point {
    const { centre } = this.body.view.grid;
    this.point.x = this.area.col(place) + centre;
    this.point.y = this.area.row(place) + centre;
    return this.point;
  }
}
