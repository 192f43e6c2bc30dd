import type { Collider, Scene, ScenePoint } from '@navgym/scene-contract';
import { isImported } from './scale.js';

/** A collider where it stands. The world takes it as a shape. */
export type PlacedCollider = Collider & ScenePoint;

/**
 * The colliders that stand in the agents' way. An editor's objects are mostly doors, triggers and regions, and those
 * that are walls are in the grid already, so on an imported map only resources count.
 */
export function stillColliders(scene: Scene): PlacedCollider[] {
  const isSolid = (category: string): boolean =>
    isImported(scene) ? category === 'resource' : category !== 'agent' && category !== 'actor';
  return scene.entities.flatMap(({ category, collider, x, y }) =>
    collider && isSolid(category) ? [{ ...collider, x, y }] : [],
  );
}
