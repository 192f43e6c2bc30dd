import type { Point } from '@navgym/grid';
import { WALKING } from '../agents/modes.js';
import type { CrowdContext } from '../crowd/context.js';
import type { CostProfile } from '../map/terrain.js';
import { ROUTE } from '../routing/plan-queue.js';
import { norm } from '../storage/geometry.js';
import { refit } from './refit.js';

/** What the host can say about a body, in world units. */
export interface Traits {
  radius: number;
  /** Checked to be of the same world. */
  costs: CostProfile | undefined;
  speed: number;
  holdGround: boolean;
  acceleration: number;
  turnRate: number;
  forwardOnly: boolean;
  /** A unit vector. */
  facing: Point;
  wallMargin: number;
  category: number;
  avoids: number;
  priority: number;
  flying: boolean;
  tag: number;
}

type Setters = { [Name in keyof Traits]: (context: CrowdContext, id: number, value: Traits[Name]) => void };

/** Each stores a value that has been checked. */
const SETTERS: Setters = {
  radius({ agents, map }, id, radius) {
    agents.givenBodies[2 * id] = radius;
    agents.radius[id] = radius / map.layout.cellSize;
  },
  costs({ agents }, id, profile) {
    agents.profile[id] = profile === undefined ? 0 : profile.id + 1;
  },
  speed({ agents, map, steps }, id, speed) {
    agents.givenBodies[2 * id + 1] = speed;
    agents.speed[id] = speed / map.layout.cellSize;
    // No step is ever longer than the speed allows, even while it brakes.
    const share = Math.min(1, agents.speed[id] / (norm(steps.momentumX[id], steps.momentumY[id]) || 1));
    steps.momentumX[id] *= share;
    steps.momentumY[id] *= share;
  },
  holdGround({ agents }, id, holds) {
    agents.holdsGround[id] = +holds;
  },
  acceleration(context, id, acceleration) {
    const { agents, map } = context;
    agents.givenAcceleration[id] = acceleration;
    agents.acceleration[id] = acceleration / map.layout.cellSize;
    noteLimits(context, id);
  },
  turnRate(context, id, turnRate) {
    context.agents.turnRate[id] = turnRate;
    noteLimits(context, id);
  },
  forwardOnly(context, id, isForwardOnly) {
    context.agents.isForwardOnly[id] = +isForwardOnly;
    noteLimits(context, id);
  },
  facing({ agents }, id, { x, y }) {
    agents.facings[2 * id] = x;
    agents.facings[2 * id + 1] = y;
  },
  wallMargin({ agents, map }, id, margin) {
    agents.givenWallMargin[id] = margin;
    agents.wallMargin[id] = margin / map.layout.cellSize;
  },
  category({ agents }, id, bits) {
    agents.category[id] = bits;
  },
  avoids({ agents }, id, bits) {
    agents.avoids[id] = bits;
  },
  priority({ agents }, id, priority) {
    agents.priority[id] = priority;
  },
  flying({ agents }, id, isFlying) {
    agents.isFlying[id] = +isFlying;
  },
  tag({ agents }, id, tag) {
    agents.tag[id] = tag;
  },
};

/** The traits that decide which map a body sees, and which threats. */
const SHAPING: ReadonlySet<keyof Traits> = /* @__PURE__ */ new Set([
  'radius',
  'costs',
  'flying',
  'category',
  'avoids',
] as const);

/** For an agent that has no plan yet. */
export function storeTrait<Name extends keyof Traits>(
  context: CrowdContext,
  id: number,
  name: Name,
  value: Traits[Name],
): void {
  SETTERS[name](context, id, value);
}

export function changeTrait<Name extends keyof Traits>(
  context: CrowdContext,
  id: number,
  name: Name,
  value: Traits[Name],
): void {
  storeTrait(context, id, name, value);
  if (!SHAPING.has(name)) return;
  refit(context, id);
  // Other threats may bar its way now, or none.
  const hasPlanned = context.modes.mode[id] === WALKING || context.routes.isThreatBound[id] === 1;
  if (name !== 'radius' && hasPlanned) context.queue.request(id, ROUTE);
}

/** A body that gains limits on its way keeps the velocity that it has. */
function noteLimits({ agents, steps, map }: CrowdContext, id: number): void {
  const { velocities } = agents;
  const hasLimits = +(agents.acceleration[id] < Infinity || agents.turnRate[id] < Infinity) | agents.isForwardOnly[id];
  if (hasLimits === agents.hasLimits[id]) return;
  const speed = Math.max(norm(velocities[2 * id], velocities[2 * id + 1]), agents.givenBodies[2 * id + 1]);
  const toCells = agents.speed[id] / (speed || map.layout.cellSize);
  agents.hasLimits[id] = hasLimits;
  steps.momentumX[id] = hasLimits ? velocities[2 * id] * toCells : 0;
  steps.momentumY[id] = hasLimits ? velocities[2 * id + 1] * toCells : 0;
}
