import type { Entity } from '@navgym/scene-contract';

/** An actor's largest `awareness` range in world units, or 0 when it has none and so is no threat. */
export function threatRadiusOf(actor: Entity): number {
  return actor.ranges.reduce((most, { role, radius }) => (role === 'awareness' ? Math.max(most, radius) : most), 0);
}
