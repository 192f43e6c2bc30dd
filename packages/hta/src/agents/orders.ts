import type { Point } from '@navgym/grid';
import { norm } from '../map/layout.js';
import type { CostProfile } from '../map/terrain.js';
import { BLOCKED, CUT_OFF, IDLE, MOVING } from './agent-table.js';
import type { AgentContext } from './context.js';
import { ROUTE } from './plan-queue.js';
import { REVIEW_SECONDS } from './review.js';

/** A goal that has moved by less than this share of its distance does not need a new corridor yet. */
const TOLERATED_DRIFT = 0.2;
/** In cells: a goal that has moved by less than this since the last call is being chased, and is not a new order. */
const PREY_STEP = 0.9;
const REVIEW_PHASES = 16;

/** Adds an idle agent. Lengths are in world units. */
export function spawn(context: AgentContext, at: Point, radius: number, profile: CostProfile | null): number {
  const { agents, world, map } = context;
  const id = agents.add(++world.lastSerial);
  agents.givenBodies[2 * id] = radius;
  agents.radius[id] = radius / map.layout.cellSize;
  agents.profile[id] = profile === null ? 0 : profile.id + 1;
  agents.headings[2 * id] = 1;

  // Spread out, so that agents made together do not all review in one tick.
  agents.reviewAt[id] = context.clock.now + (REVIEW_SECONDS * (id % REVIEW_PHASES)) / REVIEW_PHASES;
  attachView(context, id);
  relocate(context, id, at);
  stop(context, id);
  return id;
}

/** Builds what the agent plans with now, so that its first order does not make a long tick. */
export function attachView({ agents, map, views, viewsInUse }: AgentContext, id: number): void {
  const view = map.view(agents.radius[id], map.terrain.profiles[agents.profile[id] - 1] ?? null);
  views[id] = view;
  map.largestBody = Math.max(map.largestBody, view.grid.size);
  if (viewsInUse.includes(view)) return;
  viewsInUse.push(view);
  map.landmarks.table(view.graph);
}

export function despawn({ agents, threats }: AgentContext, id: number): void {
  if (agents.heldDisc[id]) threats.table.delete(agents.heldDisc[id] - 1);
  agents.delete(id);
}

/** Puts an agent somewhere, keeping its plan. */
export function relocate({ agents, map }: AgentContext, id: number, to: Point): void {
  agents.positions[2 * id] = to.x;
  agents.positions[2 * id + 1] = to.y;
  agents.x[id] = map.layout.cellX(to.x);
  agents.y[id] = map.layout.cellY(to.y);
  agents.isUnchecked[id] = agents.hasStrayed[id] = 1;
  agents.threatGap[id] = 0;
  if (agents.status[id] === IDLE && agents.isResting[id]) agents.settleHere(id);
}

export function teleport(context: AgentContext, id: number, to: Point, keepsOrder: boolean): void {
  const { agents } = context;
  relocate(context, id, to);
  agents.velocities.fill(0, 2 * id, 2 * id + 2);
  agents.lastStart[id] = agents.escapeUntil[id] = agents.isInWall[id] = 0;
  if (!keepsOrder) stop(context, id);
  else restart(context, id);
}

export function stop({ agents }: AgentContext, id: number): void {
  agents.stopMakingWay(id);
  agents.settleHere(id);
  agents.status[id] = IDLE;
  agents.field[id] = agents.escapeUntil[id] = 0;
  agents.isUnchecked[id] = 1;
}

export function setGoal(context: AgentContext, id: number, goal: Point, range: number): void {
  const { agents, map } = context;
  const { layout } = map;
  const x = layout.cellX(goal.x);
  const y = layout.cellY(goal.y);
  const isAmendment = agents.status[id] !== IDLE && !agents.field[id] && agents.range[id] === range / layout.cellSize;
  if (isAmendment && goal.x === agents.givenGoals[2 * id] && goal.y === agents.givenGoals[2 * id + 1]) return;
  const shift = norm(x - agents.goalX[id], y - agents.goalY[id]);
  const drift = agents.goalDrift[id] + shift;
  const distance = norm(x - agents.x[id], y - agents.y[id]);
  agents.givenGoals[2 * id] = goal.x;
  agents.givenGoals[2 * id + 1] = goal.y;
  agents.goalX[id] = x;
  agents.goalY[id] = y;
  agents.range[id] = range / layout.cellSize;
  agents.field[id] = agents.group[id] = 0;
  if (isAmendment && agents.status[id] === BLOCKED && agents.outcome[id] === CUT_OFF && shift < PREY_STEP) {
    // Prey that is out of reach is not news every tick. The next review looks again.
    agents.goalDrift[id] = drift;
    return;
  }
  if (!isAmendment || agents.status[id] !== MOVING || drift > distance / 2 + 2) {
    restart(context, id);
    return;
  }
  // A chase: the agent walks on along its old path until the new one is ready.
  agents.goalDrift[id] = drift;
  if (drift > TOLERATED_DRIFT * distance || agents.corridorLength[id] === 0) context.queue.request(id, ROUTE);
}

export function follow(context: AgentContext, id: number, field: number): void {
  const { agents } = context;
  if (agents.field[id] === field) return;
  agents.field[id] = field;
  agents.range[id] = agents.group[id] = 0;
  agents.goalX[id] = agents.goalY[id] = NO_GOAL_YET;
  restart(context, id);
}

/** Off the grid, where no goal of a field can be. */
const NO_GOAL_YET = -1;

function restart({ agents, queue, clock }: AgentContext, id: number): void {
  agents.stopMakingWay(id);
  // An agent on its way out of trouble finishes that first.
  if (!agents.isInWall[id] && agents.escapeUntil[id] <= clock.now) agents.dropPath(id);
  agents.status[id] = MOVING;
  agents.isOnField[id] = +(agents.field[id] !== 0);
  agents.corridorLength[id] = agents.failures[id] = agents.isResting[id] = agents.stoppedShort[id] = 0;
  agents.stalledFor[id] = agents.yieldFor[id] = agents.waitedFor[id] = 0;
  agents.struggledFor[id] = agents.disturbances[id] = agents.isProbing[id] = agents.committedUntil[id] = 0;
  agents.rank[id] = agents.serial[id];
  queue.request(id, ROUTE);
}
