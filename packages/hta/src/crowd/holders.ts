import { DRIVEN, IDLE, RESTING } from '../agents/modes.js';
import type { CrowdContext } from './context.js';

/** Keeps a disc on an agent for as long as it stands and will not be pushed, so that routes go round it. */
export function markHeldGround({ agents, modes, threats, world }: CrowdContext, id: number): void {
  const { table } = threats;
  const disc = agents.heldDisc[id] - 1;
  const isStanding =
    modes.mode[id] === DRIVEN ? modes.status[id] === IDLE : agents.holdsGround[id] === 1 && modes.mode[id] === RESTING;
  const holds = world.settings.avoidance && (isStanding || agents.speed[id] === 0);
  if (disc >= 0 && (!holds || table.x[disc] !== agents.x[id] || table.y[disc] !== agents.y[id])) {
    table.delete(disc);
    agents.heldDisc[id] = 0;
  } else if (disc < 0 && holds) {
    agents.heldDisc[id] = 1 + table.create(++world.lastSerial, agents.x[id], agents.y[id], agents.radius[id], id + 1);
  }
}
