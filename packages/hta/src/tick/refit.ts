import { ON_GOAL, RESTING, WALKING } from '../agents/modes.js';
import { ROUTE } from '../routing/plan-queue.js';
import type { SteeringContext } from '../steering/context.js';

/** Brings an agent's plan into line with a body that has changed. It keeps its order, and its status. */
export function refit(context: SteeringContext, id: number): void {
  const { agents, routes, modes, paths, steps } = context;
  const before = agents.views[id];
  context.attachView(id);
  agents.isUnchecked[id] = paths.hasStrayed[id] = 1;
  agents.placings++;
  steps.forgetThreats(id);
  if (agents.heldDisc[id]) context.threats.table.delete(agents.heldDisc[id] - 1);
  agents.heldDisc[id] = 0;
  if (agents.views[id] === before) return;
  // Its corridor is made of the nodes of another view.
  context.dropRoute(id);
  routes.lastStart[id] = 0;
  const mode = modes.mode[id];
  if (mode === WALKING || (mode === RESTING && routes.outcome[id] !== ON_GOAL)) context.queue.request(id, ROUTE);
}
