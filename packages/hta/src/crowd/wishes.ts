import { ENDS_AT_ENTRY } from '../routing/paths.js';
import type { Gate } from '../steering/gate.js';
import { ColumnSet } from '../storage/columns.js';
import { NEGLIGIBLE, norm, SOME_DOUBLE } from '../storage/geometry.js';
import { BEAT, type CrowdContext } from './context.js';

export const UNDECIDED = 0;
/** It has had its turn and stands still, so one with the same goal that is nearer to it may yet move it. */
export const WAITING = 1;
/** It is having others make way for the velocity that it has claimed. */
export const DECIDING = 2;
export const DECIDED = 3;

/** In body widths: how far ahead a course must be clear. */
const CLAIM_WIDTHS = 0.9;
/** A body with inertia looks further, by this share of the time that it takes to stop. */
const BRAKING_SHARE = 0.5;
const LONGEST_CLAIM_SECONDS = 0.3;

/** What each agent would like to do in this beat, and what it gets. Velocities are in cells a second. */
export class Wishes extends ColumnSet {
  wishX = this.column(null, Float64Array);
  wishY = this.column(null, Float64Array);
  /** Seconds for which a course must be clear, and for which its wish is likely to last. */
  horizon = this.column(null, Float64Array);
  /** Seconds of that which it takes to fulfil the wish, or to keep the claim. */
  wishSeconds = this.column(null, Float64Array);
  claimSeconds = this.column(null, Float64Array);
  legSeconds = this.column(null, Float64Array);
  /** Its right of way: the lower caste goes first, and within one priority the lower rank. */
  caste = this.column(null, Uint8Array);
  rank = this.column(null, Float64Array);
  state = this.column(null, Uint8Array);
  /** The velocity that it has claimed or been granted. Until then, the one that it last had. */
  velocityX = this.column(null, Float64Array);
  velocityY = this.column(null, Float64Array);
  /** The agent whose turn it was when it decided, and the one that made it give way or -1. */
  patron = this.column(null, Int32Array);
  pusher = this.column(null, Int32Array);
  /** The body in the way of its wish, or -1. */
  blocker = this.column(null, Int32Array);
  /** 1 if that body was waiting for it to decide. */
  isInRing = this.column(null, Uint8Array);
  /** 1 if it wishes only to step off a body that it overlaps. */
  isParting = this.column(null, Uint8Array);
  /** In cells: how far the fastest agent can get within its horizon. */
  longestClaim = SOME_DOUBLE;
  /** The categories that every agent avoids. */
  heededByAll = -1;
  /** The speed for `aim`, since passing a double may allocate. */
  private pace = SOME_DOUBLE;

  constructor(
    private readonly context: CrowdContext,
    private readonly gate: Gate,
  ) {
    super();
  }

  /** Reads each agent's wish from the step that steering has proposed, and from its path beyond that. */
  read(): void {
    const { agents, steps, paths, clock, map } = this.context;
    const { count, serial, x, y, radius, speed, acceleration, hasLimits, avoids, velocities } = agents;
    const { nextX, nextY, nextPathAt, isFleeing } = steps;
    const { wishX, wishY, velocityX, velocityY, horizon, wishSeconds, claimSeconds, legSeconds } = this;
    const { at, length } = paths;
    const toCells = 1 / map.layout.cellSize;
    const perSecond = 1 / clock.dt;
    const shortestClaim = Math.max(BEAT, clock.dt);
    let longestClaim = 0;
    let heededByAll = -1;
    this.state.fill(UNDECIDED, 0, count);
    this.isParting.fill(0, 0, count);
    this.pusher.fill(-1, 0, count);
    this.blocker.fill(-1, 0, count);
    for (let id = 0; id < count; id++) {
      if (serial[id] === 0) continue;
      let claim = (2 * CLAIM_WIDTHS * radius[id]) / (speed[id] + NEGLIGIBLE);
      if (claim > LONGEST_CLAIM_SECONDS) claim = LONGEST_CLAIM_SECONDS;
      if (claim < shortestClaim) claim = shortestClaim;
      if (hasLimits[id]) claim += (BRAKING_SHARE * speed[id]) / acceleration[id];
      if (speed[id] * claim > longestClaim) longestClaim = speed[id] * claim;
      heededByAll &= avoids[id];
      horizon[id] = wishSeconds[id] = claimSeconds[id] = claim;
      legSeconds[id] = Infinity;
      velocityX[id] = velocities[2 * id] * toCells;
      velocityY[id] = velocities[2 * id + 1] * toCells;
      const stepX = (nextX[id] - x[id]) * perSecond;
      const stepY = (nextY[id] - y[id]) * perSecond;
      wishX[id] = stepX;
      wishY[id] = stepY;
      if ((stepX === 0 && stepY === 0) || at[id] >= length[id] || isFleeing[id]) continue;
      // A step onto a waypoint may be short, and says nothing of the speed.
      this.pace = nextPathAt[id] === at[id] ? norm(stepX, stepY) : speed[id];
      this.aim(id);
    }
    this.longestClaim = longestClaim;
    this.heededByAll = heededByAll;
  }

  /** Gives an agent its wish without a turn. */
  grant(id: number): void {
    this.state[id] = DECIDED;
    this.patron[id] = id;
    this.velocityX[id] = this.wishX[id];
    this.velocityY[id] = this.wishY[id];
  }

  /** Records that a body has stopped an agent after all. */
  refuse(id: number, blocker: number): void {
    this.velocityX[id] = this.velocityY[id] = 0;
    if (this.blocker[id] >= 0) return;
    this.blocker[id] = blocker;
    this.isInRing[id] = 1;
  }

  hasWish(id: number): boolean {
    return this.wishX[id] !== 0 || this.wishY[id] !== 0;
  }

  /** The share of its wish that an agent's velocity makes good; 1 if it has none. */
  shareGranted(id: number): number {
    const wishSq = this.wishX[id] * this.wishX[id] + this.wishY[id] * this.wishY[id];
    return wishSq === 0 ? 1 : (this.velocityX[id] * this.wishX[id] + this.velocityY[id] * this.wishY[id]) / wishSq;
  }

  /**
   * A claim is one straight line, and must be the way that the agent then walks. So one that has company rounds off a
   * corner that is within its horizon where the gate allows, and otherwise claims only the way to it.
   */
  roundCorner(id: number): void {
    const { agents, steps, paths, clock } = this.context;
    const { points } = paths;
    const { step } = this.gate;
    if (this.wishSeconds[id] >= this.horizon[id] || this.isParting[id]) return;
    const speed = norm(this.wishX[id], this.wishY[id]);
    let at = paths.firstIndex(id);
    let left = speed * (this.horizon[id] - this.wishSeconds[id]);
    for (; at + 2 < paths.endIndex(id); at += 2) {
      const length = norm(points[at + 2] - points[at], points[at + 3] - points[at + 1]);
      const share = length > left ? left / length : 1;
      step.bx = share === 1 ? points[at + 2] : points[at] + (points[at + 2] - points[at]) * share;
      step.by = share === 1 ? points[at + 3] : points[at + 1] + (points[at + 3] - points[at + 1]) * share;
      if (!this.gate.admits(id)) break;
      if (share < 1) {
        points[at] = step.bx;
        points[at + 1] = step.by;
        break;
      }
      left -= length;
    }
    paths.at[id] += (at - paths.firstIndex(id)) / 2;
    this.pace = speed;
    this.aim(id);
    const share = (speed * clock.dt) / norm(points[at] - agents.x[id], points[at + 1] - agents.y[id]);
    if (share < 1 - NEGLIGIBLE) {
      steps.nextX[id] = agents.x[id] + (points[at] - agents.x[id]) * share;
      steps.nextY[id] = agents.y[id] + (points[at + 1] - agents.y[id]) * share;
      steps.nextPathAt[id] = paths.at[id];
    } else {
      steps.nextX[id] = points[at];
      steps.nextY[id] = points[at + 1];
      steps.nextPathAt[id] = paths.at[id] + 1;
    }
  }

  /** Makes its wish the way to its waypoint. */
  private aim(id: number): void {
    const { agents, paths } = this.context;
    const at = paths.firstIndex(id);
    const dx = paths.points[at] - agents.x[id];
    const dy = paths.points[at + 1] - agents.y[id];
    const distance = norm(dx, dy);
    const horizon = this.horizon[id];
    let seconds = distance / this.pace;
    if (seconds < horizon) {
      const isLast = at + 2 === paths.endIndex(id) && paths.end[id] !== ENDS_AT_ENTRY;
      // It will stop on its last waypoint, so it claims no more than the way there.
      seconds = isLast ? horizon : Math.max(NEGLIGIBLE, seconds);
    }
    // From on top of a waypoint, the proposed step knows the way better.
    if (distance > NEGLIGIBLE) {
      this.wishX[id] = dx / seconds;
      this.wishY[id] = dy / seconds;
    }
    this.wishSeconds[id] = Math.min(seconds, horizon);
    this.legSeconds[id] = Math.max(seconds, horizon);
  }
}
