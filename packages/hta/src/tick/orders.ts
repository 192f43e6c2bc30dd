import type { Point } from '@navgym/grid';
import { NO_QUARRY } from '../agents/goals.js';
import { BLOCKED, CUT_OFF, IDLE, MOVING, RESTING } from '../agents/modes.js';
import { CrowdPhase } from '../crowd/context.js';
import type { FieldState } from '../flow/field-state.js';
import type { Shape } from '../map/shapes.js';
import type { CostProfile } from '../map/terrain.js';
import { ROUTE } from '../routing/plan-queue.js';
import { firstReviewDelay } from '../routing/review.js';
import { norm } from '../storage/geometry.js';
import { TRAIT_SETTERS, type Traits } from './traits.js';

/** A goal that has moved by less than this share of its distance does not need a new corridor yet. */
const TOLERATED_DRIFT = 0.2;
/** In cells: a goal that has moved by less than this since the last call is being chased, and is not a new order. */
const PREY_STEP = 0.9;
/** In cells: the least range of an approach, since bodies and walls never quite touch. */
const TOUCHING = 0.01;
/** In cells: an agent at rest that the host has moved by more than this obeys the same order again. */
const DISPLACED = 0.05;

/** Something to approach. */
export interface Quarry {
  kind: number;
  /** Of a body or an obstacle; 0 for a shape. */
  serial: number;
  /** A body's id, or -1. */
  body: number;
  /** Its shape, or the centre of a body. */
  place: Shape | Point;
}

/** What the host can do to agents between ticks. Lengths are in world units, and arguments have been checked. */
export class Orders extends CrowdPhase {
  /** Adds an idle agent. */
  spawn(at: Point, radius: number, profile: CostProfile | null): number {
    const { agents, context } = this;
    // The level has been laid out, and the wait for new landmarks would only slow the first orders.
    if (agents.count === 0 && context.clock.ticks === 0) context.world.views.landmarks.catchUp();
    const id = agents.add(++context.world.lastSerial);
    agents.givenBodies[2 * id] = radius;
    agents.radius[id] = radius / context.map.layout.cellSize;
    agents.profile[id] = profile === null ? 0 : profile.id + 1;
    agents.headings[2 * id] = agents.facings[2 * id] = 1;
    this.routes.reviewAt[id] = context.clock.now + firstReviewDelay(id);
    context.attachView(id);
    this.relocate(id, at);
    this.stop(id);
    return id;
  }

  despawn(id: number): void {
    const { agents } = this;
    if (agents.heldDisc[id]) this.context.threats.table.delete(agents.heldDisc[id] - 1);
    agents.delete(id);
  }

  setTrait<Name extends keyof Traits>(id: number, name: Name, value: Traits[Name]): void {
    TRAIT_SETTERS[name](this.context, id, value);
  }

  /** Puts an agent somewhere, keeping its plan. */
  relocate(id: number, to: Point): void {
    const { agents, modes, context } = this;
    agents.positions[2 * id] = to.x;
    agents.positions[2 * id + 1] = to.y;
    agents.x[id] = context.map.layout.cellX(to.x);
    agents.y[id] = context.map.layout.cellY(to.y);
    agents.isUnchecked[id] = this.paths.hasStrayed[id] = 1;
    this.steps.forgetThreats(id);
    if (modes.status[id] === IDLE && modes.mode[id] === RESTING) context.settleHere(id);
  }

  teleport(id: number, to: Point): void {
    const status = this.modes.status[id];
    this.relocate(id, to);
    this.agents.velocities.fill(0, 2 * id, 2 * id + 2);
    this.routes.lastStart[id] = this.steps.momentumX[id] = this.steps.momentumY[id] = 0;
    this.modes.teleport(id);
    if (status === MOVING || status === BLOCKED) this.context.restart(id);
    else this.stop(id);
  }

  stop(id: number): void {
    this.context.stopMakingWay(id);
    this.context.settleHere(id);
    this.modes.stop(id);
    this.goals.clearTerms(id);
    this.agents.isUnchecked[id] = 1;
  }

  setGoal(id: number, goal: Point, range: number, needsSight: boolean): void {
    const { agents, goals, routes, context } = this;
    const { layout } = context.map;
    const status = this.modes.status[id];
    const x = layout.cellX(goal.x);
    const y = layout.cellY(goal.y);
    const isAmendment = goals.quarryKind[id] === NO_QUARRY && this.hasTerms(id, range / layout.cellSize, needsSight);
    if (isAmendment && goal.x === goals.givenGoals[2 * id] && goal.y === goals.givenGoals[2 * id + 1]) return;
    const shift = norm(x - goals.goalX[id], y - goals.goalY[id]);
    const drift = goals.goalDrift[id] + shift;
    const distance = norm(x - agents.x[id], y - agents.y[id]);
    goals.setPoint(id, goal);
    goals.clearTerms(id);
    goals.range[id] = range / layout.cellSize;
    goals.needsSight[id] = +needsSight;
    if (isAmendment && status === BLOCKED && routes.outcome[id] === CUT_OFF && shift < PREY_STEP) {
      // A goal that moves but stays out of reach raises no event. The next review looks again.
      goals.goalDrift[id] = drift;
      return;
    }
    if (!isAmendment || status !== MOVING || drift > distance / 2 + 2) {
      context.restart(id);
      return;
    }
    // A chase: the agent walks on along its old path until the new one is ready.
    goals.goalDrift[id] = drift;
    if (drift > TOLERATED_DRIFT * distance || routes.corridorLength[id] === 0) context.queue.request(id, ROUTE);
  }

  approach(id: number, { kind, serial, body, place }: Quarry, range: number, needsSight: boolean): void {
    const { goals, context } = this;
    const cells = Math.max(TOUCHING, range / context.map.layout.cellSize);
    const isSameQuarry =
      goals.quarryKind[id] === kind &&
      goals.quarrySerial[id] === serial &&
      (serial !== 0 || JSON.stringify(goals.shapes[id]) === JSON.stringify(place));
    if (isSameQuarry && this.hasTerms(id, cells, needsSight)) return;
    goals.clearTerms(id);
    goals.setPoint(id, place);
    goals.setQuarry(id, kind, serial, body);
    if ('kind' in place) goals.shapes[id] = place;
    goals.range[id] = cells;
    goals.needsSight[id] = +needsSight;
    context.restart(id);
  }

  follow(id: number, field: FieldState): void {
    field.layerFor(this.agents.views[id]);
    if (this.goals.field[id] === field.id && !this.isDisplaced(id)) return;
    this.goals.setField(id, field.id);
    this.context.restart(id);
  }

  stopFollowers(field: FieldState): void {
    for (let id = 0; id < this.agents.count; id++) if (this.goals.field[id] === field.id) this.stop(id);
  }

  /** Whether it is carrying out an order on these terms, or stands where that left it. `range` is in cells. */
  private hasTerms(id: number, range: number, needsSight: boolean): boolean {
    const { goals } = this;
    if (this.modes.status[id] === IDLE || goals.field[id] !== 0 || this.isDisplaced(id)) return false;
    return goals.range[id] === range && goals.needsSight[id] === +needsSight;
  }

  /** Whether its trip was over, and the host has since moved it to where the trip would not have ended. */
  private isDisplaced(id: number): boolean {
    const { agents, routes, goals } = this;
    if (this.modes.mode[id] !== RESTING) return false;
    if (norm(agents.x[id] - routes.targetX[id], agents.y[id] - routes.targetY[id]) <= DISPLACED) return false;
    return goals.range[id] === 0 || !goals.isMetAt(id, { x: agents.x[id], y: agents.y[id] });
  }
}
