import type { Point } from '@navgym/grid';
import { type AgentTable, ENDS_SHORT, MOVING, PATH_ROOM } from '../agents/agent-table.js';
import type { AgentContext } from '../agents/context.js';
import { ROUTE } from '../agents/plan-queue.js';
import { norm } from '../map/layout.js';
import { NodeList } from '../planning/lists.js';
import { pullString } from '../planning/string-pull.js';
import type { SpatialHash } from '../spatial-hash.js';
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
export class Sidings {
  private readonly agents: AgentTable;
  private readonly search: RefugeSearch;
  /** Pairs of a stuck agent and its blocker. */
  private readonly deadlocks = new NodeList();
  private readonly point: Point = { x: 0.5, y: 0.5 };

  constructor(
    private readonly context: AgentContext,
    hash: SpatialHash,
  ) {
    this.agents = context.agents;
    this.search = new RefugeSearch(context, hash);
  }

  /** Whether an agent that has met a body has got nowhere for some time. Its steps do not tell: they may go to and fro. */
  isStuck(id: number): boolean {
    const { x, y, heldUpX, heldUpY, speed, sidingAt } = this.agents;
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
    const { agents, deadlocks, point } = this;
    point.x = agents.x[id];
    point.y = agents.y[id];
    const isOpposed =
      agents.status[blocker] !== MOVING || !agents.hasPath(blocker) || runsInto(agents, blocker, id, point);
    if (!(isOpposed || agents.makesWayFor[id]) || deadlocks.count === 2 * MOST_IN_A_TICK) return;
    if (agents.status[id] !== MOVING && agents.isResting[blocker] && !agents.makesWayFor[id]) {
      if (agents.disturbances[id] === MOST_DISTURBANCES) return;
      agents.disturbances[id]++;
    }
    agents.sidingAt[id] = this.context.clock.now + STUCK_SECONDS;
    deadlocks.push(id);
    deadlocks.push(blocker);
  }

  /** Makes a held-up agent want to step back, if it has wedged one that is trying to get out of its way. */
  giveRoom(id: number, turn: Turn): void {
    const { agents } = this;
    const { x, y, radius, paths, pathAt } = agents;
    for (let i = 0; i < turn.count; i++) {
      const other = turn.ids[i];
      if (!agents.isSidetracking(other) || agents.stalledFor[other] < WEDGED_SECONDS) continue;
      const outX = x[id] - x[other];
      const outY = y[id] - y[other];
      const distance = norm(outX, outY);
      if (!(distance > 0 && distance < WEDGE_ROOM * (radius[id] + radius[other]))) continue;
      const aheadX = paths[2 * (other * PATH_ROOM + pathAt[other])] - x[other];
      const aheadY = paths[2 * (other * PATH_ROOM + pathAt[other]) + 1] - y[other];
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
    const { agents, point } = this;
    const { clock, world } = this.context;
    const winner = agents.makesWayFor[id] - 1;
    const isSwapping = agents.makesWayFor[winner] === id + 1;
    point.x = agents.forkX[id];
    point.y = agents.forkY[id];
    const isOver =
      !world.settings.avoidance ||
      clock.now >= agents.waitsUntil[id] ||
      agents.isFleeing[id] + agents.isInWall[id] + agents.isResting[winner] > 0 ||
      agents.serial[winner] === 0 ||
      (agents.makesWayFor[winner] !== 0 && !isSwapping && !agents.isEvicted[winner]);
    const isAtFork =
      norm(point.x - agents.x[winner], point.y - agents.y[winner]) < agents.radius[id] + agents.radius[winner];
    const hasPassed = agents.hasPath(winner)
      ? !isAtFork && !runsInto(agents, winner, id, point)
      : agents.isEvicted[winner] === 1;
    if (!isOver && (!hasPassed || (isSwapping && agents.isEvicted[id]))) return;
    agents.stopMakingWay(id);
    this.context.queue.request(id, ROUTE);
    // The evicted one is past the fork, and waits there.
    if (isSwapping) agents.dropPath(winner);
  }

  private undo(id: number, blocker: number): void {
    const { agents } = this;
    const patron = this.patronOf(id);
    const rival = this.patronOf(blocker);
    if (patron !== id) {
      if (!agents.isEvicted[id]) this.clear(id, patron);
      else if (blocker !== patron || !agents.hasPath(blocker)) this.clear(blocker, id);
    } else if (rival !== blocker) {
      if (rival === id ? !agents.hasPath(blocker) : this.outranks(id, rival)) this.pass(id, blocker);
    } else if (!agents.hasPath(blocker) || this.outranks(id, blocker)) this.pass(id, blocker);
    else this.pass(blocker, id);
  }

  private pass(winner: number, loser: number): void {
    if (!this.agents.hasPath(winner) || this.clear(loser, winner) !== 'deadEnd' || this.evict(loser, winner)) return;
    // There may be a fork beyond the winner's target, at which the two can swap afterwards.
    this.clear(loser, winner, true);
  }

  /** Leads the loser out of a dead end that the winner wants, past a refuge where the winner waits for it. */
  private evict(loser: number, winner: number): boolean {
    const { agents, search } = this;
    if (!agents.canMakeWay(winner) || !search.findWayOut(loser, winner)) return false;
    this.send(loser, winner);
    agents.isEvicted[loser] = 1;
    if (this.clear(winner, loser) !== 'found') {
      agents.stopMakingWay(loser);
      return false;
    }
    agents.forkX[loser] = agents.forkX[winner];
    agents.forkY[loser] = agents.forkY[winner];
    return true;
  }

  /** Sends an agent to a refuge. Those between it and the nearest free one are shifted along first, the farthest first. */
  private clear(first: number, winner: number, mayBeShutIn = false): RefugeOutcome {
    const { agents, search } = this;
    if (!agents.canMakeWay(first)) return 'unknown';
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
    const { agents, context } = this;
    const { path, fork } = this.search;
    context.layOut(path);
    pullString(context.toolkit.points, context.toolkit.sight);
    agents.dropRoute(id);
    context.adoptPath(id, ENDS_SHORT);
    agents.makesWayFor[id] = winner + 1;
    agents.forkX[id] = fork.x;
    agents.forkY[id] = fork.y;
    agents.waitsUntil[id] = context.clock.now + LONGEST_WAIT;
    agents.isEvicted[id] = agents.isResting[id] = agents.stalledFor[id] = 0;
    agents.yieldFor[id] = agents.yieldFor[winner] = 0;
  }

  /** The agent on whose behalf another moves. */
  private patronOf(id: number): number {
    return this.agents.makesWayFor[id] === 0 ? id : this.agents.makesWayFor[id] - 1;
  }

  private outranks(id: number, other: number): boolean {
    const { status, rank } = this.agents;
    if ((status[id] === MOVING) !== (status[other] === MOVING)) return status[id] === MOVING;
    return rank[id] === rank[other] ? id < other : rank[id] < rank[other];
  }
}
