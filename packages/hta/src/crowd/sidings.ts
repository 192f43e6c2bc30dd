import { MAKING_WAY, MOVING, RESTING } from '../agents/modes.js';
import { pullString } from '../planning/string-pull.js';
import { ENDS_SHORT } from '../routing/paths.js';
import { ROUTE } from '../routing/plan-queue.js';
import { norm, scratchPoint } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import type { SpatialHash } from '../storage/spatial-hash.js';
import { type CrowdContext, CrowdPhase } from './context.js';
import type { Turn } from './jostle.js';
import { type RefugeOutcome, RefugeSearch, runsInto } from './refuge-search.js';

/** Seconds for which an agent is held up before pushing is taken to have failed, and between its later tries. */
const STUCK_SECONDS = 0.75;
/** An agent that averages less than this share of its speed gets nowhere. */
const CRAWL = 0.25;
/** How often, between orders, an agent that is going back to its spot moves others off theirs. Two may want the same. */
const MOST_DISTURBANCES = 8;
/** An agent that is held up for this many seconds on its way to a refuge is given this many times the touching distance. */
const WEDGED_SECONDS = 0.3;
const WEDGE_ROOM = 1.25;
/** The cosine of the widest angle from its course at which a body is in front of an agent, and not beside it. */
const HEAD_ON = 0.7;
/** Seconds after which an agent stops waiting for another to pass. */
const LONGEST_WAIT = 30;
/** For clearing one agent: enough to shift a file of about four. */
const MOST_SEARCHES = 16;
/** Deadlocks undone in one tick. The others wait for a later one. */
const MOST_IN_A_TICK = 2;

/**
 * Undoes the deadlocks of passages one body wide, where a push cannot steer anyone round a corner or into a side passage.
 * The loser walks to a refuge off the winner's path, and waits there until the winner has passed the fork.
 */
export class Sidings extends CrowdPhase {
  private readonly search: RefugeSearch;
  /** Pairs of a stuck agent and its blocker. */
  private readonly deadlocks = new NodeList();
  private readonly point = scratchPoint();

  constructor(context: CrowdContext, hash: SpatialHash) {
    super(context);
    this.search = new RefugeSearch(context, hash);
  }

  /** Whether an agent that has met a body has got nowhere for some time. Its steps do not tell: they may go to and fro. */
  isStuck(id: number): boolean {
    const { x, y, speed } = this.agents;
    const { heldUpX, heldUpY, sidingAt } = this.standing;
    const { now } = this.context.clock;
    const hasMovedOn = norm(x[id] - heldUpX[id], y[id] - heldUpY[id]) > CRAWL * speed[id] * STUCK_SECONDS;
    if (!hasMovedOn) return now >= sidingAt[id];
    heldUpX[id] = x[id];
    heldUpY[id] = y[id];
    sidingAt[id] = now + STUCK_SECONDS;
    return false;
  }

  /** For a stuck agent. Nothing comes of it if the blocker is only ahead in a queue. */
  report(id: number, blocker: number): void {
    const { agents, deadlocks, point, modes, standing } = this;
    point.x = agents.x[id];
    point.y = agents.y[id];
    const isOpposed =
      modes.status[blocker] !== MOVING || !this.paths.has(blocker) || runsInto(this.context, blocker, id, point);
    if (!(isOpposed || standing.makesWayFor[id]) || deadlocks.count === 2 * MOST_IN_A_TICK) return;
    if (modes.status[id] !== MOVING && modes.mode[blocker] === RESTING && !standing.makesWayFor[id]) {
      if (standing.disturbances[id] === MOST_DISTURBANCES) return;
      standing.disturbances[id]++;
    }
    standing.sidingAt[id] = this.context.clock.now + STUCK_SECONDS;
    deadlocks.push(id);
    deadlocks.push(blocker);
  }

  /** Makes a held-up agent want to step back, if it has wedged one that is trying to get out of its way. */
  giveRoom(id: number, turn: Turn): void {
    const { agents, paths } = this;
    const { x, y, radius } = agents;
    const { points } = paths;
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      if (!this.context.isSidetracking(other) || this.standing.stalledFor[other] < WEDGED_SECONDS) continue;
      const outX = x[id] - x[other];
      const outY = y[id] - y[other];
      const distance = norm(outX, outY);
      if (!(distance > 0 && distance < WEDGE_ROOM * (radius[id] + radius[other]))) continue;
      const aheadX = points[paths.firstIndex(other)] - x[other];
      const aheadY = points[paths.firstIndex(other) + 1] - y[other];
      if (outX * aheadX + outY * aheadY > HEAD_ON * distance * norm(aheadX, aheadY)) continue;
      const stride = Math.min((WEDGE_ROOM - 1) * radius[id], agents.speed[id] * this.context.clock.dt);
      turn.wantX = (outX * stride) / distance;
      turn.wantY = (outY * stride) / distance;
      return;
    }
  }

  /** After the steps have been taken. */
  resolve(): void {
    const { deadlocks } = this;
    for (let i = 0; i < deadlocks.count; i += 2) this.undo(deadlocks.nodes[i], deadlocks.nodes[i + 1]);
    deadlocks.count = 0;
  }

  /** For an agent that is making way, once a tick: sends it on when it need wait no longer. */
  review(id: number): void {
    const { agents, point, modes, paths, standing } = this;
    const { clock, world } = this.context;
    const winner = standing.makesWayFor[id] - 1;
    const isSwapping = standing.makesWayFor[winner] === id + 1;
    point.x = standing.forkX[id];
    point.y = standing.forkY[id];
    const isOver =
      !world.settings.avoidance ||
      clock.now >= standing.waitsUntil[id] ||
      this.steps.isFleeing[id] === 1 ||
      modes.mode[id] !== MAKING_WAY ||
      modes.mode[winner] === RESTING ||
      agents.serial[winner] === 0 ||
      (standing.makesWayFor[winner] !== 0 && !isSwapping && !standing.isEvicted[winner]);
    const isAtFork =
      norm(point.x - agents.x[winner], point.y - agents.y[winner]) < agents.radius[id] + agents.radius[winner];
    const hasPassed = paths.has(winner)
      ? !isAtFork && !runsInto(this.context, winner, id, point)
      : standing.isEvicted[winner] === 1;
    if (!isOver && (!hasPassed || (isSwapping && standing.isEvicted[id]))) return;
    this.context.stopMakingWay(id);
    this.context.queue.request(id, ROUTE);
    // The evicted one is past the fork, and waits there.
    if (isSwapping) paths.drop(winner);
  }

  private undo(id: number, blocker: number): void {
    const { paths } = this;
    const patron = this.patronOf(id);
    const rival = this.patronOf(blocker);
    if (patron !== id) {
      if (!this.standing.isEvicted[id]) this.clear(id, patron);
      else if (blocker !== patron || !paths.has(blocker)) this.clear(blocker, id);
    } else if (rival !== blocker) {
      if (rival === id ? !paths.has(blocker) : this.outranks(id, rival)) this.pass(id, blocker);
    } else if (!paths.has(blocker) || this.outranks(id, blocker)) this.pass(id, blocker);
    else this.pass(blocker, id);
  }

  private pass(winner: number, loser: number): void {
    if (!this.paths.has(winner) || this.clear(loser, winner) !== 'deadEnd' || this.evict(loser, winner)) return;
    // There may be a fork beyond the winner's target, at which the two can swap afterwards.
    this.clear(loser, winner, true);
  }

  /** Leads the loser out of a dead end that the winner wants, past a refuge where the winner waits for it. */
  private evict(loser: number, winner: number): boolean {
    const { search, standing } = this;
    if (!this.context.canMakeWay(winner) || !search.findWayOut(loser, winner)) return false;
    this.send(loser, winner);
    standing.isEvicted[loser] = 1;
    if (this.clear(winner, loser) !== 'found') {
      this.context.stopMakingWay(loser);
      return false;
    }
    standing.forkX[loser] = standing.forkX[winner];
    standing.forkY[loser] = standing.forkY[winner];
    return true;
  }

  /** Sends an agent to a refuge. Those between it and the nearest free one are shifted along first, the farthest first. */
  private clear(first: number, winner: number, mayBeShutIn = false): RefugeOutcome {
    const { agents, search } = this;
    if (!this.context.canMakeWay(first)) return 'unknown';
    search.fork.x = agents.x[first];
    search.fork.y = agents.y[first];
    for (let id = first, left = MOST_SEARCHES; left > 0; left--) {
      const outcome = search.find(id, winner, first, mayBeShutIn);
      if (outcome !== 'found') return outcome;
      if (search.lastBody >= 0) id = search.lastBody;
      else {
        this.send(id, winner);
        if (id === first) return outcome;
        id = first;
      }
    }
    return 'unknown';
  }

  private send(id: number, winner: number): void {
    const { context, standing } = this;
    const { path, fork } = this.search;
    const { body } = this.search;
    body.layOut(path, body.keepOuts);
    pullString(body);
    context.dropRoute(id);
    this.paths.adopt(id, body.points, ENDS_SHORT);
    this.modes.makeWay(id);
    standing.makesWayFor[id] = winner + 1;
    standing.forkX[id] = fork.x;
    standing.forkY[id] = fork.y;
    standing.waitsUntil[id] = context.clock.now + LONGEST_WAIT;
    standing.isEvicted[id] = standing.stalledFor[id] = 0;
    standing.yieldFor[id] = standing.yieldFor[winner] = 0;
  }

  /** The agent on whose behalf another moves. */
  private patronOf(id: number): number {
    const { standing } = this;
    return standing.makesWayFor[id] === 0 ? id : standing.makesWayFor[id] - 1;
  }

  private outranks(id: number, other: number): boolean {
    const { status } = this.modes;
    const { rank } = this.standing;
    if ((status[id] === MOVING) !== (status[other] === MOVING)) return status[id] === MOVING;
    return rank[id] === rank[other] ? id < other : rank[id] < rank[other];
  }
}
