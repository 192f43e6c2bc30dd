import { type Point, requireNonNegative, requirePoint } from '@navgym/grid';
import type { CostProfile } from '../map/terrain.js';
import type { Simulation } from '../tick/simulation.js';

/**
 * - `idle`: it has no order.
 * - `moving`: it is on its way, or waiting for its plan.
 * - `arrived`: it has reached its goal, or the nearest legal point to a goal that cannot be stood on.
 * - `blocked`: it is as near as it can get to a goal that it cannot reach, and will move on when a way opens.
 *
 * In every status it steps away from threats and then comes back. Its status changes only if it cannot come back.
 */
export type NavigatorStatus = 'idle' | 'moving' | 'arrived' | 'blocked';

/** Where a navigator starts, and its body. */
export interface NavigatorOptions extends Point {
  /** In world units. Default 0.75. It passes every straight door wider than itself. */
  radius?: number;
  /** In world units a second. Default 3. */
  speed?: number;
  /** With avoidance on, whether others must go round it instead of pushing it aside. Default false. */
  holdGround?: boolean;
  /** What it pays on each kind of terrain. By default, the cells' own costs. */
  costs?: CostProfile;
}

/** How near is near enough. */
export interface GoalOptions {
  /** It arrives as soon as its centre is within this many world units of the goal. Default 0. */
  range?: number;
}

/** Checks the options, and adds an idle agent. */
export function spawn({ context, orders }: Simulation, options: NavigatorOptions): number {
  requirePoint('options', options);
  const { radius = 0.75, speed = 3, holdGround = false } = options;
  requireNonNegative('radius', radius);
  requireNonNegative('speed', speed);
  const id = orders.spawn(options, radius, context.map.terrain.own(options.costs));
  orders.setSpeed(id, speed);
  context.agents.holdsGround[id] = holdGround ? 1 : 0;
  return id;
}
