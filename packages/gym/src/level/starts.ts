import type { Entity, Scene } from '@navgym/scene-contract';
import { isImported } from '../scale.js';

const PLAYER_NAME = /^(player|hero)[ _-]?(1|start|spawn|spawn[ _-]?point)?$/i;

/** Where a scene's own agents stand. An editor's map that has none may still have a player. */
export function startsOf(scene: Scene): Entity[] {
  const agents = scene.entities.filter(({ category }) => category === 'agent');
  if (agents.length > 0 || !isImported(scene)) return agents;
  return scene.entities
    .filter(({ category, label }) => PLAYER_NAME.test(category) || PLAYER_NAME.test(label))
    .slice(0, 1);
}
