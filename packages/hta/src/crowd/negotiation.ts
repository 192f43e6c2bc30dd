import { ARRIVED, CROWDED_OUT, IDLE, RESTING } from '../agents/modes.js';
import type { Gate } from '../steering/gate.js';
import { norm } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import { Chooser } from './chooser.js';
import { type Company, FIXED, PRESSING, YIELDING } from './company.js';
import { BEAT, type CrowdContext, CrowdPhase, STUCK_SECONDS } from './context.js';
import { Decision } from './decision.js';
import type { Gatherings } from './gatherings.js';
import type { Lookout } from './lookout.js';
import { RightOfWay, SETTLED, TRAVELLING, URGENT } from './right-of-way.js';
import { DECIDED, DECIDING, UNDECIDED, WAITING, type Wishes } from './wishes.js';

/** The longest chain of agents that one agent can set in motion. */
const LONGEST_CHAIN = 32;
/** How many courses an agent asks others to clear before it makes do. */
const MOST_REQUESTS = 2;
/** How much an agent minds a coming collision with one that has the right of way, and with one that has not. */
const DREAD_OF_BETTERS = 0.6;
const DREAD_OF_OTHERS = 0.4;
/** One at its ease minds this much more, and so turns aside early and little. In a jam that would leave gaps unused. */
const DREAD_AT_EASE = 1.4;
/** Below this fluency, it is not at its ease at all. */
const UNEASY = 0.7;
/** The share of its opposition that an agent passes on to each neighbour. */
const HEARSAY = 0.97;

/**
 * Decides everyone's course for one beat, by priority inheritance. Agents take turns in order of their right of way.
 * Each claims a velocity, and lends its turn to those in the way of it, who lend it on. It then keeps the best course that
 * they have left room for. Nobody who decides later may cut across that.
 */
export class Negotiation extends CrowdPhase {
  private readonly chooser: Chooser;
  private readonly rightOfWay: RightOfWay;
  /** By depth in the chain. */
  private readonly decisions: Decision[] = [];
  private readonly order = new NodeList();
  /** The agent whose turn it is. */
  private patron = 0;

  constructor(
    context: CrowdContext,
    gate: Gate,
    private readonly lookout: Lookout,
    private readonly wishes: Wishes,
    private readonly gatherings: Gatherings,
  ) {
    super(context);
    this.chooser = new Chooser(context, gate, wishes, gatherings);
    this.rightOfWay = new RightOfWay(context, wishes, gatherings);
  }

  run(): void {
    const { agents, wishes, order, courses, context } = this;
    order.count = 0;
    for (let id = 0; id < agents.count; id++) {
      if (agents.serial[id] === 0) continue;
      courses.isUrgent[id] = +context.isUrgent(id);
      if (this.lookout.keepsCourse(id)) {
        wishes.state[id] = DECIDED;
        wishes.patron[id] = id;
        continue;
      }
      courses.release(id);
      if (this.lookout.findsWayClear(id)) {
        wishes.grant(id);
        continue;
      }
      this.rightOfWay.rank(id);
      // One at rest need only look out if somebody might walk into it.
      const isExposed = (agents.category[id] & wishes.heededByAll) === 0 && !context.isFixed(id);
      if (isExposed || wishes.hasWish(id)) order.push(id);
    }
    this.rightOfWay.sort(order);
    for (let i = 0; i < order.count; i++) {
      this.patron = order.nodes[i];
      if (wishes.state[this.patron] === UNDECIDED) this.decide(this.patron, 0, -1);
    }
  }

  private decisionAt(depth: number): Decision {
    this.decisions[depth] ??= new Decision(this.context, this.wishes);
    return this.decisions[depth];
  }

  /** `leader` is the agent whose way it is being asked to leave, or -1. */
  private decide(id: number, depth: number, leader: number): void {
    const { wishes } = this;
    const decision = this.decisionAt(depth);
    const { company, best } = decision;
    decision.id = id;
    decision.leader = leader;
    decision.keepsRange = leader >= 0 && this.gatherings.keepsRange(id, this.patron);
    wishes.state[id] = DECIDING;
    wishes.patron[id] = this.patron;
    wishes.velocityX[id] = wishes.velocityY[id] = 0;
    this.lookout.gather(id, company);
    if (company.nearCount > 0 && wishes.hasWish(id)) {
      wishes.roundCorner(id);
      this.noteOpposition(id, company);
      if (depth < LONGEST_CHAIN) this.letQueueMove(decision, depth);
    }
    for (let requests = depth < LONGEST_CHAIN ? MOST_REQUESTS : 0; ; requests--) {
      this.cast(decision, requests > 0);
      this.chooser.choose(decision);
      wishes.velocityX[id] = best.x;
      wishes.velocityY[id] = best.y;
      wishes.claimSeconds[id] = best.horizon;
      if (!this.clearWay(decision, depth)) break;
    }
    this.grant(decision);
    this.lookout.noteCourse(decision);
  }

  /** Word of an oncoming stream passes back through a queue. */
  private noteOpposition(id: number, { ids, nearCount }: Company): void {
    const { opposition } = this.standing;
    for (let i = 0; i < nearCount; i++) {
      const heard = this.rightOfWay.opposes(id, ids[i]) ? 1 : HEARSAY * opposition[ids[i]];
      if (heard > opposition[id]) opposition[id] = heard;
    }
  }

  /** Those ahead in the same queue decide first, with the agent's right of way, instead of being pushed off their line. */
  private letQueueMove({ id, company, best }: Decision, depth: number): void {
    const { wishX, wishY, state, wishSeconds } = this.wishes;
    best.x = wishX[id];
    best.y = wishY[id];
    best.horizon = wishSeconds[id];
    for (let i = 0; i < company.nearCount; i++) {
      const other = company.ids[i];
      if (state[other] === UNDECIDED && best.runsInto(company, i) && this.rightOfWay.queuesBehind(id, other))
        this.decide(other, depth + 1, -1);
    }
  }

  /** Gives each of the company its role. */
  private cast(decision: Decision, mayAsk: boolean): void {
    const { wishes, context, agents } = this;
    const { id, company } = decision;
    const { state, velocityX, velocityY } = wishes;
    const isStuck = this.standing.stuckFor[id] > STUCK_SECONDS;
    decision.isPressed = false;
    decision.ease = Math.max(0, (this.standing.fluency[id] - UNEASY) / (1 - UNEASY));
    const caution = 1 + DREAD_AT_EASE * decision.ease;
    for (let i = 0; i < company.count; i++) {
      const other = company.ids[i];
      const isMoving = velocityX[other] !== 0 || velocityY[other] !== 0;
      const isHeeded = context.avoids(other, id);
      if (isMoving && (state[other] === DECIDING || !isHeeded)) {
        company.roles[i] = PRESSING;
        decision.isPressed = true;
        if (!isHeeded && decision.leader < 0) decision.leader = other;
      } else {
        const yields = mayAsk && isHeeded && i < company.nearCount && this.rightOfWay.mayPush(id, other, this.patron);
        company.roles[i] = yields ? YIELDING : FIXED;
      }
      const isLesser = agents.priority[other] < agents.priority[id] && !context.isFixed(other);
      if (wishes.caste[id] <= URGENT || (isStuck && !isMoving)) company.dread[i] = 0;
      else if (isMoving && (state[other] >= DECIDING || !isHeeded)) company.dread[i] = caution * DREAD_OF_BETTERS;
      else company.dread[i] = isLesser ? 0 : caution * DREAD_OF_OTHERS;
    }
    const hasHaste = decision.isPressed && !wishes.isParting[id];
    decision.speed = hasHaste ? agents.speed[id] : norm(wishes.wishX[id], wishes.wishY[id]);
    decision.isPressed ||= wishes.isParting[id] === 1;
  }

  /** Has everyone in the way of the claim decide now, nearest first. Returns whether there was anyone. */
  private clearWay({ id, company, best, leader }: Decision, depth: number): boolean {
    const { state, pusher } = this.wishes;
    let hasAsked = false;
    for (let i = 0; i < company.nearCount; i++) {
      if (company.roles[i] !== YIELDING || !best.runsInto(company, i)) continue;
      const other = company.ids[i];
      hasAsked = true;
      if (state[other] >= DECIDING) continue;
      pusher[other] = id;
      this.decide(other, depth + 1, leader < 0 ? id : leader);
    }
    return hasAsked;
  }

  private grant({ id, best, isDetour, via }: Decision): void {
    const { courses, wishes } = this;
    const speed = norm(best.x, best.y);
    if (speed > 0 || wishes.pusher[id] >= 0) wishes.state[id] = DECIDED;
    else wishes.state[id] = wishes.hasWish(id) ? WAITING : UNDECIDED;
    courses.isDetouring[id] = +isDetour;
    if (!isDetour) {
      courses.pace[id] = wishes.hasWish(id) && best.share < 1 ? speed / this.agents.speed[id] || 0 : 1;
      return;
    }
    courses.pace[id] = via >= 0 ? 1 : Math.min(1, speed / this.agents.speed[id]);
    courses.detourX[id] = best.end.x;
    courses.detourY[id] = best.end.y;
    courses.via[id] = via + 1;
    courses.settles[id] = +(this.modes.mode[id] === RESTING && this.givesUpSpot(id));
    if (wishes.pusher[id] >= 0) this.notePush(id);
  }

  /** One that rests in a pile, or on top of another, is as well off on one spot as on the next. */
  private givesUpSpot(id: number): boolean {
    const { goals, patron, modes, wishes } = this;
    if (this.routes.outcome[id] === CROWDED_OUT) return true;
    if (wishes.isParting[id] || wishes.isParting[patron]) return goals.range[id] === 0 || modes.status[id] !== ARRIVED;
    if (modes.status[id] === IDLE || this.context.isUrgent(id) || id === patron) return false;
    return this.gatherings.areMates(id, patron) || (goals.range[id] === 0 && !goals.isAsGiven(id));
  }

  private notePush(id: number): void {
    const { standing, patron } = this;
    const { caste } = this.wishes;
    standing.pushedAt[id] = this.context.clock.now;
    if (caste[id] !== SETTLED) return;
    standing.displacedBy[id] = patron + 1;
    if (caste[patron] === SETTLED) standing.hinderedFor[patron] += BEAT;
    else if (caste[patron] === TRAVELLING) standing.hinderedFor[id] = 0;
  }
}
