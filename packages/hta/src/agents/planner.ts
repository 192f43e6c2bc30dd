import { nearsEnd } from '../steering/follower.js';
import {
  type AgentTable,
  ARRIVED,
  BLOCKED,
  CUT_OFF,
  ENDS_AT_ENTRY,
  MOVING,
  ON_GOAL,
  PATH_ROOM,
} from './agent-table.js';
import type { AgentContext } from './context.js';
import { REFINE, ROUTE } from './plan-queue.js';
import { Refiner } from './refiner.js';
import { Router } from './router.js';

/** Work that a plan costs before it searches anything. */
const WORK_FOR_A_PLAN = 16;
/** Seconds between tries while moving threats bar the way. */
const RETRY_SECONDS = 0.25;
/** Every failed try makes new guards, so this is only reached in a thicket of threats; the next review carries on. */
const MOST_TRIES = 4;
/** A costly route is planned again less often: this many seconds for each unit of work, within these bounds. */
const REPROBE_SECONDS_PER_WORK = 1 / 500;
const LEAST_REPROBE_SECONDS = 0.4;
const MOST_REPROBE_SECONDS = 5;
/** In cells: how far an agent that has turned back for a better route follows it, before it looks for another. */
const COMMITMENT = 24;

/** Serves the plan queue under the tick's budget. */
export class Planner {
  private readonly agents: AgentTable;
  private readonly router: Router;
  private readonly refiner: Refiner;

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
    this.router = new Router(context);
    this.refiner = new Refiner(context);
  }

  /** Routes get what refinements leave of the budget, and at least half. The plan that crosses the limit is finished. */
  serve(): void {
    const { toolkit, world } = this.context;
    const { planBudget } = world.settings;
    toolkit.work = 0;
    this.serveQueue(REFINE, planBudget);
    toolkit.work = Math.min(toolkit.work, planBudget >> 1);
    this.serveQueue(ROUTE, planBudget);
  }

  private serveQueue(kind: number, budget: number): void {
    const { agents } = this;
    const { toolkit, queue, clock } = this.context;
    while (toolkit.work < budget) {
      const id = queue.take(kind);
      if (id < 0) return;
      // It asks again when it is out of trouble.
      if (agents.isInWall[id] || agents.escapeUntil[id] > clock.now || agents.makesWayFor[id]) continue;
      toolkit.work += WORK_FOR_A_PLAN;
      agents.replanAt[id] = clock.now + RETRY_SECONDS;
      if (!(agents.isOnField[id] && this.followField(id))) {
        if (kind === ROUTE || agents.corridorLength[id] === 0 || !this.refine(id, false)) this.route(id);
      }
      if (agents.isProbing[id]) this.commitIfTurned(id);
    }
  }

  /** Where two routes are about as good, each can look the better from a few steps along the other. */
  private commitIfTurned(id: number): void {
    const { agents } = this;
    const { paths, headings } = agents;
    agents.isProbing[id] = 0;
    if (!agents.hasPath(id) || agents.speed[id] === 0) return;
    const first = 2 * id * PATH_ROOM;
    const onward =
      (paths[first] - agents.x[id]) * headings[2 * id] + (paths[first + 1] - agents.y[id]) * headings[2 * id + 1];
    if (onward < 0) agents.committedUntil[id] = this.context.clock.now + COMMITMENT / agents.speed[id];
  }

  private route(id: number): void {
    const { agents, context } = this;
    const workBefore = context.toolkit.work;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (tries > 0) context.diagnose('reroute', id);
      if (!this.router.plan(id)) this.resumeIfFreed(id);
      else if (!this.refine(id, true)) continue;
      const seconds = (context.toolkit.work - workBefore) * REPROBE_SECONDS_PER_WORK;
      agents.reprobeAt[id] = context.clock.now + Math.min(MOST_REPROBE_SECONDS, LEAST_REPROBE_SECONDS + seconds);
      return;
    }
    agents.dropRoute(id);
  }

  /** Returns false if the agent needs a new corridor. */
  private refine(id: number, isFirst: boolean): boolean {
    const { agents, context } = this;
    const { keepOuts } = context.focus(id);
    const start = this.router.anchor();
    if (start < 0) return false;
    keepOuts.count = 0;
    const advance =
      isFirst || agents.aim[id] === agents.behind[id] || (agents.pathEnd[id] === ENDS_AT_ENTRY && nearsEnd(agents, id));
    const result = this.refiner.refine(id, start, advance);
    context.diagnose(result === 'done' ? 'refine' : 'refine-failed', id);
    if (result === 'done') {
      if (this.refiner.findsGuards(id)) return false;
      agents.failures[id] = 0;
      this.resumeIfFreed(id);
      return true;
    }
    if (isFirst) agents.dropPath(id);
    if (result === 'barred' && context.waitsForThreats(id)) return true;
    if (result === 'barred' || isFirst) keepOuts.appointAllGuards();
    return false;
  }

  /** Returns false once the agent has left the field to search for itself. */
  private followField(id: number): boolean {
    const { agents, context } = this;
    const field = context.world.fields.get(agents.field[id]);
    context.focus(id);
    if (field?.guide(context, id, this.router.anchor())) {
      if (agents.hasPath(id)) this.resumeIfFreed(id);
      return true;
    }
    agents.isOnField[id] = agents.corridorLength[id] = 0;
    return false;
  }

  private resumeIfFreed(id: number): void {
    const { status, outcome, stoppedShort, isThreatBound } = this.agents;
    // It stood short of its goal, or has fled from it, and now the ground keeps it away: it will report that.
    if (status[id] === ARRIVED && outcome[id] === CUT_OFF && !isThreatBound[id]) status[id] = MOVING;
    const isFreed =
      status[id] === BLOCKED
        ? outcome[id] !== CUT_OFF
        : status[id] === ARRIVED && stoppedShort[id] === 1 && outcome[id] === ON_GOAL;
    if (!isFreed) return;
    status[id] = MOVING;
    stoppedShort[id] = 0;
    this.context.emit('resumed', id);
  }
}
