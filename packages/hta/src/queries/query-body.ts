import { type Point, requireNonNegative } from '@navgym/grid';
import type { CostProfile } from '../map/terrain.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { Toolkit } from '../planning/toolkit.js';
import type { WorldState } from '../world-state.js';

/** The body that a query is about. */
export interface BodyOptions {
  /** In world units. Default 0, a point. The first query for each size builds that size's view of the map. */
  radius?: number;
  /** What it pays on each kind of terrain. By default, the cells' own costs. */
  costs?: CostProfile;
}

/** Points the world's toolkit at a body standing on `at`, in world units. */
export function focusQuery({ map, toolkit }: WorldState, at: Point, { radius = 0, costs }: BodyOptions): Toolkit {
  requireNonNegative('radius', radius);
  const { body } = toolkit;
  const { layout } = map;
  body.x = layout.cellX(at.x);
  body.y = layout.cellY(at.y);
  body.radius = radius / layout.cellSize;
  body.holder = -1;
  toolkit.begin(map.view(body.radius, map.terrain.own(costs)));
  toolkit.work = 0;
  return toolkit;
}

/** The node that the focused body starts from, or -1. A body that cannot start where it is, is moved to where it can. */
export function legalStart({ body, sight, nearest, view }: Toolkit): number {
  const anchor = anchorOf(body, sight, false);
  if (anchor >= 0) return anchor;
  const node = nearest.find(view, body, -1, null);
  if (node >= 0) approach(node, { x: body.x, y: body.y }, sight, body);
  return node;
}
