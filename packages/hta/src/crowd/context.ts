import type { Point } from '@navgym/grid';
import { CROSSING, CROWDED_OUT, DRIVEN, IDLE, MOVING, ON_GOAL, RESTING } from '../agents/modes.js';
import { SteeringContext, SteeringPhase } from '../steering/context.js';
import { ColumnSet } from '../storage/columns.js';
import { norm } from '../storage/geometry.js';

/** Seconds between the rounds in which courses are decided. */
export const BEAT = 0.1;

/** How many beats there have been by a time. */
export function beatsBy(seconds: number): number {
  return Math.floor(seconds / BEAT + 0.01);
}

/** Seconds for which an agent gets nowhere before that is taken for a deadlock. */
export const STUCK_SECONDS = 0.8;
/** Seconds for which one that is going back to its spot struggles with others at rest. Each may be in the other's way. */
export const MOST_HINDRANCE = 1.5;
/** An agent whose fluency is below this is in a standstill. */
export const STANDSTILL = 0.15;
/** In seconds: by how much one that is promoted becomes the senior. */
const PROMOTION = 1e-3;

/** The course that each agent keeps until the next beat, in cells. */
class Courses extends ColumnSet {
  /** The share of its speed that it may move at. */
  pace = this.column('coursePace', Float64Array, { initial: 1 });
  /** 1 if it heads for the point below, and not where steering would take it. */
  isDetouring = this.column('isDetouring', Uint8Array);
  detourX = this.column('detourX', Float64Array);
  detourY = this.column('detourY', Float64Array);
  /** One more than a node that the detour must pass first, or 0. */
  via = this.column('via', Int32Array);
  /** 1 if the agent was in danger when the course was decided. */
  isUrgent = this.column('isUrgent', Uint8Array);
  /** 1 if it will rest wherever the detour leaves it, and not walk back. */
  settles = this.column('settles', Uint8Array);

  /** Leaves an agent's steps to steering. */
  release(id: number): void {
    this.pace[id] = 1;
    this.isDetouring[id] = this.settles[id] = 0;
  }
}

/** How each agent stands with the others. Times are on the world's clock. */
class Standing extends ColumnSet {
  /** When it was given its order. Among equals, the earliest has the right of way. */
  seniority = this.column('seniority', Float64Array);
  /** In cells: how far its goal has slipped since it came to rest in a pile. */
  slipX = this.column('slipX', Float32Array);
  slipY = this.column('slipY', Float32Array);
  /** When it last gave way to a push. */
  pushedAt = this.column('pushedAt', Float64Array, { initial: -Infinity });
  /** A fading average of the share of its wish that it has been granted. */
  fluency = this.column('fluency', Float32Array, { initial: 1 });
  /** From 0 to 1: how lately and how near it has met a stream that goes the other way. */
  opposition = this.column('opposition', Float32Array);
  /** What it last saw ahead. `Lookout` has the values. */
  outlook = this.column('outlook', Uint8Array);
  /** When it may next plan a way round traffic. */
  looksAt = this.column('looksAt', Float64Array);
  /** Seconds for which bodies have kept it from getting on. */
  stuckFor = this.column('stuckFor', Float32Array);
  /** How many deadlocks it has tried to undo since its order, and seconds for which it has pushed others to get back to its spot. */
  remedies = this.column('remedies', Uint8Array);
  hinderedFor = this.column('hinderedFor', Float32Array);
  /** One more than the id of the agent that it is changing places with, or that has crowded it out; or 0. */
  partner = this.column('partner', Int32Array);
  /** 1 if it has come to rest outside its pile, having failed to get in. */
  hasGivenUp = this.column('hasGivenUp', Uint8Array);
  /** One more than the id of the agent that last pushed it off its spot, or 0. */
  displacedBy = this.column('displacedBy', Int32Array);
  /** 1 for the one of two changing places that leaves the fork last; and when it, or one crowded out, may go on. */
  goesSecond = this.column('goesSecond', Uint8Array);
  waitsUntil = this.column('waitsUntil', Float64Array);
  /** For one that is crowded out: the area that its mates in range took up then. */
  rivalArea = this.column('rivalArea', Float64Array);
  /** Seconds for which it has waited for a link's exit to clear. */
  exitWait = this.column('exitWait', Float32Array);

  /** Gives an agent the right of way over another. */
  promote(id: number, over: number): void {
    this.seniority[id] = Math.min(this.seniority[id], this.seniority[over] - PROMOTION);
    this.fluency[id] = 1;
    this.stuckFor[id] = 0;
  }
}

/** The agents, with their courses and their standing in the crowd. */
export class CrowdContext extends SteeringContext {
  readonly courses = this.agents.attach(new Courses());
  readonly standing = this.agents.attach(new Standing());

  /** Counts of beats, before this tick and with it. They wrap round after years. */
  beatsBefore = 0;
  beats = 0;

  /** Whether this tick has an agent's turn at something that it does once in `1 << shift` beats. */
  hasTurn(id: number, shift: number): boolean {
    return (this.beats + id) >> shift !== (this.beatsBefore + id) >> shift;
  }

  override restart(id: number): void {
    const { standing } = this;
    standing.seniority[id] = this.clock.now;
    standing.stuckFor[id] = standing.remedies[id] = standing.hinderedFor[id] = standing.partner[id] = 0;
    standing.hasGivenUp[id] = standing.slipX[id] = standing.slipY[id] = standing.displacedBy[id] = 0;
    this.courses.release(id);
    super.restart(id);
  }

  /** Ends an agent's trip, or its way back, where it stands. */
  makeDo(id: number, outcome = this.routes.outcome[id]): void {
    const keepsGoal = this.modes.status[id] !== IDLE && (outcome !== ON_GOAL || this.goals.range[id] > 0);
    if (keepsGoal) this.restHere(id, outcome);
    else this.settleHere(id);
    this.modes.arrive(id, outcome);
    this.standing.stuckFor[id] = 0;
  }

  /** Whether an agent that rests in a pile or in range can stay where it is, although its goal has moved by a step. */
  staysGathered(id: number, step: Point): boolean {
    const { agents, goals, standing } = this;
    if (!this.world.settings.avoidance || this.modes.mode[id] !== RESTING) return false;
    standing.slipX[id] += step.x;
    standing.slipY[id] += step.y;
    const outcome = this.routes.outcome[id];
    if (outcome === ON_GOAL && goals.range[id] > 0)
      return goals.isMetAt(id, { x: agents.x[id] - step.x, y: agents.y[id] - step.y }) && !goals.needsSight[id];
    const isInPile = outcome === CROWDED_OUT || (outcome === ON_GOAL && !goals.isAsGiven(id));
    return isInPile && norm(standing.slipX[id], standing.slipY[id]) < 2 * agents.radius[id];
  }

  /** Whether an agent keeps out of another's body. */
  avoids(id: number, other: number): boolean {
    return (this.agents.avoids[id] & this.agents.category[other]) !== 0 && !this.isAway(other);
  }

  isAway(id: number): boolean {
    return this.modes.mode[id] === CROSSING && this.crossings.isAway[id] === 1;
  }

  /** Whether an agent is at the head of the queue for a link, or on it. */
  holdsLink(id: number): boolean {
    return this.modes.mode[id] === CROSSING || this.waitsAtLink(id);
  }

  /** Whether nobody can make an agent move. */
  isFixed(id: number): boolean {
    const { agents } = this;
    if (this.modes.mode[id] >= DRIVEN) return true;
    return agents.speed[id] === 0 || (agents.holdsGround[id] === 1 && this.modes.status[id] !== MOVING);
  }

  /** Whether an agent is in danger, and so goes before all others. */
  isUrgent(id: number): boolean {
    return this.steps.isFleeing[id] === 1 || this.modes.isInTrouble(id);
  }
}

/** A phase that deals with bodies among bodies. */
export class CrowdPhase extends SteeringPhase<CrowdContext> {
  protected readonly courses = this.context.courses;
  protected readonly standing = this.context.standing;
}
