import type { Link } from '../map/links.js';
import type { Clock } from '../storage/clock.js';
import { ColumnSet } from '../storage/columns.js';
import type { EventQueue } from './events.js';

/** What the numbers in `NavWorld.bulk.statuses` stand for. */
export const STATUS_NAMES = ['removed', 'idle', 'moving', 'arrived', 'blocked'] as const;
export const IDLE = 1;
export const MOVING = 2;
export const ARRIVED = 3;
export const BLOCKED = 4;

/** How the target, which an agent really walks to, stands to the goal that it was given. */
export const ON_GOAL = 0;
/** The goal cannot be stood on, and the target is the nearest place that can. */
export const STAND_IN = 1;
/** The goal cannot be reached, and the target is as near as the agent can get. */
export const CUT_OFF = 2;
/** Other bodies keep it from the goal, and the target is where it stands. */
export const CROWDED_OUT = 3;

/** It stands on its target, with nothing to plan. */
export const RESTING = 1;
/** It follows a route to its target, or waits for one. */
export const WALKING = 2;
/** It follows a way out from among threats, for a moment, and plans nothing else. */
export const ESCAPING = 3;
/** It overlaps a wall, and follows the way out. */
export const LEAVING_WALL = 4;
/** It has left its route so that another can pass. */
export const MAKING_WAY = 5;
/** The host gives it its velocity. */
export const DRIVEN = 6;
/** It is on a link that takes time. Nothing moves it. */
export const CROSSING = 7;

/**
 * What each agent is doing, and what the host is told of it. Every change of mode or status, and every event that reports
 * one, is a method here. docs/architecture.md has the diagram.
 */
export class Modes extends ColumnSet {
  mode = this.column('mode', Uint8Array, { isRequired: true });
  status = this.column('status', Uint8Array, { isRequired: true });
  /** 1 if it has reported `arrived` at a stand-in. */
  private stoppedShort = this.column('stoppedShort', Uint8Array);
  /** 1 from `setVelocity` until the next order, also while another mode interrupts that. */
  isDriven = this.column('isDriven', Uint8Array);
  /** On the world's clock. */
  private escapeUntil = this.column('escapeUntil', Float64Array);

  constructor(
    private readonly events: EventQueue,
    private readonly clock: Clock,
  ) {
    super();
  }

  /** Whether it follows a path that is no part of its route, and so has no use for a plan. */
  isOffRoute(id: number): boolean {
    return this.mode[id] > WALKING;
  }

  /** Whether it is on its way out of trouble or on a link, which it finishes before it obeys an order. */
  isInTrouble(id: number): boolean {
    return this.mode[id] === ESCAPING || this.mode[id] === LEAVING_WALL || this.mode[id] === CROSSING;
  }

  /** The host has given it an order. */
  start(id: number): void {
    this.status[id] = MOVING;
    this.stoppedShort[id] = this.isDriven[id] = 0;
    if (!this.isInTrouble(id)) this.mode[id] = WALKING;
  }

  /** The host has given it a velocity. */
  drive(id: number, isMoving: boolean): void {
    this.status[id] = isMoving ? MOVING : IDLE;
    this.isDriven[id] = 1;
    if (this.mode[id] !== LEAVING_WALL && this.mode[id] !== CROSSING) this.mode[id] = DRIVEN;
  }

  /** The host has taken its order away. */
  stop(id: number): void {
    this.status[id] = IDLE;
    this.isDriven[id] = 0;
    this.rest(id, ON_GOAL);
  }

  /** The host has put it somewhere else, where its troubles may be over. */
  teleport(id: number): void {
    this.returnToRoute(id);
  }

  /** It has been moved off its target, or the target has changed. */
  setOff(id: number): void {
    if (this.mode[id] === RESTING) this.mode[id] = WALKING;
  }

  /** It has made the spot where it stands its target. */
  rest(id: number, outcome: number): void {
    this.stoppedShort[id] = +(this.status[id] === ARRIVED && outcome !== ON_GOAL);
    if (this.mode[id] !== LEAVING_WALL && this.mode[id] < DRIVEN) this.mode[id] = RESTING;
  }

  /** It stands on its target. The end of a trip is reported once. */
  arrive(id: number, outcome: number): void {
    const { status } = this;
    if (this.mode[id] >= DRIVEN) return;
    this.mode[id] = RESTING;
    const ending = outcome >= CUT_OFF ? BLOCKED : ARRIVED;
    if (status[id] === IDLE || status[id] === ending || (status[id] === ARRIVED && outcome !== CROWDED_OUT)) return;
    status[id] = ending;
    this.stoppedShort[id] = +(outcome === STAND_IN);
    this.events.add(ending === BLOCKED ? 'blocked' : 'arrived', id);
  }

  /** It has a new plan, which may show that a trip that had ended is not over. */
  replanned(id: number, outcome: number, isThreatBound: boolean): void {
    const { status, stoppedShort } = this;
    // It stood short of its goal, or has fled from it, and now the ground keeps it away: it will report that.
    if (status[id] === ARRIVED && outcome === CUT_OFF && !isThreatBound) status[id] = MOVING;
    const isFreed =
      status[id] === BLOCKED
        ? outcome !== CUT_OFF
        : status[id] === ARRIVED && stoppedShort[id] === 1 && outcome === ON_GOAL;
    if (!isFreed) return;
    status[id] = MOVING;
    stoppedShort[id] = 0;
    this.events.add('resumed', id);
  }

  /** It had arrived in range, and is in range no longer. */
  fallBehind(id: number): void {
    this.setOff(id);
    if (this.status[id] !== ARRIVED) return;
    this.status[id] = MOVING;
    this.events.add('resumed', id);
  }

  escape(id: number, seconds: number): void {
    this.mode[id] = ESCAPING;
    this.escapeUntil[id] = this.clock.now + seconds;
  }

  /** For an escaping agent, at the start of each tick. */
  endEscapeIfDue(id: number): void {
    if (this.escapeUntil[id] <= this.clock.now) this.mode[id] = WALKING;
  }

  enterWall(id: number): void {
    this.mode[id] = LEAVING_WALL;
    this.events.add('badStart', id);
  }

  /** It is in a wall, and fits nowhere. */
  findNoExit(id: number): void {
    if (this.status[id] !== MOVING) return;
    this.status[id] = BLOCKED;
    this.events.add('blocked', id);
  }

  makeWay(id: number): void {
    if (this.mode[id] < DRIVEN) this.mode[id] = MAKING_WAY;
  }

  enterLink(id: number, link: Link): void {
    this.mode[id] = CROSSING;
    this.events.add('linkStart', id, link);
  }

  /** It is out of its wall or off its link, or need make way no longer. */
  returnToRoute(id: number): void {
    this.mode[id] = this.isDriven[id] ? DRIVEN : WALKING;
  }
}
