import type { Position } from '@navgym/lattice';
import type { Medium } from '../maps/cell.js';
import { probeOf, type State } from '../movement/layer.js';
import { nodeOf, type StateSpace } from '../movement/state-space.js';
import { WALL } from '../movement/traveller.js';
import type { Atlas } from '../publication/catalog.js';
import { BLOCKED_SLOT } from '../publication/cell-palette.js';
import type { Sheet } from '../publication/sheet.js';
import { anchorIn } from '../queries/agent.js';
import { ENDPOINTS, LOOKUPS, TRACES } from '../queries/meter.js';
import type { Endpoint } from '../queries/path-query.js';
import { between, distance, distanceTicks, type Point, shareAlong } from '../space/point.js';
import { everySweptCell } from '../space/sweep.js';

/** A state that an endpoint resolves to. */
export interface Terminal extends State {
  /** The requested foot, where the body has room there and it is not the anchor. */
  readonly exact?: Point;
  /** The cells that the body sweeps between that foot and the anchor. */
  readonly swept?: readonly number[];
  /** The ticks of distance by which `'nearest'` moved the foot. */
  readonly moved?: number;
}

interface Candidate extends State {
  readonly away: number;
}

/** The foot position that an endpoint means in one sheet and medium. */
export function requestedFoot(endpoint: Endpoint, sheet: Sheet, medium: Medium, height: number): Point {
  if ('foot' in endpoint) return endpoint.foot;
  return anchorIn(sheet.geometry, sheet.fromMap(endpoint.mapId, endpoint.cell), medium, height);
}

/** The sheet's address that holds an endpoint, in bounds or not. */
export function requestedCell(endpoint: Endpoint, sheet: Sheet, medium: Medium, height: number): Position {
  if ('foot' in endpoint) return sheet.geometry.locate(probeOf(endpoint.foot, medium, height));
  return sheet.fromMap(endpoint.mapId, endpoint.cell);
}

/** The sheets on which an endpoint may lie. */
export function sheetsOf({ mapId }: Endpoint, { sheets, sheetOfMap }: Atlas): readonly Sheet[] {
  if (mapId === undefined) return sheets;
  const sheet = sheetOfMap.get(mapId);
  return sheet ? [sheet] : [];
}

/** Whether a state is in the map that an endpoint names, if it names one. */
export function isInMapOf({ mapId }: Endpoint, { layer, index }: State): boolean {
  return mapId === undefined || layer.sheet.addressAt(index).mapId === mapId;
}

/** Finds the states that an endpoint stands for: one address, in each of the wanted media that has room there. */
export class EndpointResolver {
  private readonly sheets: readonly Sheet[];
  private readonly height: number;

  constructor(
    private readonly space: StateSpace,
    private readonly role: 'start' | 'end',
    private readonly endpoint: Endpoint,
    private readonly media: readonly Medium[],
  ) {
    this.sheets = sheetsOf(endpoint, space.atlas);
    this.height = space.traveller.agent.height;
  }

  /** The terminals among the states that are `wanted`. Empty if there is none. */
  resolve(wanted: (state: State) => boolean = () => true): Terminal[] {
    const exact = this.exactTerminals().filter(wanted);
    const winner = exact[0] ?? (this.endpoint.resolution === 'nearest' ? this.nearest(wanted) : undefined);
    if (!winner) return [];
    const { index, away } = winner;
    return this.media.flatMap((medium): Terminal[] => {
      const layer = this.space.layerOf(winner.layer.sheet, medium);
      const same = exact.find((terminal) => terminal.layer === layer && terminal.index === index);
      if (same) return [{ ...same, moved: 0 }];
      return layer === winner.layer || layer.fits(index) ? [{ layer, index, moved: exact.length > 0 ? 0 : away }] : [];
    });
  }

  /** Those with room for the body at the very place, the nearest anchor first. */
  private exactTerminals(): (Terminal & Candidate)[] {
    const { space, endpoint, height } = this;
    const terminals: (Terminal & Candidate)[] = [];
    for (const sheet of this.sheets) {
      const { geometry } = sheet;
      for (const medium of this.media) {
        space.meter.spend(LOOKUPS, 1);
        const cell = requestedCell(endpoint, sheet, medium, height);
        if (!geometry.contains(cell)) continue;
        space.meter.spend(ENDPOINTS, 1);
        const layer = space.layerOf(sheet, medium);
        const index = geometry.indexOf(cell);
        if (!layer.fits(index) || !isInMapOf(endpoint, { layer, index })) continue;
        const anchor = layer.anchorAt(index);
        const foot = requestedFoot(endpoint, sheet, medium, height);
        const exact = medium === 'solid' ? { ...foot, z: anchor.z } : foot;
        const state = { layer, index, away: distanceTicks(anchor, foot) };
        if (distanceTicks(anchor, exact) === 0) terminals.push(state);
        else {
          const swept = layer.sweep(anchor, exact, (covered) => layer.hasRoom(covered));
          if (!swept) continue;
          // A body that fits in a cell need not lean into a step, so its route stops on the anchor.
          const isSlim = space.traveller.agent.radius <= geometry.innerRadius;
          const leans = this.role === 'end' && isSlim && swept.some((covered) => layer.termAt(covered) === WALL);
          terminals.push(leans ? { ...state, swept } : { ...state, exact, swept });
        }
      }
    }
    return terminals.sort(nearestFirst);
  }

  /** Looks in shells that double in size, so that a generous limit costs little when the answer is close. */
  private nearest(wanted: (state: State) => boolean): Candidate | undefined {
    const limit = this.endpoint.maxDistance ?? 0;
    let inner = -1;
    let outer = Math.min(limit, ...this.sheets.map(({ geometry }) => geometry.config.cellSize));
    while (inner < limit) {
      const candidates: Candidate[] = [];
      let sawAll = true;
      for (const sheet of this.sheets) {
        for (const medium of this.media) sawAll = this.collect(sheet, medium, inner, outer, candidates) && sawAll;
      }
      for (const candidate of candidates.sort(nearestFirst)) {
        if (!wanted(candidate) || !isInMapOf(this.endpoint, candidate)) continue;
        this.space.meter.spend(ENDPOINTS, 1);
        if (candidate.layer.fits(candidate.index) && this.isInSight(candidate)) return candidate;
      }
      inner = outer;
      outer = sawAll ? limit : Math.min(limit, 2 * outer);
    }
    return undefined;
  }

  /** Adds the open states whose anchors are in a shell, and says whether it looked at the whole sheet. */
  private collect(sheet: Sheet, medium: Medium, inner: number, outer: number, candidates: Candidate[]): boolean {
    const { geometry } = sheet;
    const { size, cellHeight } = geometry.config;
    const foot = requestedFoot(this.endpoint, sheet, medium, this.height);
    const middle = requestedCell(this.endpoint, sheet, medium, this.height);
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
    const layer = this.space.layerOf(sheet, medium);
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
    const { geometry, medium, sheet } = layer;
    const probe = probeOf(requestedFoot(this.endpoint, sheet, medium, this.height), medium, this.height);
    // Moved a little into its own cell, so that a foot on a floor does not also touch the storey below.
    const from = between(probe, geometry.centreOf(geometry.locate(probe)), 1 / 64);
    const to = geometry.centreOf(geometry.positionOf(index));
    let lastWall = -Infinity;
    let firstOpening = Infinity;
    return everySweptCell(geometry, { from, to, radius: 0, height: 0 }, (cell) => {
      this.space.meter.spend(TRACES, 1);
      const share = shareAlong(from, to, geometry.centreOf(cell));
      if (geometry.contains(cell) && sheet.slots.get(geometry.indexOf(cell)) > BLOCKED_SLOT) {
        firstOpening = Math.min(firstOpening, share);
      } else lastWall = Math.max(lastWall, share);
      return lastWall <= firstOpening;
    });
  }
}

function nearestFirst(a: Candidate, b: Candidate): number {
  return a.away - b.away || nodeOf(a) - nodeOf(b);
}
