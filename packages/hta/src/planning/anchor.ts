import type { Point } from '@navgym/grid';
import { EDGE_SHIFT } from '../map/terrain-trace.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import type { KeepOuts } from '../threats/keep-outs.js';
import type { Sightline } from './sightline.js';

/** Column and row offsets to try, for a point that lies towards (+, +) of its nearest node; nearest first. */
const NEAR_COLS = /* @__PURE__ */ Int8Array.of(0, 1, 0, 1, -1, 0, -1, 1, -1, 2, 0, 2, 1, 2, -1, 2);
const NEAR_ROWS = /* @__PURE__ */ Int8Array.of(0, 0, 1, 1, 0, -1, 1, -1, -1, 0, 2, 1, 2, -1, 2, 2);

/** A nearby node that a body at `point` can walk straight to, or -1. With `arriving`, one that it can come from. */
export function anchorOf(point: Point, sight: Sightline, arriving: boolean, keepOuts: KeepOuts | null = null): number {
  const { grid } = sight;
  const { layout } = grid;
  const col = layout.nearestCol(point.x + 0.5 - grid.centre);
  const row = layout.nearestRow(point.y + 0.5 - grid.centre);
  const colSign = point.x < col + grid.centre ? -1 : 1;
  const rowSign = point.y < row + grid.centre ? -1 : 1;
  // The nearest node of an even-sized body may be in the next cell, and so down a ledge.
  const ownCellFirst = grid.terrain.ledges.size > 0 && grid.centre === 0;
  for (let i = 0; i < NEAR_COLS.length; i++) {
    const nearCol = ownCellFirst ? Math.floor(point.x + EDGE_SHIFT) + NEAR_COLS[i] : col + colSign * NEAR_COLS[i];
    const nearRow = ownCellFirst ? Math.floor(point.y + EDGE_SHIFT) + NEAR_ROWS[i] : row + rowSign * NEAR_ROWS[i];
    if (!grid.isOpen(nearCol, nearRow)) continue;
    const node = layout.node(nearCol, nearRow);
    if ((arriving ? sight.fromNode(node).to(point) : sight.from(point).toNode(node)).isClear(keepOuts)) return node;
  }
  return -1;
}

/** In cells: the farthest from a node that its share of the free space reaches. */
const APPROACH_REACH = 2;
const APPROACH_HALVINGS = 10;
/** A point stops this share of the way short of a wall's very edge, which could round into the wall in world units. */
const POINT_SET_BACK = 1e-7;

/** Writes into `nearest` the legal point nearest to `wanted` that can be walked to straight from `node`. */
export function approach(
  node: number,
  wanted: Point,
  sight: Sightline,
  nearest: Point,
  keepOuts: KeepOuts | null = null,
): void {
  let x = sight.grid.x(node);
  let y = sight.grid.y(node);
  // Straight at it, then along each axis, which slides down the face of whatever was in the way.
  for (let pass = 0; pass < 3; pass++) {
    const dx = pass === 2 ? 0 : wanted.x - x;
    const dy = pass === 1 ? 0 : wanted.y - y;
    const length = norm(dx, dy);
    if (length < NEGLIGIBLE) continue;
    const whole = Math.min(1, APPROACH_REACH / length);
    let share = 0;
    for (let halvings = 0, step = whole; halvings <= APPROACH_HALVINGS && share < whole; halvings++, step /= 2) {
      nearest.x = x + dx * (share + step);
      nearest.y = y + dy * (share + step);
      if (sight.fromNode(node).to(nearest).isClear(keepOuts) && !keepOuts?.contains(nearest)) share += step;
    }
    x += dx * share;
    y += dy * share;
  }
  const isThere = norm(wanted.x - x, wanted.y - y) < NEGLIGIBLE;
  const setBack = sight.line.radius === 0 ? POINT_SET_BACK : 0;
  nearest.x = isThere ? wanted.x : x + (sight.grid.x(node) - x) * setBack;
  nearest.y = isThere ? wanted.y : y + (sight.grid.y(node) - y) * setBack;
}
