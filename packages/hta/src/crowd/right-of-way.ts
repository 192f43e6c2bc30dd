import { DRIVEN, MAKING_WAY, MOVING, RESTING } from '../agents/modes.js';
import { norm } from '../storage/geometry.js';
import type { NodeList } from '../storage/node-list.js';
import { type CrowdContext, CrowdPhase, STUCK_SECONDS } from './context.js';
import type { Gatherings } from './gatherings.js';
import { DECIDING, WAITING, type Wishes } from './wishes.js';

/**
 * In order of their right of way: running from a threat, in other trouble, clearing a passage or driven by the host, on a
 * trip, and going back to a spot or at rest.
 */
const FLEEING = 0;
export const URGENT = 1;
const CLEARING = 2;
export const TRAVELLING = 3;
export const SETTLED = 4;

/** Seconds of seniority that moving freely is worth. A stream that has a door keeps it, until others have waited this long. */
const FLUENCY_BONUS = 30;
/** The cosine of the widest angle between two agents that go the same way. */
const SAME_WAY = 0.3;

/** Who goes before whom, and who may push whom. */
export class RightOfWay extends CrowdPhase {
  private spare = new Int32Array(0);

  constructor(
    context: CrowdContext,
    private readonly wishes: Wishes,
    private readonly gatherings: Gatherings,
  ) {
    super(context);
  }

  /** Works out what `sort` needs to know of an agent. */
  rank(id: number): void {
    const { modes, standing, wishes, steps } = this;
    if (steps.isFleeing[id]) {
      // The nearest to danger goes first, and drives the others before it.
      wishes.caste[id] = FLEEING;
      wishes.rank[id] = steps.threatGap[id];
      return;
    }
    if (this.context.isUrgent(id) || wishes.isParting[id]) wishes.caste[id] = URGENT;
    else
      wishes.caste[id] = modes.mode[id] >= MAKING_WAY ? CLEARING : modes.status[id] === MOVING ? TRAVELLING : SETTLED;
    wishes.rank[id] = standing.seniority[id] - FLUENCY_BONUS * standing.fluency[id];
  }

  /** Puts ranked agents in the order of their turns, by merging. The built-in sort calls back, and allocates. */
  sort(order: NodeList): void {
    const { count } = order;
    if (this.spare.length < count) this.spare = new Int32Array(order.nodes.length);
    for (let run = 1; run < count; run *= 2) {
      const { nodes } = order;
      const merged = this.spare;
      for (let first = 0; first < count; first += 2 * run) {
        const middle = Math.min(count, first + run);
        const end = Math.min(count, middle + run);
        for (let at = first, left = first, right = middle; at < end; at++) {
          const takesLeft = right === end || (left < middle && this.goesBefore(nodes[left], nodes[right]));
          merged[at] = nodes[takesLeft ? left++ : right++];
        }
      }
      this.spare = nodes;
      order.nodes = merged;
    }
  }

  private goesBefore(id: number, other: number): boolean {
    const { priority } = this.agents;
    const { caste, rank } = this.wishes;
    if (caste[id] !== caste[other]) return caste[id] < caste[other];
    return priority[id] !== priority[other] ? priority[id] > priority[other] : rank[id] <= rank[other];
  }

  /** Whether an agent may have another make way, in the turn of `patron`. */
  mayPush(id: number, other: number, patron: number): boolean {
    const { context, gatherings, wishes, agents } = this;
    const state = wishes.state[other];
    if (state >= DECIDING || context.isFixed(other)) return false;
    // A player slides along bodies, unless it outranks them.
    if (this.modes.mode[id] === DRIVEN) return agents.priority[id] > agents.priority[other];
    if (wishes.caste[patron] < TRAVELLING) return true;
    if (agents.quarry[id] === other + 1) return false;
    // One that is itself being pushed only passes the push on.
    const isOwnWish = wishes.pusher[id] < 0;
    if (isOwnWish && gatherings.areRivals(id, other)) return gatherings.mayPushRival(id, other);
    if (state === WAITING || context.waitsAtLink(other) || (isOwnWish && gatherings.joins(id, other))) return false;
    if (agents.priority[other] > agents.priority[patron] && this.standing.stuckFor[patron] < STUCK_SECONDS)
      return false;
    return (
      wishes.caste[patron] === TRAVELLING || this.modes.mode[other] !== RESTING || gatherings.mayDisturb(patron, other)
    );
  }

  /** Whether two agents want to pass each other, as against converging on one place. */
  opposes(id: number, other: number): boolean {
    const { wishX, wishY } = this.wishes;
    const { x, y } = this.agents;
    const { targetX, targetY } = this.routes;
    if (wishX[id] * wishX[other] + wishY[id] * wishY[other] >= 0) return false;
    if (this.modes.status[id] !== MOVING || this.modes.status[other] !== MOVING) return false;
    return (targetX[id] - x[id]) * (targetX[other] - x[id]) + (targetY[id] - y[id]) * (targetY[other] - y[id]) < 0;
  }

  /** Whether one that is in an agent's way goes the same way, and is its equal, and so is followed and not pushed. */
  queuesBehind(id: number, other: number): boolean {
    const { wishX, wishY, caste } = this.wishes;
    const { priority, x, y } = this.agents;
    if (priority[other] < priority[id] || caste[other] > caste[id]) return false;
    const isLeaving = wishX[other] * (x[other] - x[id]) + wishY[other] * (y[other] - y[id]) > 0;
    const alike = wishX[other] * wishX[id] + wishY[other] * wishY[id];
    return isLeaving && alike > SAME_WAY * norm(wishX[id], wishY[id]) * norm(wishX[other], wishY[other]);
  }
}
