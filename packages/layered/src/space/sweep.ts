import type { Position } from '@navgym/lattice';
import type { Geometry } from './geometry.js';
import { between, distanceToSegment, type Point } from './point.js';

/** An upright cylinder whose centre moves in a straight line. */
export interface Sweep {
  readonly from: Point;
  readonly to: Point;
  readonly radius: number;
  readonly height: number;
}

/**
 * In cells. A body is shrunk by this, so that one which only touches a cell does not cover it, but never below this,
 * so that a point which crosses an edge or a corner covers every cell there.
 */
const SKIN = 1 / 16_384;
const CENTRE: Point = { x: 0, y: 0, z: 0 };

/** Positive where `point` is to the left of the line from `a` to `b`. */
function turn(a: Point, b: Point, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** Whether the flat segment from `a` to `b` comes nearer than `radius` to a cell centred on the origin. */
function nearsOutline(geometry: Geometry, a: Point, b: Point, radius: number): boolean {
  const toCentre = distanceToSegment(CENTRE, a, b);
  if (toCentre >= geometry.outerRadius + radius) return false;
  if (toCentre < geometry.innerRadius + radius) return true;
  const { outline } = geometry;
  let inside = true;
  for (let at = 0; at < outline.length; at++) {
    const corner = outline[at];
    const next = outline[(at + 1) % outline.length];
    if (distanceToSegment(corner, a, b) < radius) return true;
    if (distanceToSegment(a, corner, next) < radius || distanceToSegment(b, corner, next) < radius) return true;
    const sideOfA = turn(corner, next, a);
    if (sideOfA * turn(corner, next, b) < 0 && turn(a, b, corner) * turn(a, b, next) < 0) return true;
    if (sideOfA < 0) inside = false;
  }
  return inside;
}

function covers(geometry: Geometry, { from, to, radius, height }: Sweep, cell: Position): boolean {
  const { cellHeight } = geometry.config;
  const centre = geometry.centreOf(cell);
  const reachZ = cellHeight / 2 + Math.max(height / 2 - SKIN * cellHeight, SKIN * cellHeight);
  const rise = to.z - from.z;
  const above = centre.z - from.z;
  // The part of the move during which the body is level with some of the cell.
  let enter = 0;
  let leave = 1;
  if (rise !== 0) {
    const lower = (above - reachZ) / rise;
    const upper = (above + reachZ) / rise;
    enter = Math.max(0, Math.min(lower, upper));
    leave = Math.min(1, Math.max(lower, upper));
  }
  if (rise === 0 ? Math.abs(above) >= reachZ : enter >= leave) return false;
  const a = { x: from.x - centre.x, y: from.y - centre.y, z: 0 };
  const b = { x: to.x - centre.x, y: to.y - centre.y, z: 0 };
  const skin = SKIN * geometry.innerRadius;
  return nearsOutline(geometry, between(a, b, enter), between(a, b, leave), Math.max(radius - skin, skin));
}

/**
 * Whether `accepts` holds for every cell that the swept body overlaps, in bounds or not. It stops at the first refusal.
 * Each cell but the first shares a face with an earlier one, so a refusal at the border keeps the rest from being read.
 */
export function everySweptCell(geometry: Geometry, sweep: Sweep, accepts: (cell: Position) => boolean): boolean {
  const first = geometry.locate(sweep.from);
  const spanX = 2 * Math.ceil((Math.abs(sweep.to.x - sweep.from.x) + sweep.radius) / geometry.pitchX) + 9;
  const spanY = 2 * Math.ceil((Math.abs(sweep.to.y - sweep.from.y) + sweep.radius) / geometry.pitchY) + 9;
  const seen = new Set([0]);
  const queue = [first];
  for (const cell of queue) {
    if (!accepts(cell)) return false;
    for (const contact of geometry.contactsOf(cell)) {
      const key = contact.x - first.x + spanX * (contact.y - first.y + spanY * (contact.z - first.z));
      if (seen.has(key)) continue;
      seen.add(key);
      if (covers(geometry, sweep, contact)) queue.push(contact);
    }
  }
  return true;
}
