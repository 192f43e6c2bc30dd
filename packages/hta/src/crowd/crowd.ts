import { Sweep } from '@navgym/grid';
import { IDLE, LEAVING_WALL, MOVING, ON_GOAL, RESTING } from '../agents/modes.js';
import { ENDS_AT_TARGET } from '../routing/paths.js';
import { REFINE } from '../routing/plan-queue.js';
import type { Gate } from '../steering/gate.js';
import { norm } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import { SpatialHash } from '../storage/spatial-hash.js';
import { type CrowdContext, CrowdPhase } from './context.js';
import { Jostle, type Manners, type Turn, WAITING } from './jostle.js';
import { EXIT_SECONDS, LinkExits } from './link-exits.js';
import { Piles } from './piles.js';
import { RightOfWay } from './right-of-way.js';
import { Sidings } from './sidings.js';

/** An agent that makes less than this share of a full step has been held up. */
const GOOD_PROGRESS = 0.8;
/** Seconds for which an agent tries to get round one that is resting, before it pushes. */
const COURTESY_SECONDS = 0.4;
/** Seconds for which an agent is kept from a spot that is two bodies away, before it makes do with where it is. */
const LAST_STEPS_SECONDS = 5;
/** The share of a stall that each second of progress forgets, so that a long queue is not held against the next body met. */
const FORGETTING = 0.5;
/** Seconds for which an agent struggles with others at rest to get to its spot. */
const RETURN_SECONDS = 1.5;
/** Seconds for which a member of a group pushes through those that have arrived, before it gives up its spot. */
const SPOT_SECONDS = 5;
/** With more bodies than this about, it is a crowd that holds an agent up, and not a narrow passage. */
const FEW_BODIES = 4;

/** The avoidance phase: who goes first, who may push whom, and when a trip through a crowd is over. */
export class Crowd extends CrowdPhase implements Manners {
  readonly exits: LinkExits;
  readonly sidings: Sidings;
  private readonly hash: SpatialHash;
  private readonly jostle: Jostle;
  private readonly rightOfWay: RightOfWay;
  private readonly piles: Piles;
  /** Agents that will rest wherever this tick leaves them. */
  private readonly settling = new NodeList();
  private readonly berth = new Sweep();

  constructor(context: CrowdContext, gate: Gate) {
    super(context);
    this.hash = new SpatialHash(this.agents, 10, 1);
    this.jostle = new Jostle(context, gate, this.hash, this);
    this.rightOfWay = new RightOfWay(context);
    this.exits = new LinkExits(context, this.hash);
    this.piles = new Piles(context);
    this.sidings = new Sidings(context, this.hash);
  }

  /** Changes the proposed steps so that no two bodies come to overlap. */
  avoid(): void {
    const { agents, jostle } = this;
    this.hash.rebuild();

    this.piles.beginTick();
    if (jostle.states.length < agents.count) jostle.states = new Uint8Array(agents.serial.length);
    jostle.states.fill(WAITING);
    let topSpeed = 0;
    for (let id = 0; id < agents.count; id++) if (agents.speed[id] > topSpeed) topSpeed = agents.speed[id];
    jostle.longestStep = topSpeed * this.context.clock.dt;
    for (let id = 0; id < agents.count; id++) {
      if (this.modes.status[id] !== MOVING || this.isUrgent(id)) this.standing.yieldFor[id] = 0;
      else if (this.rightOfWay.goesOnYielding(id)) this.steps.standStill(id);
    }
    for (let group = 0; group < 4; group++) {
      for (let id = 0; id < agents.count; id++) {
        if (jostle.states[id] === WAITING && agents.serial[id] !== 0 && this.groupOf(id) === group) this.takeTurn(id);
      }
    }
  }

  /** Whether an agent is in danger, or is clearing a passage. */
  private isUrgent(id: number): boolean {
    const { isFleeing } = this.steps;
    const { makesWayFor } = this.standing;
    return (isFleeing[id] | makesWayFor[id]) !== 0 || this.modes.mode[id] === LEAVING_WALL;
  }

  /** The urgent go first, then those pressing on with a trip, then those giving way, then the rest. */
  private groupOf(id: number): number {
    const { status } = this.modes;
    const { nextX, nextY } = this.steps;
    const { x, y } = this.agents;
    if (this.isUrgent(id)) return 0;
    return status[id] !== MOVING ? 3 : nextX[id] !== x[id] || nextY[id] !== y[id] ? 1 : 2;
  }

  /** After the steps have been taken. */
  settle(): void {
    const { settling, modes, routes } = this;
    for (let i = 0; i < settling.count; i++) {
      const id = settling.nodes[i];
      const outcome = routes.outcome[id];
      if (outcome === ON_GOAL || modes.status[id] === IDLE) this.context.settleHere(id);
      // It keeps its goal, for when a way opens.
      else this.context.restHere(id, outcome);
      this.standing.stalledFor[id] = 0;
      modes.arrive(id, routes.outcome[id]);
    }
    settling.count = 0;
    this.sidings.resolve();
  }

  mayPush(id: number, other: number, isPushed: boolean): boolean {
    const { agents, modes, standing } = this;
    if (agents.holdsGround[other] && modes.status[other] !== MOVING) return false;
    if (modes.mode[other] === LEAVING_WALL || agents.speed[other] === 0) return false;
    if (this.steps.isFleeing[id]) return true;
    if (standing.makesWayFor[id] | standing.makesWayFor[other])
      return this.context.isSidetracking(id) && !this.context.isSidetracking(other);
    if (this.context.waitsAtLink(other) && standing.pinnedFor[other] < EXIT_SECONDS) return false;
    if (this.groupOf(other) === 1) return modes.status[id] === MOVING && standing.rank[id] <= standing.rank[other];
    if (isPushed) return true;
    if (modes.status[id] !== MOVING) return modes.mode[other] !== RESTING || this.jostle.isLeavingOverlap;
    if (modes.mode[other] === RESTING && standing.stalledFor[id] < COURTESY_SECONDS && this.hasRoomRound(id, other))
      return false;
    return !(this.piles.belongTogether(id, other) && this.piles.isNearEnough(id, other));
  }

  /** Whether the walls leave `id` a way round `other` on every side. */
  hasRoomRound(id: number, other: number): boolean {
    const { agents, berth } = this;
    berth.ax = berth.bx = agents.x[other];
    berth.ay = berth.by = agents.y[other];
    berth.radius = agents.radius[other] + 2 * agents.radius[id];
    return berth.clears(this.context.map.walls.bits);
  }

  queuesBehind(id: number, other: number): boolean {
    const { stalledFor, rank } = this.standing;
    const { status } = this.modes;
    const { isFleeing } = this.steps;
    if (stalledFor[id] === 0 || rank[id] !== rank[other] || status[other] !== MOVING || isFleeing[id]) return false;
    return this.rightOfWay.isBehind(id, other);
  }

  onLead(id: number, turn: Turn): void {
    const { steps } = this;
    if (this.rightOfWay.isYielding(id)) this.rightOfWay.giveWay(id, turn);
    else if (this.modes.mode[id] === RESTING && !steps.isFleeing[id]) this.piles.recentre(id, turn);
    else if (this.standing.stalledFor[id] > 0 && !steps.isFleeing[id]) this.sidings.giveRoom(id, turn);
  }

  onYield(id: number, pusher: number, turn: Turn): void {
    const { modes, steps } = this;
    if (modes.status[id] !== MOVING) {
      // A pile makes room for its own, and does not press back.
      if (
        modes.mode[id] === RESTING &&
        !steps.isFleeing[pusher] &&
        modes.status[pusher] !== IDLE &&
        this.piles.belongTogether(pusher, id)
      ) {
        this.settling.push(id);
      } else if (modes.status[pusher] !== MOVING && !steps.isFleeing[pusher]) this.struggle(id, pusher);
      return;
    }
    if (!this.rightOfWay.isYielding(id)) this.noteProgress(id, turn);
  }

  /** Keeps a disc on an agent for as long as it stands and holds its ground, so that routes go round it. */
  markHeldGround(id: number, avoidance: boolean): void {
    const { agents } = this;
    const { world, threats } = this.context;
    const { table } = threats;
    const disc = agents.heldDisc[id] - 1;
    const holds = avoidance && agents.holdsGround[id] === 1 && this.modes.mode[id] === RESTING;
    if (disc >= 0 && (!holds || table.x[disc] !== agents.x[id] || table.y[disc] !== agents.y[id])) {
      table.delete(disc);
      agents.heldDisc[id] = 0;
    } else if (disc < 0 && holds) {
      agents.heldDisc[id] = 1 + table.create(++world.lastSerial, agents.x[id], agents.y[id], agents.radius[id], id + 1);
    }
  }

  private takeTurn(id: number): void {
    const { agents, steps } = this;
    const wasResting = this.modes.mode[id] === RESTING && !steps.isFleeing[id] && !this.paths.has(id);
    const wasYielding = this.rightOfWay.isYielding(id);
    if (wasResting) this.standing.struggledFor[id] = 0;
    const turn = this.jostle.lead(id);
    if (wasYielding) return;
    if (!wasResting) this.noteProgress(id, turn);
    else if (steps.nextX[id] !== agents.x[id] || steps.nextY[id] !== agents.y[id]) this.settling.push(id);
  }

  private isAlmostThere(id: number, blocker: number): boolean {
    const { x, y, radius } = this.agents;
    const { targetX, targetY } = this.routes;
    const { end: pathEnd } = this.paths;
    return (
      pathEnd[id] === ENDS_AT_TARGET &&
      norm(targetX[id] - x[id], targetY[id] - y[id]) < 2 * (radius[id] + radius[blocker])
    );
  }

  /** For an agent on its way back to its spot, among others whose trips are over too. It gives up sooner if that is taken. */
  private struggle(id: number, other: number): void {
    const { struggledFor, makesWayFor } = this.standing;
    const { x, y, radius } = this.agents;
    const { targetX, targetY } = this.routes;
    if (makesWayFor[id] | makesWayFor[other]) return;
    const isTaken =
      this.modes.mode[other] === RESTING &&
      norm(x[other] - targetX[id], y[other] - targetY[id]) < radius[id] + radius[other];
    struggledFor[id] += this.context.clock.dt;
    if (struggledFor[id] > (isTaken ? RETURN_SECONDS : 2 * RETURN_SECONDS)) this.settling.push(id);
  }

  /** Whether it is the walls that keep a stuck agent from its blocker's other side, and it has reason to get there. */
  private needsSiding(id: number, { blocker, count }: Turn): boolean {
    const { makesWayFor } = this.standing;
    const { status } = this.modes;
    const { group } = this.goals;
    if (makesWayFor[id] | makesWayFor[blocker]) return true;
    if (count > FEW_BODIES || this.hasRoomRound(id, blocker) || this.piles.belongTogether(id, blocker)) return false;
    if (status[blocker] === MOVING) return true;
    if (group[id] !== 0 && group[id] === group[blocker]) return false;
    return status[id] === MOVING || !this.isAlmostThere(id, blocker);
  }

  private noteProgress(id: number, turn: Turn): void {
    const { agents, goals, modes, standing } = this;
    const { clock, queue } = this.context;
    const { blocker } = turn;
    // A short step that is turned aside gets nowhere, however much of it is taken.
    const progress = turn.worth * norm(turn.wantX, turn.wantY);
    standing.stalledFor[id] =
      blocker >= 0 && progress < GOOD_PROGRESS * agents.speed[id] * clock.dt
        ? standing.stalledFor[id] + clock.dt
        : Math.max(0, standing.stalledFor[id] - clock.dt * (1 + FORGETTING * standing.stalledFor[id]));
    if (blocker < 0 || this.steps.isFleeing[id] || modes.mode[id] === LEAVING_WALL) return;
    if (this.sidings.isStuck(id) && this.needsSiding(id, turn)) this.sidings.report(id, blocker);
    if (standing.makesWayFor[id] | standing.makesWayFor[blocker]) return;
    if (standing.stalledFor[id] > LAST_STEPS_SECONDS && this.isAlmostThere(id, blocker)) this.settling.push(id);
    else if (modes.status[blocker] === MOVING) {
      if (modes.status[id] === MOVING) this.rightOfWay.meet(id, turn);
    } else if (modes.status[id] !== MOVING) this.struggle(id, blocker);
    else if (this.piles.belongTogether(id, blocker) && this.piles.isNearEnough(id, blocker)) {
      // Until then it is still sliding into a gap.
      standing.struggledFor[id] += clock.dt;
      if (standing.stalledFor[id] < COURTESY_SECONDS && standing.struggledFor[id] < RETURN_SECONDS) return;
      if (goals.field[id] !== 0) goals.givenGoals.copyWithin(2 * id, 2 * blocker, 2 * blocker + 2);
      this.settling.push(id);
    } else if (agents.heldDisc[blocker] && clock.now >= this.routes.replanAt[id]) queue.request(id, REFINE);
    else if (goals.group[id] !== 0 && goals.group[id] === goals.group[blocker]) {
      standing.struggledFor[id] += clock.dt;
      if (standing.struggledFor[id] > SPOT_SECONDS) this.settling.push(id);
    }
  }
}
