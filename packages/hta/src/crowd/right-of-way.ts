import { MOVING } from '../agents/modes.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { CrowdPhase } from './context.js';
import type { Turn } from './jostle.js';

/** Seconds that an agent is held up by another stream before one of the two gives way. */
const CONFLICT_SECONDS = 0.25;
/** Seconds for which it goes on giving way after the last of the other stream has passed. */
const YIELD_SECONDS = 0.6;
/** Seconds for which it stands and gives way before its own stream gets a turn. */
const LONGEST_WAIT = 25;
/** Seconds, for each body about, that an agent pushes in vain before the other, who must be in a dead end, is let out. */
const DEADLOCK_SECONDS = 0.5;
/** Seconds that an agent stands in its own stream before it takes that for a locked arch. */
const ARCH_SECONDS = 0.25;
/** A turn worth less than this has got nowhere. */
const PINNED_WORTH = 0.1;
/** Those who give way spread out to this many times the distance at which they touch, and further from the winners. */
const ELBOW_ROOM = 1.35;
const WINNERS_ROOM = 2.2;

/**
 * Decides between streams that are in each other's way. An agent takes on the rank of a better-ranked one that it
 * queues with, so a whole stream wins or loses together. The losers stop pressing forward and let themselves be pushed
 * aside; if both sides pressed on, their bodies would lock into an arch.
 */
export class RightOfWay extends CrowdPhase {
  /** Counts down an agent's time of giving way, once a tick. */
  goesOnYielding(id: number): boolean {
    const { standing } = this;
    standing.yieldFor[id] = Math.max(0, standing.yieldFor[id] - this.context.clock.dt);
    return this.isYielding(id);
  }

  isYielding(id: number): boolean {
    return this.standing.yieldFor[id] > 0;
  }

  /** For a moving agent whose step `turn.blocker`, which is moving too, has got in the way of. */
  meet(id: number, turn: Turn): void {
    const { rank, stalledFor, yieldFor, pinnedFor } = this.standing;
    const { dt } = this.context.clock;
    const other = turn.blocker;
    pinnedFor[id] = turn.worth < PINNED_WORTH ? pinnedFor[id] + dt : 0;
    if (this.goSameWay(id, other)) {
      this.queueWith(id, other);
      return;
    }
    if (stalledFor[id] < CONFLICT_SECONDS) return;
    if (rank[id] !== rank[other]) yieldFor[rank[id] < rank[other] ? other : id] = YIELD_SECONDS;
    else if (pinnedFor[id] > ARCH_SECONDS) this.breakArch(id, other);
    if (pinnedFor[id] < DEADLOCK_SECONDS * (1 + turn.count)) return;
    pinnedFor[id] = 0;
    this.promote(other);
  }

  private queueWith(id: number, other: number): void {
    const { rank, yieldFor, pinnedFor } = this.standing;
    if (rank[id] < rank[other]) yieldFor[other] = 0;
    else if (yieldFor[other] > 0 && this.isBehind(id, other)) yieldFor[id] = yieldFor[other] - this.context.clock.dt;
    else if (pinnedFor[id] > ARCH_SECONDS) this.breakArch(id, other);
    rank[id] = rank[other] = Math.min(rank[id], rank[other]);
  }

  /** One stream can lock at a door too. Whoever is behind backs off, and that spreads backwards only. */
  private breakArch(id: number, other: number): void {
    this.standing.yieldFor[this.isBehind(id, other) ? id : other] = YIELD_SECONDS;
  }

  /** Both are measured against one waypoint, so that exactly one of them is behind. */
  isBehind(id: number, other: number): boolean {
    const { paths } = this;
    const { points } = paths;
    const { x, y } = this.agents;
    const guide = Math.min(id, other);
    if (!paths.has(guide)) return id > other;
    const at = paths.firstIndex(guide);
    const lead =
      norm(points[at] - x[other], points[at + 1] - y[other]) - norm(points[at] - x[id], points[at + 1] - y[id]);
    return lead < 0 || (lead === 0 && id > other);
  }

  /** For an agent that is giving way, with its neighbours in `turn`: makes it want to back out of the press. */
  giveWay(id: number, turn: Turn): void {
    const { rank, yieldFor, waitedFor } = this.standing;
    const { status } = this.modes;
    const { x, y, radius, speed } = this.agents;
    const { dt } = this.context.clock;
    let outX = 0;
    let outY = 0;
    let isNearWinner = false;
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      const isWinner = status[other] === MOVING && rank[other] < rank[id] && yieldFor[other] <= 0;
      const room = (isWinner ? WINNERS_ROOM : ELBOW_ROOM) * (radius[id] + radius[other]);
      const distance = norm(x[id] - x[other], y[id] - y[other]);
      if (distance >= room || distance === 0) continue;
      if (isWinner && this.goSameWay(id, other)) {
        rank[id] = rank[other];
        yieldFor[id] = 0;
        return;
      }
      isNearWinner ||= isWinner;
      outX += ((x[id] - x[other]) * (room - distance)) / distance;
      outY += ((y[id] - y[other]) * (room - distance)) / distance;
      if (yieldFor[other] <= 0 && rank[other] === rank[id] && status[other] === MOVING && this.isBehind(other, id))
        yieldFor[other] = yieldFor[id] - 2 * dt;
    }
    const share = Math.min(0.5, (speed[id] * dt) / (norm(outX, outY) + NEGLIGIBLE));
    turn.wantX = outX * share;
    turn.wantY = outY * share;
    if (isNearWinner) yieldFor[id] = YIELD_SECONDS;
    // Being backed down a long corridor is no wait: its own turn must not come before the other is through.
    if (share === 0.5) waitedFor[id] += dt;
    if (waitedFor[id] > LONGEST_WAIT) this.promote(id);
  }

  private promote(id: number): void {
    const { rank, yieldFor, waitedFor } = this.standing;
    const { count } = this.agents;
    let least = 0;
    for (let other = 0; other < count; other++) least = Math.min(least, rank[other]);
    rank[id] = least - 1;
    yieldFor[id] = 0;
    waitedFor.fill(0);
  }

  /** Whether two agents head alike both for their next waypoints and for the ends of their paths. */
  goSameWay(id: number, other: number): boolean {
    const { paths } = this;
    const { at: pathAt, length: pathLength } = paths;
    if (!paths.has(id) || !paths.has(other)) return false;
    return (
      this.headAlike(id, pathAt[id], other, pathAt[other], false) &&
      this.headAlike(id, pathLength[id] - 1, other, pathLength[other] - 1, true)
    );
  }

  private headAlike(id: number, waypoint: number, other: number, theirs: number, closely: boolean): boolean {
    const { paths } = this;
    const { points } = paths;
    const { x, y } = this.agents;
    const dx = points[paths.indexOf(id, waypoint)] - x[id];
    const dy = points[paths.indexOf(id, waypoint) + 1] - y[id];
    const theirDx = points[paths.indexOf(other, theirs)] - x[other];
    const theirDy = points[paths.indexOf(other, theirs) + 1] - y[other];
    return dx * theirDx + dy * theirDy > (closely ? 0.5 * norm(dx, dy) * norm(theirDx, theirDy) : 0);
  }
}
