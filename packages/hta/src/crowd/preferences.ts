import { IDLE } from '../agents/modes.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { type Candidate, FORESIGHT } from './candidate.js';
import { type CrowdContext, CrowdPhase } from './context.js';
import type { Decision } from './decision.js';
import { TRAVELLING } from './right-of-way.js';
import type { Wishes } from './wishes.js';

/** In shares of a full speed lost. Everyone prefers the same side, which is what makes lanes form. */
const WRONG_SIDE_COST = 0.25;
/** In the open, the shorter way round matters more. */
const WRONG_SIDE_COST_AT_EASE = 0.05;
/** In a jam of two streams it draws each queue to that side, which leaves the other stream a way out. */
const QUEUE_SIDE_COST = 1.5;
const TURN_COST = 0.3;
/** Turning back is what looks like trembling. One that is pushed would rather hold its pusher up for a moment. */
const REVERSAL_COST = 0.6;
const PRESSED_REVERSAL_COST = 5;
/** Seconds after a push for which that holds, although it stands. */
const REVERSAL_SECONDS = 0.5;
/** For one at rest: moving at all, and moving away from its pile's centre. */
const EFFORT_COST = 0.4;
const STRAY_COST = 0.3;
/** Ending up right on the path of the one that it makes way for, which would only push it again. */
const LANE_COST = 1;

/** What a course costs an agent by itself, apart from the bodies about it. Progress counts as a negative cost. */
export class Preferences extends CrowdPhase {
  constructor(
    context: CrowdContext,
    private readonly wishes: Wishes,
  ) {
    super(context);
  }

  /** For a candidate that moves. */
  addCost(trial: Candidate, decision: Decision): void {
    const { id } = decision;
    const { headings, velocities } = this.agents;
    const speed = norm(trial.x, trial.y);
    if (this.wishes.hasWish(id)) this.addProgress(trial, decision);
    else this.addUpheaval(trial, decision);
    const straightness = (trial.x * headings[2 * id] + trial.y * headings[2 * id + 1]) / speed;
    const isWalking = velocities[2 * id] !== 0 || velocities[2 * id + 1] !== 0;
    if (isWalking) trial.cost += (TURN_COST * (1 - straightness) * speed) / decision.speed;
    if (straightness < 0 && (isWalking || this.context.clock.now < this.standing.pushedAt[id] + REVERSAL_SECONDS))
      trial.cost += this.mayLinger(decision) ? PRESSED_REVERSAL_COST : REVERSAL_COST;
    this.addLaneCost(trial, decision);
  }

  wrongSideCost({ ease }: Decision): number {
    return WRONG_SIDE_COST + ease * (WRONG_SIDE_COST_AT_EASE - WRONG_SIDE_COST);
  }

  addLaneCost(trial: Candidate, { id, leader }: Decision): void {
    if (leader < 0) return;
    const { agents } = this;
    const width = agents.radius[id] + agents.radius[leader];
    const gap = this.paths.gapTo(leader, agents, trial.end);
    if (gap < width) trial.cost += LANE_COST * (1 - gap / width);
  }

  /** Whether the one that it makes way for is its equal, and so can be kept waiting. */
  private mayLinger({ id, leader }: Decision): boolean {
    const { priority } = this.agents;
    return (
      leader >= 0 &&
      this.wishes.caste[leader] >= TRAVELLING &&
      priority[leader] <= priority[id] &&
      this.context.avoids(leader, id)
    );
  }

  /** Progress is how much nearer it gets to the end of its leg, which a detour close to that may pass by. */
  private addProgress(trial: Candidate, decision: Decision): void {
    const { id, speed } = decision;
    const wishX = this.wishes.wishX[id];
    const wishY = this.wishes.wishY[id];
    const wishSpeed = norm(wishX, wishY);
    const leg = Math.max(1, Math.min(this.wishes.legSeconds[id], FORESIGHT) / trial.horizon);
    const progress = wishSpeed * leg - norm(wishX * leg - trial.x, wishY * leg - trial.y);
    trial.cost -= Math.min(progress, wishSpeed) / (progress > 0 ? wishSpeed : speed);
    const wrongSide = (trial.x * wishY - trial.y * wishX) / (wishSpeed * speed);
    trial.cost += QUEUE_SIDE_COST * this.standing.opposition[id] * (1 - this.standing.fluency[id]) * wrongSide;
    if (wrongSide > NEGLIGIBLE) trial.cost += this.wrongSideCost(decision);
  }

  private addUpheaval(trial: Candidate, { id, speed, keepsRange }: Decision): void {
    const { agents, goals } = this;
    const { layout } = this.context.map;
    trial.cost += (EFFORT_COST * norm(trial.x, trial.y)) / speed;
    if (this.modes.status[id] === IDLE) return;
    const goalX = layout.cellX(goals.givenGoals[2 * id]) - agents.x[id];
    const goalY = layout.cellY(goals.givenGoals[2 * id + 1]) - agents.y[id];
    trial.cost -= (STRAY_COST * (trial.x * goalX + trial.y * goalY)) / (speed * norm(goalX, goalY) + NEGLIGIBLE);
    if (keepsRange && !goals.isMetAt(id, trial.end)) trial.cost = Infinity;
  }
}
