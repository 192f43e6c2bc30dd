import type { Point } from '@navgym/grid';
import type { AgentTable } from '../agents/agent-table.js';
import { AgentContext } from '../agents/context.js';
import type { Goals } from '../agents/goals.js';
import { BLOCKED, type Modes, ON_GOAL } from '../agents/modes.js';
import type { KeepOuts } from '../threats/keep-outs.js';
import { FreshWalls } from './fresh-walls.js';
import { ENDS_AT_LINK, Paths } from './paths.js';
import { PlanQueue, ROUTE } from './plan-queue.js';
import { Routes } from './routes.js';

/** How many tries an agent gives moving threats to clear its way, before it looks for another. */
const PATIENCE = 6;

/** In cells: the way that a group takes, and the point that it was sent to. */
export interface GroupRoute {
  points: readonly Point[];
  centre: Point;
}

/** The agents, with their routes and paths. */
export class RoutingContext extends AgentContext {
  readonly routes = this.agents.attach(new Routes());
  readonly paths = this.agents.attach(new Paths(this.map.versions));
  readonly queue = this.agents.attach(new PlanQueue(this.agents));
  readonly freshWalls = this.agents.attach(new FreshWalls(this.map, this.agents));
  /** By group. */
  readonly groupRoutes = new Map<number, GroupRoute>();

  /** Drops the routes of groups that nobody is guided by. That changes nothing that an agent does. */
  forgetIdleGroups(): void {
    const { agents, routes, goals, groupRoutes } = this;
    if (groupRoutes.size === 0) return;
    const idle = new Set(groupRoutes.keys());
    for (let id = 0; id < agents.count; id++) if (routes.groupLeg[id] > 0) idle.delete(goals.group[id]);
    for (const group of idle) groupRoutes.delete(group);
  }

  /** Has an agent plan its order afresh. */
  restart(id: number): void {
    const { routes, modes } = this;
    if (!modes.isInTrouble(id)) this.paths.drop(id);
    modes.start(id);
    routes.isOnField[id] = +(this.goals.field[id] !== 0);
    routes.groupLeg[id] = 0;
    routes.corridorLength[id] = routes.failures[id] = routes.isProbing[id] = routes.committedUntil[id] = 0;
    this.queue.cancelProbe(id);
    this.queue.request(id, ROUTE);
  }

  dropRoute(id: number): void {
    this.paths.drop(id);
    this.routes.corridorLength[id] = this.routes.failures[id] = 0;
  }

  /** Makes the spot where an agent stands its target, with nothing left to plan. */
  restHere(id: number, outcome = ON_GOAL): void {
    const { routes, agents } = this;
    this.dropRoute(id);
    routes.targetX[id] = agents.x[id];
    routes.targetY[id] = agents.y[id];
    routes.outcome[id] = outcome;
    this.goals.goalDrift[id] = 0;
    this.queue.cancel(id);
    this.modes.rest(id, outcome);
  }

  /** Makes the spot where it stands its goal as well. */
  settleHere(id: number): void {
    this.restHere(id);
    this.goals.settle(id, this.agents);
    this.routes.isOnField[id] = 0;
  }

  /** Whether an agent stands at a link's entry with nothing else to do. */
  waitsAtLink(id: number): boolean {
    return this.paths.end[id] === ENDS_AT_LINK && !this.paths.has(id) && this.routes.corridorLength[id] > 0;
  }

  /** Gives the follower of a flow field one of its goals, in world units. */
  aimAt(id: number, goal: Point): void {
    const { goals, routes } = this;
    goals.setPoint(id, goal);
    routes.targetX[id] = goals.goalX[id];
    routes.targetY[id] = goals.goalY[id];
  }

  /** Asks for a plan, unless it has only just had one. */
  retry(id: number, kind: number): boolean {
    const isDue = this.clock.now >= this.routes.replanAt[id];
    if (isDue) this.queue.request(id, kind);
    return isDue;
  }

  /** Whether an agent that some keep-outs bar should try again soon, since they may move out of its way. */
  waitsForThreats(id: number, keepOuts: KeepOuts): boolean {
    const { failures } = this.routes;
    if (this.modes.status[id] === BLOCKED || failures[id] >= PATIENCE || !keepOuts.anyIsMoving()) return false;
    failures[id]++;
    return true;
  }
}

/** A phase that plans, with the columns that it reads at hand. */
export class RoutingPhase<Context extends RoutingContext = RoutingContext> {
  protected readonly agents: AgentTable;
  protected readonly goals: Goals;
  protected readonly modes: Modes;
  protected readonly routes: Routes;
  protected readonly paths: Paths;

  constructor(protected readonly context: Context) {
    this.agents = context.agents;
    this.goals = context.goals;
    this.modes = context.modes;
    this.routes = context.routes;
    this.paths = context.paths;
  }
}
