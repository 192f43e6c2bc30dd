import { invalidArgument, type Point, requireNonNegative, requirePoint } from '@navgym/grid';
import {
  type AgentTable,
  BLOCKED,
  CORRIDOR_ROOM,
  IDLE,
  MOVING,
  PATH_ROOM,
  STATUS_NAMES,
} from './agents/agent-table.js';
import type { AgentContext } from './agents/context.js';
import * as orders from './agents/orders.js';
import { Simulation } from './agents/simulation.js';
import type { FlowField } from './flow/flow-field.js';
import { removedError } from './handles.js';
import type { CostProfile } from './map/terrain.js';
import { type NavWorld, stateOf } from './nav-world.js';
import { nodeOf } from './planning/lists.js';

/**
 * - `idle`: it has no order.
 * - `moving`: it is on its way, or waiting for its plan.
 * - `arrived`: it has reached its goal, or the nearest legal point to a goal that cannot be stood on.
 * - `blocked`: it is as near as it can get to a goal that it cannot reach, and will move on when a way opens.
 *
 * In every status it steps away from threats and then comes back. Its status changes only if it cannot come back.
 */
export type NavigatorStatus = 'idle' | 'moving' | 'arrived' | 'blocked';

/** Where a navigator starts, and its body. */
export interface NavigatorOptions extends Point {
  /** In world units. Default 0.75. It passes every straight door wider than itself. */
  radius?: number;
  /** In world units a second. Default 3. */
  speed?: number;
  /** With avoidance on, whether others must go round it instead of pushing it aside. Default false. */
  holdGround?: boolean;
  /** What it pays on each kind of terrain. By default, the cells' own costs. */
  costs?: CostProfile;
}

/** How near is near enough. */
export interface GoalOptions {
  /** It arrives as soon as its centre is within this many world units of the goal. Default 0. */
  range?: number;
}

/**
 * An agent that steers itself through a `NavWorld`. Bad arguments throw an `ArgumentError`. After `remove()`, everything
 * but `id` and `removed` throws a `RemovedError`.
 */
export class Navigator {
  /** Its index in `NavWorld.bulk`. A later navigator may reuse it. */
  readonly id: number;
  /** @internal */
  readonly context: AgentContext;
  /** @internal */
  serial: number;

  /** Adds an idle navigator to a world. The first of each size builds that size's view of the map. */
  constructor(world: NavWorld, options: NavigatorOptions);
  /** @internal */
  constructor(world: NavWorld, options: null, restoredId: number);
  constructor(world: NavWorld, options: NavigatorOptions | null, restoredId?: number) {
    const state = stateOf(world);
    state.simulation ??= new Simulation(state);
    this.context = state.simulation.context;
    this.id = restoredId ?? spawn(this.context, options as NavigatorOptions);
    this.serial = this.agents.serial[this.id];
    this.context.handles[this.id] = this;
  }

  /** Whether it has been taken out of its world. */
  get removed(): boolean {
    return this.agents.serial[this.id] !== this.serial;
  }

  /** The x of its centre, in world units. */
  get x(): number {
    return this.agents.positions[2 * this.row()];
  }

  /** The y of its centre, in world units. */
  get y(): number {
    return this.agents.positions[2 * this.row() + 1];
  }

  /** What it is doing. */
  get status(): NavigatorStatus {
    return STATUS_NAMES[this.agents.status[this.row()]] as NavigatorStatus;
  }

  /** In world units. */
  get radius(): number {
    return this.agents.givenBodies[2 * this.row()];
  }

  /** In world units a second; 0 or more. */
  get speed(): number {
    return this.agents.givenBodies[2 * this.row() + 1];
  }

  set speed(speed: number) {
    requireNonNegative('speed', speed);
    setSpeed(this.context, this.row(), speed);
  }

  /** With avoidance on, whether others must go round it. It still steps away from threats. */
  get holdGround(): boolean {
    return this.agents.holdsGround[this.row()] === 1;
  }

  set holdGround(holds: boolean) {
    this.agents.holdsGround[this.row()] = holds ? 1 : 0;
  }

  /** Whether it overlaps a wall, as of the last tick. It is then on its way out. */
  get inWall(): boolean {
    return this.agents.isInWall[this.row()] === 1;
  }

  /** The point that it was sent to; `null` when it is idle or follows a flow field. */
  get goal(): Point | null {
    const id = this.row();
    return this.agents.status[id] === IDLE || this.agents.field[id] ? null : this.pair(this.agents.givenGoals);
  }

  /** Its last step over the tick's length, in world units a second. A physics engine can take it as the desired velocity. */
  get velocity(): Point {
    return this.pair(this.agents.velocities);
  }

  /** The direction of its last step that moved it, as a unit vector. It starts as (1, 0). */
  get heading(): Point {
    return this.pair(this.agents.headings);
  }

  /** The waypoints that it is about to walk straight between, usually some 30 cells' worth. */
  get path(): Point[] {
    const { paths, pathAt, pathLength } = this.agents;
    const id = this.row();
    return Array.from({ length: pathLength[id] - pathAt[id] }, (_, i) => {
      const at = 2 * (id * PATH_ROOM + pathAt[id] + i);
      return this.context.map.layout.toWorld(paths[at], paths[at + 1]);
    });
  }

  /** Its coarse route from the end of `path` on: a point in each of up to 96 regions. Empty when it needs none. */
  get corridor(): Point[] {
    const { corridors, aim, corridorLength } = this.agents;
    const id = this.row();
    const { grid } = this.context.views[id];
    const entries = corridors.subarray(id * CORRIDOR_ROOM + aim[id], id * CORRIDOR_ROOM + corridorLength[id]);
    return Array.from(entries, (entry) => grid.layout.toWorld(grid.x(nodeOf(entry)), grid.y(nodeOf(entry))));
  }

  /** Sends it to any point. Calling this every tick with a moving goal is cheap, and repeating an order changes nothing. */
  setGoal(goal: Point, options?: GoalOptions): void {
    const range = options?.range ?? 0;
    requirePoint('goal', goal);
    requireNonNegative('range', range);
    orders.setGoal(this.context, this.row(), goal, range);
  }

  /** Sends it to the nearest goal of a flow field, with no search of its own unless threats bar the way. */
  follow(field: FlowField): void {
    const id = this.row();
    if (field?.state?.world !== this.context.world)
      throw invalidArgument('field', 'a FlowField of the same world', field);
    field.liveState().layerFor(this.context.views[id]);
    orders.follow(this.context, id, field.id);
  }

  /** Drops its order. It becomes idle where it stands. */
  stop(): void {
    orders.stop(this.context, this.row());
  }

  /** Puts it somewhere else. If it was moving or blocked it plans again from there, and otherwise it becomes idle. */
  teleport(point: Point): void {
    requirePoint('point', point);
    const status = this.agents.status[this.row()];
    orders.teleport(this.context, this.id, point, status === MOVING || status === BLOCKED);
  }

  /** Tells it where a physics engine has really put it. It keeps its plan; if it was at rest, it now rests there. */
  syncPosition(point: Point): void {
    requirePoint('point', point);
    if (point.x !== this.x || point.y !== this.y) orders.relocate(this.context, this.id, point);
  }

  /** Takes it out of the world. */
  remove(): void {
    orders.despawn(this.context, this.row());
  }

  private get agents(): AgentTable {
    return this.context.agents;
  }

  private row(): number {
    if (this.removed) throw removedError('Navigator', this.id);
    return this.id;
  }

  private pair(column: Float64Array): Point {
    return { x: column[2 * this.row()], y: column[2 * this.id + 1] };
  }
}

function spawn(context: AgentContext, options: NavigatorOptions): number {
  requirePoint('options', options);
  const { radius = 0.75, speed = 3, holdGround = false } = options;
  requireNonNegative('radius', radius);
  requireNonNegative('speed', speed);
  const id = orders.spawn(context, options, radius, context.map.terrain.own(options.costs));
  setSpeed(context, id, speed);
  context.agents.holdsGround[id] = holdGround ? 1 : 0;
  return id;
}

function setSpeed({ agents, map }: AgentContext, id: number, speed: number): void {
  agents.givenBodies[2 * id + 1] = speed;
  agents.speed[id] = speed / map.layout.cellSize;
}
