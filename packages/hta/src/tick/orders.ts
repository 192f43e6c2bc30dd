import type { Point } from '@navgym/grid';
import { NO_QUARRY } from '../agents/goals.js';
import { BLOCKED, CROSSING, CUT_OFF, IDLE, MOVING, RESTING, WALKING } from '../agents/modes.js';
import { CrowdPhase } from '../crowd/context.js';
import type { FieldState } from '../flow/field-state.js';
import { barredBits } from '../map/categories.js';
import { FARTHEST } from '../map/layout.js';
import type { Shape } from '../map/shapes.js';
import { Slide } from '../planning/slide.js';
import { ROUTE } from '../routing/plan-queue.js';
import { firstReviewDelay } from '../routing/review.js';
import { norm, scratchPoint } from '../storage/geometry.js';
import { refit } from './refit.js';
import { changeTrait, storeTrait, type Traits } from './traits.js';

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
  private readonly body = this.context.world.newBody();
  private readonly slide = new Slide();
  private readonly step = scratchPoint();

  /** Adds an idle agent. */
  spawn(at: Point, traits: Partial<Traits>): number {
    const { agents, context } = this;
    // The level has been laid out, and the wait for new landmarks would only slow the first orders.
    if (agents.count === 0 && context.clock.ticks === 0) context.world.views.landmarks.catchUp();
    const id = agents.add(++context.world.lastSerial);
    agents.headings[2 * id] = agents.facings[2 * id] = 1;
    for (const name of Object.keys(traits) as (keyof Traits)[]) storeTrait(context, id, name, traits[name]);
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
    agents.placings++;
  }

  setTrait<Name extends keyof Traits>(id: number, name: Name, value: Traits[Name]): void {
    changeTrait(this.context, id, name, value);
  }

  /** After a change in who may take which link. */
  refitAll(): void {
    const { agents, context } = this;
    const barred = new Map<number, number>();
    for (let id = 0; id < agents.count; id++) {
      if (agents.serial[id] === 0 || agents.isFlying[id]) continue;
      const category = agents.category[id];
      if (!barred.has(category)) barred.set(category, barredBits(context.map.links, category));
      if (barred.get(category) !== agents.views[id].barred) refit(context, id);
    }
  }

  /** Puts an agent somewhere, keeping its plan. */
  relocate(id: number, to: Point): void {
    const { agents, modes, context } = this;
    agents.positions[2 * id] = to.x;
    agents.positions[2 * id + 1] = to.y;
    agents.x[id] = context.map.layout.cellX(to.x);
    agents.y[id] = context.map.layout.cellY(to.y);
    agents.isUnchecked[id] = this.paths.hasStrayed[id] = 1;
    agents.placings++;
    this.steps.forgetThreats(id);
    if (modes.status[id] === IDLE && modes.mode[id] === RESTING) context.settleHere(id);
  }

  teleport(id: number, to: Point): void {
    const status = this.modes.status[id];
    this.relocate(id, to);
    this.agents.velocities.fill(0, 2 * id, 2 * id + 2);
    this.routes.lastStart[id] = this.steps.momentumX[id] = this.steps.momentumY[id] = 0;
    this.modes.teleport(id);
    if (this.modes.isDriven[id]) this.context.dropRoute(id);
    else if (status === MOVING || status === BLOCKED) this.context.restart(id);
    else this.stop(id);
  }

  setVelocity(id: number, velocity: Point): void {
    const { goals, modes } = this;
    const { cellSize } = this.context.map.layout;
    if (!modes.isDriven[id]) this.stop(id);
    // Held to a size whose square is still a number. No body is as fast.
    const scale = Math.max(cellSize, Math.abs(velocity.x) / FARTHEST, Math.abs(velocity.y) / FARTHEST);
    goals.driveX[id] = velocity.x / scale;
    goals.driveY[id] = velocity.y / scale;
    modes.drive(id, velocity.x !== 0 || velocity.y !== 0);
  }

  /** Returns the move that the walls allowed. */
  moveBy(id: number, move: Point): Point {
    const { agents, modes, slide } = this;
    const { layout } = this.context.map;
    const from = { x: agents.positions[2 * id], y: agents.positions[2 * id + 1] };
    const scale = Math.max(layout.cellSize, Math.abs(move.x) / FARTHEST, Math.abs(move.y) / FARTHEST);
    if (modes.mode[id] === CROSSING) return { x: 0, y: 0 };
    const isWhole = slide.run(agents.embody(id, this.body), { x: move.x / scale, y: move.y / scale });
    if (slide.end.x === agents.x[id] && slide.end.y === agents.y[id]) return { x: 0, y: 0 };
    const to = isWhole ? { x: from.x + move.x, y: from.y + move.y } : layout.toWorld(slide.end.x, slide.end.y);
    if (modes.status[id] !== IDLE) modes.setOff(id);
    this.relocate(id, to);
    return isWhole ? { x: move.x, y: move.y } : { x: to.x - from.x, y: to.y - from.y };
  }

  completeLink(id: number): void {
    const { crossings } = this.context;
    if (this.modes.mode[id] === CROSSING && crossings.secondsNeeded[id] === Infinity) crossings.secondsNeeded[id] = 0;
  }

  stop(id: number): void {
    this.courses.release(id);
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
    const { step } = this;
    step.x = x - layout.cellX(goals.givenGoals[2 * id]);
    step.y = y - layout.cellY(goals.givenGoals[2 * id + 1]);
    if (isAmendment && norm(step.x, step.y) < PREY_STEP) {
      goals.movedAt[id] = context.clock.now;
      if (context.staysGathered(id, step)) {
        goals.slip(id, goal);
        return;
      }
    }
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
    const { paths } = this;
    const [at, length] = this.modes.mode[id] === WALKING ? [paths.at[id], paths.length[id]] : [0, 0];
    this.goals.setField(id, field.id);
    this.context.restart(id);
    // Thousands may change fields at once. Each walks on along its old path until its turn comes.
    if (length > 0) paths.takeUp(id, at, length);
  }

  stopFollowers(field: FieldState): void {
    for (let id = 0; id < this.agents.count; id++) if (this.goals.field[id] === field.id) this.stop(id);
  }

  /** Whether it is carrying out an order on these terms, or stands where that left it. `range` is in cells. */
  private hasTerms(id: number, range: number, needsSight: boolean): boolean {
    const { goals } = this;
    if (this.modes.status[id] === IDLE || this.modes.isDriven[id] || goals.field[id] !== 0 || this.isDisplaced(id))
      return false;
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
