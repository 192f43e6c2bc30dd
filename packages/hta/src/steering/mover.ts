import { ON_GOAL, WALKING } from '../agents/modes.js';
import { ENDS_AT_TARGET } from '../routing/paths.js';
import { REFINE, ROUTE } from '../routing/plan-queue.js';
import { norm } from '../storage/geometry.js';
import { type SteeringContext, SteeringPhase } from './context.js';
import type { Gate } from './gate.js';

/** Takes the steps that the gate admits, and deals with what they lead to. */
export class Mover extends SteeringPhase {
  constructor(
    context: SteeringContext,
    private readonly gate: Gate,
  ) {
    super(context);
  }

  move(id: number): void {
    const { agents, steps, paths, gate, context, modes } = this;
    const dx = steps.nextX[id] - agents.x[id];
    const dy = steps.nextY[id] - agents.y[id];
    const hadPath = paths.has(id);
    agents.velocities[2 * id] = agents.velocities[2 * id + 1] = 0;
    if (dx !== 0 || dy !== 0) {
      gate.step.bx = steps.nextX[id];
      gate.step.by = steps.nextY[id];
      if (!gate.admits(id)) {
        paths.hasStrayed[id] = 1;
        context.retry(id, REFINE);
        return;
      }
      const length = norm(dx, dy);
      const toVelocity = context.map.layout.cellSize / context.clock.dt;
      agents.velocities[2 * id] = dx * toVelocity;
      agents.velocities[2 * id + 1] = dy * toVelocity;
      agents.headings[2 * id] = dx / length;
      agents.headings[2 * id + 1] = dy / length;
      steps.threatGap[id] -= length;
      modes.setOff(id);
      this.place(id);
    }
    paths.at[id] = steps.nextPathAt[id];
    if (this.goals.range[id] > 0 && this.hasComeInRange(id)) {
      context.restHere(id);
      modes.arrive(id, ON_GOAL);
    } else if (hadPath && !paths.has(id) && paths.end[id] === ENDS_AT_TARGET) this.reachTarget(id);
  }

  /** Puts an agent at the end of its step. */
  place(id: number): void {
    const { agents, goals, steps } = this;
    const { origin, cellSize } = this.context.map.layout;
    const x = steps.nextX[id];
    const y = steps.nextY[id];
    agents.x[id] = x;
    agents.y[id] = y;
    // Converting back could miss the host's own numbers by a bit.
    const isOnGoal = x === goals.goalX[id] && y === goals.goalY[id] && goals.isAsGiven(id);
    agents.positions[2 * id] = isOnGoal ? goals.givenGoals[2 * id] : origin.x + x * cellSize;
    agents.positions[2 * id + 1] = isOnGoal ? goals.givenGoals[2 * id + 1] : origin.y + y * cellSize;
  }

  private hasComeInRange(id: number): boolean {
    const { agents, goals } = this;
    if (this.modes.mode[id] !== WALKING || this.steps.isFleeing[id]) return false;
    return norm(goals.goalX[id] - agents.x[id], goals.goalY[id] - agents.y[id]) <= goals.range[id];
  }

  private reachTarget(id: number): void {
    const { routes } = this;
    routes.corridorLength[id] = 0;
    if (this.goals.goalDrift[id] > 0) this.context.queue.request(id, ROUTE);
    else this.modes.arrive(id, routes.outcome[id]);
  }
}
