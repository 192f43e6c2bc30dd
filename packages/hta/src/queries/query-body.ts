import { type Point, requireNonNegative } from '@navgym/grid';
import { ALL_CATEGORIES, barredBits, checkedBits } from '../map/categories.js';
import type { CostProfile } from '../map/terrain.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { Body } from '../planning/body.js';
import type { Ground, Searches } from '../planning/ground.js';

/** The body that a query is about. */
export interface BodyOptions {
  /** In world units. Default 0, a point. The first query for each size builds that size's view of the map. */
  radius?: number;
  /** What it pays on each kind of terrain. By default, the cells' own costs. */
  costs?: CostProfile;
  /** Bits, for a link's `allows` and a threat's `affects`. Default all, which every link admits and every threat affects. */
  category?: number;
}

/** The body that queries plan for, standing on `at`, which is in world units. */
export function queryBody(
  ground: Ground,
  at: Point,
  { radius = 0, costs, category = ALL_CATEGORIES }: BodyOptions,
): Body {
  requireNonNegative('radius', radius);
  const { queryBody: body, map } = ground;
  const { layout } = map;
  body.x = layout.cellX(at.x);
  body.y = layout.cellY(at.y);
  body.radius = radius / layout.cellSize;
  body.holder = -1;
  body.quarry = 0;
  body.category = checkedBits('category', category) | 0;
  body.avoids = ~0;
  ground.searches.work = 0;
  return body.enter(ground.views.of(body.radius, map.terrain.own(costs), barredBits(map.links, category)));
}

/** The node that a body starts from, or -1. A body that cannot start where it is, is moved to where it can. */
export function legalStart(body: Body, { nearest }: Searches): number {
  const anchor = anchorOf(body, body.sight, false);
  if (anchor >= 0) return anchor;
  const node = nearest.find(body.view, body, -1, null);
  if (node >= 0) approach(node, { x: body.x, y: body.y }, body.sight, body);
  return node;
}
