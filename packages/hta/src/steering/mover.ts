import { IDLE, LEAVING_WALL, ON_GOAL, RESTING, WALKING } from '../agents/modes.js';
import { ENDS_AT_TARGET } from '../routing/paths.js';
import { REFINE, ROUTE } from '../routing/plan-queue.js';
import { NEGLIGIBLE, norm, scratchPoint } from '../storage/geometry.js';
import { type SteeringContext, SteeringPhase } from './context.js';
import type { Gate } from './gate.js';
import { Turn } from './turn.js';

/** In radians a second: how fast a body that is being moved off its path at full speed turns to face that way. */
const JOSTLED_TURN_RATE = 8;

/** Takes the steps that the gate admits, and deals with what they lead to. */
export class Mover extends SteeringPhase {
  private readonly turn = new Turn();
  private readonly here = scratchPoint();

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
    const hasLimits = agents.hasLimits[id] === 1;
    const isCoasting = hasLimits && modes.mode[id] === RESTING && !steps.isFleeing[id] && steps.hasMomentum(id);
    agents.velocities[2 * id] = agents.velocities[2 * id + 1] = 0;
    if (hasLimits && context.clock.dt > 0) steps.momentumX[id] = steps.momentumY[id] = 0;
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
      if (hasLimits || paths.hasStrayed[id]) this.swing(id);
      else {
        agents.facings[2 * id] = dx / length;
        agents.facings[2 * id + 1] = dy / length;
      }
      if (hasLimits && modes.mode[id] !== LEAVING_WALL) {
        steps.momentumX[id] = dx / context.clock.dt;
        steps.momentumY[id] = dy / context.clock.dt;
      }
      this.place(id);
      // One that was told to stop rests wherever it manages to.
      if (!isCoasting) modes.setOff(id);
      else if (modes.status[id] === IDLE) context.settleHere(id);
      else context.restHere(id, this.routes.outcome[id]);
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

  /** Turns a body towards its step. The turn is as gradual as the step is short, so jostling does not make it flicker. */
  private swing(id: number): void {
    const { agents, turn } = this;
    const { facings, headings, velocities } = agents;
    if (agents.isForwardOnly[id] && this.modes.mode[id] !== LEAVING_WALL) return;
    const share = norm(velocities[2 * id], velocities[2 * id + 1]) / agents.givenBodies[2 * id + 1];
    let rate = agents.turnRate[id];
    if (this.paths.hasStrayed[id]) rate = Math.min(rate, JOSTLED_TURN_RATE * share);
    turn.x = facings[2 * id];
    turn.y = facings[2 * id + 1];
    turn.towardsX = headings[2 * id];
    turn.towardsY = headings[2 * id + 1];
    turn.most = rate * this.context.clock.dt;
    turn.run();
    facings[2 * id] = turn.x;
    facings[2 * id + 1] = turn.y;
  }

  private hasComeInRange(id: number): boolean {
    const { agents, goals, steps, here } = this;
    const { dt } = this.context.clock;
    if (this.modes.mode[id] !== WALKING || steps.isFleeing[id]) return false;
    here.x = agents.x[id];
    here.y = agents.y[id];
    if (goals.gapAt(id, here) > goals.wantedGap(id) + NEGLIGIBLE || !goals.isMetAt(id, here)) return false;
    // One that cannot stop at once does so first, since it might coast out of range or out of sight again.
    const speed = norm(steps.momentumX[id], steps.momentumY[id]);
    return speed === 0 || speed * dt <= agents.acceleration[id] * dt * dt + goals.headway[id];
  }

  private reachTarget(id: number): void {
    const { routes, goals, agents, here } = this;
    routes.corridorLength[id] = 0;
    here.x = agents.x[id];
    here.y = agents.y[id];
    const hasMissed = goals.range[id] > 0 && routes.outcome[id] === ON_GOAL && !goals.isMetAt(id, here);
    if (goals.goalDrift[id] > 0 || hasMissed) this.context.queue.request(id, ROUTE);
    else this.modes.arrive(id, routes.outcome[id]);
  }
}
