import { invalidArgument, type Point } from '@navgym/grid';
import type { AgentContext } from '../agents/context.js';
import { A_BODY, A_SHAPE, AN_OBSTACLE } from '../agents/goals.js';
import type { Obstacle, ObstacleRecord } from '../map/obstacle.js';
import { checkedShape, type Shape } from '../map/shapes.js';
import type { Quarry } from '../tick/orders.js';

interface BodyHandle extends Point {
  id: number;
  serial: number;
  context: AgentContext;
}

/** Checks what the agent `id` has been told to approach. */
export function quarryOf(context: AgentContext, id: number, target: BodyHandle | Obstacle | Shape): Quarry {
  if (typeof target === 'object' && target !== null) {
    if ('kind' in target) return { kind: A_SHAPE, serial: 0, body: -1, place: checkedShape('target', target) };
    if ('context' in target && target.context === context && target.id !== id)
      return { kind: A_BODY, serial: target.serial, body: target.id, place: { x: target.x, y: target.y } };
    if ('shape' in target && context.world.obstacles.has(target as ObstacleRecord))
      return { kind: AN_OBSTACLE, serial: target.id, body: -1, place: target.shape };
  }
  throw invalidArgument('target', 'another Navigator or an Obstacle of the same world, or a Shape', target);
}
