import { invalidArgument, type Point, requireNonNegative, requirePoint } from '@navgym/grid';
import { BLOCK_SIZE } from '../map/layout.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { Ground } from '../planning/ground.js';
import { norm } from '../storage/geometry.js';
import { type BodyOptions, legalStart, queryBody } from './query-body.js';

/** Which legal point to find. */
export interface LegalPointOptions extends BodyOptions {
  /** Only points that can be reached from here count. By default, all do. */
  reachableFrom?: Point;
}

/** Where to draw a random point from. */
export interface RandomPointOptions extends BodyOptions {
  /** The farthest that it may be from the start, as the crow flies, in world units. By default, any distance. */
  within?: number;
}

export function nearestLegalPoint(world: Ground, point: Point, options: LegalPointOptions): Point | null {
  const { reachableFrom } = options;
  requirePoint('point', point);
  if (reachableFrom !== undefined) requirePoint('reachableFrom', reachableFrom);
  const body = queryBody(world, reachableFrom ?? point, options);
  const { sight, view } = body;
  const wanted = world.map.layout.toCells(point);
  const start = reachableFrom === undefined ? -1 : legalStart(body, world.searches);
  const anchor = anchorOf(wanted, sight, true);
  if (start < 0 ? sight.fits(wanted) : anchor >= 0 && view.reach.connects(start, anchor))
    return { x: point.x, y: point.y };
  const node = world.searches.nearest.find(view, wanted, start, null);
  if (node < 0) return null;
  const legal = { ...wanted };
  approach(node, wanted, sight, legal);
  return world.map.layout.toWorld(legal.x, legal.y);
}

/** Blind draws before it falls back to counting the candidates, which is slower but cannot miss. */
const BLIND_DRAWS = 64;

export function randomReachablePoint(
  world: Ground,
  from: Point,
  random: () => number,
  options: RandomPointOptions,
): Point | null {
  const { layout } = world.map;
  requirePoint('from', from);
  if (typeof random !== 'function') throw invalidArgument('random', 'a function', random);
  if (options.within !== undefined) requireNonNegative('within', options.within);
  const body = queryBody(world, from, options);
  const { grid, reach } = body.view;
  const start = legalStart(body, world.searches);
  if (start < 0) return null;
  const { x, y } = body;
  const within = (options.within ?? Infinity) / layout.cellSize;
  const [left, right] = [layout.nearestCol(x - within), layout.nearestCol(x + within)];
  const [top, bottom] = [layout.nearestRow(y - within), layout.nearestRow(y + within)];
  const below = (count: number): number => {
    const share = random();
    if (!(share >= 0 && share < 1)) throw invalidArgument('random()', 'from 0 up to 1', share);
    return Math.floor(share * count);
  };
  const qualifies = (col: number, row: number): boolean =>
    grid.isOpen(col, row) &&
    norm(col + grid.centre - x, row + grid.centre - y) <= within &&
    reach.connects(start, layout.node(col, row));

  for (let draw = 0; draw < BLIND_DRAWS; draw++) {
    const col = left + below(right - left + 1);
    const row = top + below(bottom - top + 1);
    if (qualifies(col, row)) return layout.toWorld(col + grid.centre, row + grid.centre);
  }
  const candidates: number[] = [];
  for (let firstRow = top & -BLOCK_SIZE; firstRow <= bottom; firstRow += BLOCK_SIZE) {
    for (let firstCol = left & -BLOCK_SIZE; firstCol <= right; firstCol += BLOCK_SIZE) {
      if (!reach.entersBlock(start, layout.blockAt(firstCol, firstRow))) continue;
      for (let place = 0; place < BLOCK_SIZE * BLOCK_SIZE; place++) {
        const [col, row] = [firstCol + (place & 7), firstRow + (place >> 3)];
        if (qualifies(col, row)) candidates.push(layout.node(col, row));
      }
    }
  }
  if (candidates.length === 0) return null;
  const node = candidates[below(candidates.length)];
  return layout.toWorld(grid.x(node), grid.y(node));
}
