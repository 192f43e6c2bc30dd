import { anchorOf } from '../planning/anchor.js';
import type { Body } from '../planning/body.js';

/** In cells: how far from a point its anchor can be. */
export const ANCHOR_REACH = 3;

/** The node that a body plans from, preferring one that no threat stands before; -1 if it is in a pocket. */
export function anchorAmongThreats(body: Body): number {
  const { sight, keepOuts } = body;
  keepOuts.gatherAround(body, ANCHOR_REACH);
  const node = anchorOf(body, sight, false, keepOuts);
  return node >= 0 || keepOuts.count === 0 ? node : anchorOf(body, sight, false);
}
