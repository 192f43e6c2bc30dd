import { norm } from '../storage/geometry.js';
import type { Body } from './body.js';
import type { PointList } from './point-list.js';
import type { Sightline } from './sightline.js';

/** A corner slides until it is within this many cells of where the string would catch. */
const SLIDE_PRECISION = 1.6;
/** In cells: it stops sooner where a further try could not shorten the path by this much. */
const LEAST_SAVING = 0.15;
/** Two traces of the same ground may differ by this much. */
const COST_ROUNDING = 1e-5;

/** Straightens a body's `points` in place, past its keep-outs. Its ends stay, and no new segment is less safe or dearer than what it replaces. */
export function pullString(body: Body): void {
  const { points } = body;
  if (body.sight.grid.isWeighted) {
    dropCornersOnTerrain(points, body);
    return;
  }
  dropCorners(points, body);
  let slid = false;
  for (let corner = 1; corner < points.count - 1; corner++) {
    if (hugsWall(points, corner, body.sight)) continue;
    // Sliding towards each neighbour in turn ends where the two tangents to the obstacle meet.
    slid = slide(points, corner, 1, body) || slid;
    slid = slide(points, corner, -1, body) || slid;
  }
  if (slid) dropCorners(points, body);
}

function dropCorners(points: PointList, body: Body): void {
  const { sight, keepOuts } = body;
  let kept = 0;
  for (let corner = 1; corner < points.count - 1; corner++) {
    if (!sight.between(points, kept, corner + 1).isClear(keepOuts)) points.copy(corner, ++kept);
  }
  finish(points, kept);
}

/** A shortcut must cost no more than the way round, and enter no ground dearer than that way did. */
function dropCornersOnTerrain(points: PointList, body: Body): void {
  const { sight, keepOuts } = body;
  const { trace, grid } = sight;
  let kept = 0;
  let cost = 0;
  let peak = 0;
  for (let next = 1; next < points.count; next++) {
    trace.follow(grid, sight.between(points, next - 1, next).line);
    const legCost = trace.cost;
    const legPeak = trace.peak;
    peak = Math.max(peak, legPeak);
    if (next === 1) cost = legCost;
    else if (
      sight.between(points, kept, next).isClear(keepOuts) &&
      trace.cost <= cost + legCost + COST_ROUNDING &&
      trace.peak <= peak
    ) {
      cost = trace.cost;
    } else {
      points.copy(next - 1, ++kept);
      cost = legCost;
      peak = legPeak;
    }
  }
  finish(points, kept);
}

function finish(points: PointList, lastKept: number): void {
  if (points.count < 2) return;
  points.copy(points.count - 1, lastKept + 1);
  points.count = lastKept + 2;
}

/** Whether a corner has a wall beside it on the inside of its turn, and so is already as tight as a node can be. */
function hugsWall({ xs, ys }: PointList, corner: number, { grid }: Sightline): boolean {
  const x = xs[corner];
  const y = ys[corner];
  const before = Math.abs(xs[corner - 1] - x) + Math.abs(ys[corner - 1] - y);
  const after = Math.abs(xs[corner + 1] - x) + Math.abs(ys[corner + 1] - y);
  const inwardX = (xs[corner - 1] - x) * after + (xs[corner + 1] - x) * before;
  const inwardY = (ys[corner - 1] - y) * after + (ys[corner + 1] - y) * before;
  return grid.closed.get((x | 0) + (inwardX < 0 ? -1 : 1), (y | 0) + (inwardY < 0 ? -1 : 1)) === 1;
}

/** Moves a corner along its segment on one `side` for as long as its neighbour on the other side still sees it. */
function slide(points: PointList, corner: number, side: 1 | -1, body: Body): boolean {
  const { sight, keepOuts } = body;
  const { xs, ys } = points;
  const x = xs[corner];
  const y = ys[corner];
  const dx = xs[corner + side] - x;
  const dy = ys[corner + side] - y;
  const length = norm(dx, dy);
  const backX = x - xs[corner - side];
  const backY = y - ys[corner - side];
  // The most that sliding the whole way could save, which is little where the path barely turns.
  const saving = length - (dx * backX + dy * backY) / norm(backX, backY);
  let share = 0;
  for (let step = 0.5; 2 * step * length > SLIDE_PRECISION && step * saving > LEAST_SAVING; step /= 2) {
    xs[corner] = x + dx * (share + step);
    ys[corner] = y + dy * (share + step);
    const seen = side > 0 ? sight.between(points, corner - 1, corner) : sight.between(points, corner, corner + 1);
    if (seen.isClear(keepOuts)) share += step;
  }
  xs[corner] = x + dx * share;
  ys[corner] = y + dy * share;
  return share > 0;
}
