import { MOVING } from '../agents/modes.js';
import { COSINES, SINES } from '../steering/compass.js';
import type { Gate } from '../steering/gate.js';
import { norm, SOME_DOUBLE } from '../storage/geometry.js';
import { Nearby, type SpatialHash } from '../storage/spatial-hash.js';
import { type CrowdContext, CrowdPhase } from './context.js';

export const WAITING = 0;
const DECIDING = 1;
const DECIDED = 2;

/** The longest chain of agents that one agent can set in motion. */
const LONGEST_CHAIN = 24;
/** Turns to try, in sixteenths of a circle. Everyone prefers the same side, which is what makes lanes form. */
const TURNS = /* @__PURE__ */ Int8Array.of(0, 1, -1, 2, -2, 3, -3, 4, -4);
/** What a full step at each turn is worth. A sidestep counts for something, or a head-on pair would stand for ever. */
const WORTHS = /* @__PURE__ */ Float64Array.of(1, 0.94, 0.89, 0.78, 0.73, 0.54, 0.49, 0.25, 0.2);
/** What a full slide along an axis is worth: less than any turn. */
const SLIDE_WORTH = 0.15;
/** In cells: the gap that bodies keep, so that rounding never makes them overlap. */
const SKIN = 1e-6;
/** Agents veer for a body that is resting or oncoming, within this many seconds' walk and this many of their radii. */
const VEER_SECONDS = 1;
const VEER_RADII = 4;
/** How far a pushed agent steps aside, for each unit that it steps away. */
const ASIDE = 0.7;
/** In its radii: a pushed agent moves at least this far, since it rarely goes straight out of the way. */
const LEAST_SHOVE = 0.05;
/** In a queue, agents stay this many times the touching distance behind, which leaves the first room to turn in. */
const QUEUE_SPACING = 1.3;

/** One agent's turn. Turns nest, because an agent has those in its way move before it does. */
export class Turn extends Nearby {
  /** The step that it wants. */
  wantX = SOME_DOUBLE;
  wantY = SOME_DOUBLE;
  /** The step being tried, and the share of it that other bodies leave room for. */
  tryX = SOME_DOUBLE;
  tryY = SOME_DOUBLE;
  room = SOME_DOUBLE;
  /** The best step's worth, where the wanted step in full is 1. */
  worth = SOME_DOUBLE;
  /** The body that stood in the way of the wanted step, or -1. */
  blocker = -1;
  /** By index: 1 for a neighbour that is ahead in the same queue. */
  isAhead = new Uint8Array(16);

  rotate(sixteenths: number): void {
    const point = sixteenths & 15;
    this.tryX = this.wantX * COSINES[point] - this.wantY * SINES[point];
    this.tryY = this.wantX * SINES[point] + this.wantY * COSINES[point];
  }
}

/** Who may push whom, and what a turn leads to. */
export interface Manners {
  mayPush(id: number, other: number, isPushed: boolean): boolean;
  /** Whether `other` is ahead in the same queue, and so takes its own step instead of being shoved off its line. */
  queuesBehind(id: number, other: number): boolean;
  hasRoomRound(id: number, other: number): boolean;
  onLead(id: number, turn: Turn): void;
  onYield(id: number, pusher: number, turn: Turn): void;
}

/**
 * Decides steps one agent at a time, each against where the others are by then, so bodies never come to overlap. An
 * agent lends its right of way to those that it pushes, and they to theirs, which is what clears a corridor.
 */
export class Jostle extends CrowdPhase {
  states = new Uint8Array(0);
  /** In cells: the longest step that anyone can take this tick. */
  longestStep = SOME_DOUBLE;
  /** Whether the agent whose turn it is moves only to step off another. */
  isLeavingOverlap = false;
  private readonly turns = Array.from({ length: LONGEST_CHAIN + 1 }, () => new Turn());

  constructor(
    context: CrowdContext,
    private readonly gate: Gate,
    private readonly hash: SpatialHash,
    private readonly manners: Manners,
  ) {
    super(context);
  }

  /** Gives an agent its own turn. */
  lead(id: number): Turn {
    const { agents, steps } = this;
    const turn = this.turns[0];
    turn.wantX = steps.nextX[id] - agents.x[id];
    turn.wantY = steps.nextY[id] - agents.y[id];
    turn.worth = 1;
    turn.blocker = -1;
    this.gather(id, turn);
    this.manners.onLead(id, turn);
    this.isLeavingOverlap = turn.count > 0 && turn.wantX === 0 && turn.wantY === 0;
    if (this.isLeavingOverlap && !this.leaveOverlap(id, turn)) {
      // Its manners may have cancelled a step that it had proposed.
      if (steps.nextX[id] !== agents.x[id] || steps.nextY[id] !== agents.y[id]) steps.standStill(id);
      return turn;
    }
    if (turn.count > 0) this.decide(id, 0, this.veer(id, turn));
    this.states[id] = DECIDED;
    return turn;
  }

  private gather(id: number, turn: Turn): void {
    const { x, y, radius } = this.agents;
    const reach = radius[id] + Math.max(2 * this.longestStep, VEER_RADII * radius[id]);
    turn.left = x[id] - reach;
    turn.top = y[id] - reach;
    turn.right = x[id] + reach;
    turn.bottom = y[id] + reach;
    this.hash.find(turn);
    const found = turn.count;
    turn.count = 0;
    for (let i = 0; i < found; i++) if (turn.ids[i] !== id) turn.ids[turn.count++] = turn.ids[i];
  }

  /** Makes an agent that was put on top of another want to step off it. */
  private leaveOverlap(id: number, turn: Turn): boolean {
    const { x, y, radius, speed, holdsGround } = this.agents;
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      const distance = norm(x[id] - x[other], y[id] - y[other]);
      const depth = radius[id] + radius[other] - distance;
      if (depth <= SKIN || holdsGround[id] > holdsGround[other]) continue;
      const stride = Math.min(depth + 2 * SKIN, speed[id] * this.context.clock.dt);
      turn.wantX = stride * (distance > 0 ? (x[id] - x[other]) / distance : COSINES[(7 * id) & 15]);
      turn.wantY = stride * (distance > 0 ? (y[id] - y[other]) / distance : SINES[(7 * id) & 15]);
      return stride > 0;
    }
    return false;
  }

  /** The turn, of -1, 0 or 1 sixteenths, that takes the agent past the first body in its way. */
  private veer(id: number, turn: Turn): number {
    const { agents, routes, steps, standing } = this;
    const { x, y, radius, velocities } = agents;
    const { isFleeing } = steps;
    const { status } = this.modes;
    if (isFleeing[id] || status[id] !== MOVING || standing.yieldFor[id] > 0) return 0;
    // A step onto a waypoint that was turned aside would circle it for ever.
    if (steps.nextPathAt[id] !== this.paths.at[id]) return 0;
    const length = norm(turn.wantX, turn.wantY);
    const toTarget = norm(routes.targetX[id] - x[id], routes.targetY[id] - y[id]);
    let nearest = Math.min(VEER_SECONDS * agents.speed[id], toTarget - radius[id]);
    let side = 0;
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      const isOncoming =
        standing.rank[other] !== standing.rank[id] &&
        velocities[2 * other] * turn.wantX + velocities[2 * other + 1] * turn.wantY < 0;
      if (!isOncoming && status[other] === MOVING) continue;
      const ahead = ((x[other] - x[id]) * turn.wantX + (y[other] - y[id]) * turn.wantY) / length;
      const aside = ((y[other] - y[id]) * turn.wantX - (x[other] - x[id]) * turn.wantY) / length;
      const width = radius[id] + radius[other];
      if (ahead <= 0 || ahead >= nearest || Math.abs(aside) >= width) continue;
      if (!isOncoming && !this.manners.hasRoomRound(id, other)) continue;
      nearest = ahead;
      side = aside > (isOncoming ? width / 2 : 0) ? -1 : 1;
    }
    return side;
  }

  /** Clears a way if it can, then tries ever wider turns from the wanted step, and proposes the one that gets furthest. */
  private decide(id: number, depth: number, veer: number): void {
    const { agents, gate, steps } = this;
    const { step } = gate;
    const turn = this.turns[depth];
    const plannedX = steps.nextX[id];
    const plannedY = steps.nextY[id];
    const isPlanned = turn.wantX === plannedX - agents.x[id] && turn.wantY === plannedY - agents.y[id];
    let keepsPlan = false;
    this.states[id] = DECIDING;
    if (turn.isAhead.length < turn.count) turn.isAhead = new Uint8Array(turn.ids.length);
    for (let i = 0; i < turn.count; i++) turn.isAhead[i] = +(isPlanned && this.manners.queuesBehind(id, turn.ids[i]));
    if (depth < LONGEST_CHAIN) this.clearWay(id, depth, veer);
    steps.nextX[id] = agents.x[id];
    steps.nextY[id] = agents.y[id];
    turn.worth = 0;
    for (let i = 0; i < TURNS.length && WORTHS[i] > turn.worth; i++) {
      turn.rotate(TURNS[i] + veer);
      const blocker = this.measureRoom(id, turn);
      if (turn.blocker < 0) turn.blocker = blocker;
      if (WORTHS[i] * turn.room <= turn.worth) continue;
      const isThePlan = isPlanned && TURNS[i] + veer === 0 && turn.room === 1;
      step.bx = isThePlan ? plannedX : agents.x[id] + turn.tryX * turn.room;
      step.by = isThePlan ? plannedY : agents.y[id] + turn.tryY * turn.room;
      if (!gate.admits(id)) continue;
      turn.worth = WORTHS[i] * turn.room;
      keepsPlan = isThePlan;
      steps.nextX[id] = step.bx;
      steps.nextY[id] = step.by;
    }
    if (!keepsPlan) {
      if (turn.worth < SLIDE_WORTH) this.slide(id, turn);
      steps.divert(id);
    }
    this.states[id] = DECIDED;
  }

  /** In a passage with no room to turn in, the part of the step that runs along a wall may still be free. */
  private slide(id: number, turn: Turn): void {
    const { agents, gate, steps } = this;
    const { step } = gate;
    const isAcross = Math.abs(turn.wantX) > Math.abs(turn.wantY);
    turn.tryX = isAcross ? turn.wantX : 0;
    turn.tryY = isAcross ? 0 : turn.wantY;
    this.measureRoom(id, turn);
    if (turn.room * SLIDE_WORTH <= turn.worth) return;
    step.bx = agents.x[id] + turn.tryX * turn.room;
    step.by = agents.y[id] + turn.tryY * turn.room;
    if (!gate.admits(id)) return;
    turn.worth = turn.room * SLIDE_WORTH;
    steps.nextX[id] = step.bx;
    steps.nextY[id] = step.by;
  }

  /** Pushes aside those in the way of the first turn that walls and threats allow. */
  private clearWay(id: number, depth: number, veer: number): void {
    const { agents, gate } = this;
    const turn = this.turns[depth];
    for (let i = 0; i < TURNS.length; i++) {
      turn.rotate(TURNS[i] + veer);
      if (depth === 0 && this.standing.stalledFor[id] === 0 && this.measureRoom(id, turn) < 0) return;
      gate.step.bx = agents.x[id] + turn.tryX;
      gate.step.by = agents.y[id] + turn.tryY;
      if (!gate.admits(id)) continue;
      this.pushAside(id, depth);
      return;
    }
  }

  /** Has each body that the step being tried would run into take its turn now. */
  private pushAside(id: number, depth: number): void {
    const { agents, states, manners, steps } = this;
    const { x, y, radius } = agents;
    const turn = this.turns[depth];
    const theirs = this.turns[depth + 1];
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      if (states[other] !== WAITING) continue;
      const along = (x[other] - x[id]) * turn.tryX + (y[other] - y[id]) * turn.tryY;
      const share = Math.max(0, Math.min(1, along / (turn.tryX * turn.tryX + turn.tryY * turn.tryY)));
      const awayX = x[other] - x[id] - share * turn.tryX;
      const awayY = y[other] - y[id] - share * turn.tryY;
      const width = radius[id] + radius[other] + 2 * SKIN;
      const distance = norm(awayX, awayY);
      if (!(share > 0 && distance < width) || !manners.mayPush(id, other, depth > 0)) continue;
      theirs.wantX = steps.nextX[other] - x[other];
      theirs.wantY = steps.nextY[other] - y[other];
      const isLeavingAnyway = norm(awayX + theirs.wantX, awayY + theirs.wantY) > (distance + width) / 2;
      if (!isLeavingAnyway && !turn.isAhead[i]) {
        // Aside as well as away, or it would be driven on ahead for ever.
        const side = (awayY * turn.tryX - awayX * turn.tryY > 0 ? 1 : -1) / norm(turn.tryX, turn.tryY);
        const apart = norm(x[other] - x[id], y[other] - y[id]) + SKIN;
        const outX = (x[other] - x[id]) / apart - ASIDE * side * turn.tryY;
        const outY = (y[other] - y[id]) / apart + ASIDE * side * turn.tryX;
        const stride =
          Math.min(
            1.5 * (width - distance) + LEAST_SHOVE * radius[other],
            agents.speed[other] * this.context.clock.dt,
          ) / norm(outX, outY);
        theirs.wantX = outX * stride;
        theirs.wantY = outY * stride;
      }
      if (theirs.wantX === 0 && theirs.wantY === 0) continue;
      theirs.blocker = -1;
      this.gather(other, theirs);
      this.decide(other, depth + 1, 0);
      manners.onYield(other, id, theirs);
    }
  }

  /** Sets `room`, and returns the body that limits it, or -1. */
  private measureRoom(id: number, turn: Turn): number {
    const { x, y, radius } = this.agents;
    const { nextX, nextY } = this.steps;
    const { tryX, tryY } = turn;
    const lengthSq = tryX * tryX + tryY * tryY;
    let blocker = -1;
    let room = 1;
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      const hasMoved = this.states[other] === DECIDED;
      const toX = (hasMoved ? nextX[other] : x[other]) - x[id];
      const toY = (hasMoved ? nextY[other] : y[other]) - y[id];
      const along = toX * tryX + toY * tryY;
      if (along <= 0) continue;
      const width = (radius[id] + radius[other]) * (turn.isAhead[i] ? QUEUE_SPACING : 1) + SKIN;
      const discriminant = along * along - lengthSq * (toX * toX + toY * toY - width * width);
      if (discriminant <= 0) continue;
      const contact = Math.max(0, (along - Math.sqrt(discriminant)) / lengthSq);
      if (contact >= room) continue;
      room = contact;
      blocker = other;
    }
    turn.room = room;
    return blocker;
  }
}
