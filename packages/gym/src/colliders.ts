import type { Collider, Scene, ScenePoint } from '@navgym/scene-contract';

/** A collider where it stands. The world takes it as a shape. */
export type PlacedCollider = Collider & ScenePoint;

/** The colliders of every entity that is neither an agent nor an actor. */
export function stillColliders({ entities }: Scene): PlacedCollider[] {
  return entities.flatMap(({ category, collider, x, y }) =>
    collider && category !== 'agent' && category !== 'actor' ? [{ ...collider, x, y }] : [],
  );
}
