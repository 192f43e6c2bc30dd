import type { Position } from '@navgym/lattice';
import type { Medium } from '../maps/cell.js';
import { probeOf, type State } from '../movement/layer.js';
import { nodeOf, type StateSpace } from '../movement/state-space.js';
import { BLOCKED_SLOT } from '../publication/cell-palette.js';
import type { LiveMap } from '../publication/live-map.js';
import { anchorIn } from '../queries/agent.js';
import { ENDPOINTS, LOOKUPS, TRACES } from '../queries/meter.js';
import type { Endpoint } from '../queries/path-query.js';
import type { Geometry } from '../space/geometry.js';
import { between, distance, distanceTicks, type Point, shareAlong } from '../space/point.js';
import { everySweptCell } from '../space/sweep.js';

/** A state that an endpoint resolves to. */
export interface Terminal extends State {
  /** The requested foot, where the body has room there and it is not the anchor. */
  readonly exact?: Point;
  /** The cells that the body sweeps between that foot and the anchor. */
  readonly swept?: readonly number[];
}

interface Candidate extends State {
  readonly away: number;
}

/** The foot position that an endpoint means in one map and medium. */
export function requestedFoot(endpoint: Endpoint, geometry: Geometry, medium: Medium, height: number): Point {
  return 'foot' in endpoint ? endpoint.foot : anchorIn(geometry, endpoint.cell, medium, height);
}

/** The address that holds an endpoint, in bounds or not. */
export function requestedCell(endpoint: Endpoint, geometry: Geometry, medium: Medium, height: number): Position {
  return 'foot' in endpoint ? geometry.locate(probeOf(endpoint.foot, medium, height)) : endpoint.cell;
}

/** Finds the states that an endpoint stands for: one address, in each of the wanted media that has room there. */
export class EndpointResolver {
  private readonly maps: LiveMap[];
  private readonly height: number;

  constructor(
    private readonly space: StateSpace,
    private readonly endpoint: Endpoint,
    private readonly media: readonly Medium[],
  ) {
    this.maps = [...space.maps.values()].filter(({ id }) => (endpoint.mapId ?? id) === id);
    this.height = space.traveller.agent.height;
  }

  /** Empty if there is none. */
  resolve(): Terminal[] {
    const exact = this.exactTerminals();
    const winner = exact[0] ?? (this.endpoint.resolution === 'nearest' ? this.nearest() : undefined);
    if (!winner) return [];
    const { map } = winner.layer;
    return this.media.flatMap((medium): Terminal[] => {
      const layer = this.space.layerOf(map, medium);
      const same = exact.find((terminal) => terminal.layer === layer && terminal.index === winner.index);
      if (same) return [same];
      return layer === winner.layer || layer.fits(winner.index) ? [{ layer, index: winner.index }] : [];
    });
  }

  /** Those with room for the body at the very place, the nearest anchor first. */
  private exactTerminals(): (Terminal & Candidate)[] {
    const { space, endpoint, height } = this;
    const terminals: (Terminal & Candidate)[] = [];
    for (const map of this.maps) {
      for (const medium of this.media) {
        space.meter.spend(LOOKUPS, 1);
        const cell = requestedCell(endpoint, map.geometry, medium, height);
        if (!map.geometry.contains(cell)) continue;
        space.meter.spend(ENDPOINTS, 1);
        const layer = space.layerOf(map, medium);
        const index = map.geometry.indexOf(cell);
        if (!layer.fits(index)) continue;
        const anchor = layer.anchorAt(index);
        const foot = requestedFoot(endpoint, map.geometry, medium, height);
        const exact = medium === 'solid' ? { ...foot, z: anchor.z } : foot;
        const state = { layer, index, away: distanceTicks(anchor, foot) };
        if (distanceTicks(anchor, exact) === 0) terminals.push(state);
        else {
          const swept = layer.sweep(anchor, exact, (covered) => layer.hasRoom(covered));
          if (swept) terminals.push({ ...state, exact, swept });
        }
      }
    }
    return terminals.sort(nearestFirst);
  }

  /** Looks in shells that double in size, so that a generous limit costs little when the answer is close. */
  private nearest(): Candidate | undefined {
    const limit = this.endpoint.maxDistance ?? 0;
    let inner = -1;
    let outer = Math.min(limit, ...this.maps.map(({ geometry }) => geometry.config.cellSize));
    while (inner < limit) {
      const candidates: Candidate[] = [];
      let sawAll = true;
      for (const map of this.maps) {
        for (const medium of this.media) sawAll = this.collect(map, medium, inner, outer, candidates) && sawAll;
      }
      for (const candidate of candidates.sort(nearestFirst)) {
        this.space.meter.spend(ENDPOINTS, 1);
        if (candidate.layer.fits(candidate.index) && this.isInSight(candidate)) return candidate;
      }
      inner = outer;
      outer = sawAll ? limit : Math.min(limit, 2 * outer);
    }
    return undefined;
  }

  /** Adds the open states whose anchors are in a shell, and says whether it looked at the whole map. */
  private collect(map: LiveMap, medium: Medium, inner: number, outer: number, candidates: Candidate[]): boolean {
    const { geometry } = map;
    const { size, cellHeight } = geometry.config;
    const foot = requestedFoot(this.endpoint, geometry, medium, this.height);
    const middle = requestedCell(this.endpoint, geometry, medium, this.height);
    const range = (axis: keyof Position, pitch: number): [number, number] => {
      const cells = Math.ceil(outer / pitch) + 1;
      return [Math.max(0, middle[axis] - cells), Math.min(size[axis], middle[axis] + cells + 1)];
    };
    const [[x0, x1], [y0, y1], [z0, z1]] = [
      range('x', geometry.pitchX),
      range('y', geometry.pitchY),
      range('z', cellHeight),
    ];
    if (x0 >= x1 || y0 >= y1 || z0 >= z1) return false;
    const count = (x1 - x0) * (y1 - y0) * (z1 - z0);
    this.space.meter.spend(LOOKUPS, count);
    const layer = this.space.layerOf(map, medium);
    for (let z = z0; z < z1; z++) {
      for (let y = y0; y < y1; y++) {
        for (let x = x0; x < x1; x++) {
          const index = geometry.indexOf({ x, y, z });
          if (layer.termAt(index) < 0) continue;
          const anchor = layer.anchorAt(index);
          const length = distance(foot, anchor);
          if (length > inner && length <= outer) candidates.push({ layer, index, away: distanceTicks(foot, anchor) });
        }
      }
    }
    return count === size.x * size.y * size.z;
  }

  /** A ray from the endpoint may leave the wall that it starts in, but may not enter another. */
  private isInSight({ layer, index }: State): boolean {
    const { geometry, medium, map } = layer;
    const probe = probeOf(requestedFoot(this.endpoint, geometry, medium, this.height), medium, this.height);
    // Moved a little into its own cell, so that a foot on a floor does not also touch the storey below.
    const from = between(probe, geometry.centreOf(geometry.locate(probe)), 1 / 64);
    const to = geometry.centreOf(geometry.positionOf(index));
    let lastWall = -Infinity;
    let firstOpening = Infinity;
    return everySweptCell(geometry, { from, to, radius: 0, height: 0 }, (cell) => {
      this.space.meter.spend(TRACES, 1);
      const share = shareAlong(from, to, geometry.centreOf(cell));
      if (geometry.contains(cell) && map.slots.get(geometry.indexOf(cell)) > BLOCKED_SLOT) {
        firstOpening = Math.min(firstOpening, share);
      } else lastWall = Math.max(lastWall, share);
      return lastWall <= firstOpening;
    });
  }
}

function nearestFirst(a: Candidate, b: Candidate): number {
  return a.away - b.away || nodeOf(a) - nodeOf(b);
}
