import { ColumnSet } from '../storage/columns.js';

/** A longer corridor is cut, and planned again when it runs out. */
export const CORRIDOR_ROOM = 96;

/** Where each agent will really go, by which corridor, and when to think again. Lengths are in cells. */
export class Routes extends ColumnSet {
  targetX = this.column('targetX', Float64Array);
  targetY = this.column('targetY', Float64Array);
  outcome = this.column('outcome', Uint8Array);
  /** 1 if threats had a say in the outcome. */
  isThreatBound = this.column('isThreatBound', Uint8Array);
  /** How near the goal the last plan that fell short of it could get. */
  shortfall = this.column('shortfall', Float64Array);
  /** One more than the node that its last route began at, or 0. */
  lastStart = this.column('lastStart', Int32Array);
  /** 1 while the field, and not a search, supplies its corridor. */
  isOnField = this.column('isOnField', Uint8Array);
  /** While its group's route supplies its paths: the point of that which it aims for. Otherwise 0. */
  groupLeg = this.column('groupLeg', Int32Array);

  corridors = this.column('corridors', Int32Array, { width: CORRIDOR_ROOM });
  corridorLength = this.column('corridorLength', Uint8Array);
  isCorridorWhole = this.column('isCorridorWhole', Uint8Array);
  /** 1 if the corridor is long enough, for the distance covered, that an edit could well shorten it. */
  isRoundabout = this.column('isRoundabout', Uint8Array);
  /** 1 if threats may have made the route longer, so that it is worth planning again when one leaves. */
  isDetoured = this.column('isDetoured', Uint8Array);
  /** The corridor entry that the local path leads to, and the first that may still be near. */
  aim = this.column('aim', Uint8Array);
  behind = this.column('behind', Uint8Array);
  /** The corridor is known to get past standing threats up to this entry. */
  scouted = this.column('scouted', Uint8Array);

  /** Refinements that moving threats have made fail, in a row. */
  failures = this.column('failures', Uint8Array);
  /** 1 if it has asked for a route only in the hope of a better one. */
  isProbing = this.column('isProbing', Uint8Array);
  routeVersion = this.column('routeVersion', Float64Array);
  routeThreatVersion = this.column('routeThreatVersion', Float64Array);
  /** Times on the world's clock. */
  reviewAt = this.column('reviewAt', Float64Array);
  reprobeAt = this.column('reprobeAt', Float64Array);
  committedUntil = this.column('committedUntil', Float64Array);
  replanAt = this.column('replanAt', Float64Array);

  /** Whether the corridor can be walked on from an entry. */
  goesOn(id: number, entry: number): boolean {
    return entry + 1 < this.corridorLength[id] && this.corridors[id * CORRIDOR_ROOM + entry + 1] >= 0;
  }
}
