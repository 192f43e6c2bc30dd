import {
  type Cell,
  invalidArgument,
  type Point,
  type ReadonlyWalkView,
  requireCell,
  requireNonNegative,
  requirePoint,
} from '@navgym/grid';
import type { AgentTable } from '../agents/agent-table.js';
import { IDLE, LEAVING_WALL, STATUS_NAMES } from '../agents/modes.js';
import type { CrowdContext } from '../crowd/context.js';
import type { FieldState } from '../flow/field-state.js';
import { sampleCost, sampleDirection } from '../flow/sampling.js';
import { LinkRecord } from '../map/link-record.js';
import type { Link, LinkOptions } from '../map/links.js';
import { type Obstacle, ObstacleRecord } from '../map/obstacle.js';
import { setOneWay } from '../map/one-way.js';
import type { Shape } from '../map/shapes.js';
import { type CostProfile, requireCost, requireKind } from '../map/terrain.js';
import { findPath, type MoveOptions, type PathOptions } from '../queries/find-path.js';
import {
  findPathToNearest,
  type NearestGoalOptions,
  type NearestGoalResult,
  type NearestRangeOptions,
} from '../queries/nearest-goal.js';
import type { PathResult } from '../queries/path-result.js';
import {
  type LegalPointOptions,
  nearestLegalPoint,
  type RandomPointOptions,
  randomReachablePoint,
} from '../queries/points.js';
import { type BodyOptions, queryBody } from '../queries/query-body.js';
import { cellsWithin, isReachable, type ReachedCell, wouldCutRoute } from '../queries/reach.js';
import { removedError } from '../storage/removed-error.js';
import type { Orders } from '../tick/orders.js';
import { Simulation } from '../tick/simulation.js';
import type { Traits } from '../tick/traits.js';
import { WorldState } from '../tick/world-state.js';
import { CoarseView } from '../views/coarse-view.js';
import { createField, setFieldGoals } from './field-goals.js';
import { Listeners } from './listeners.js';
import {
  type GoalOptions,
  type NavigatorChanges,
  type NavigatorOptions,
  type NavigatorStatus,
  spawn,
} from './navigator-options.js';
import { quarryOf } from './quarry.js';
import { type BulkState, bulkOf, type Crossing, corridorOf, crossingOf, pathOf } from './readouts.js';
import { remainingDistanceOf } from './remaining-distance.js';
import { keepResidentWorld } from './resident.js';
import { addThreat, type Threat, type ThreatHandle, type ThreatOptions } from './threat.js';
import { checkedTrait, checkedTraits } from './trait-checks.js';
import { listWithin, type WithinOptions, writeWithin } from './within.js';
import { type NavWorldOptions, settingsOf } from './world-options.js';

// NavWorld, Navigator, FlowField and the events name each other in their signatures, so they share this file. Their
// members only check arguments and hand on to the layers below.

/** Something that happened to a navigator during a tick. */
export interface NavigatorEvent<Type extends string> {
  /** The name that it was listened for by. */
  type: Type;
  /** Who it happened to. */
  navigator: Navigator;
}

/** A navigator has gone from one end of a link to the other. Do not interpolate its last step. */
export interface LinkEvent extends NavigatorEvent<'link'> {
  /** The link that it took. */
  link: Link;
}

/** A navigator has got on a link. It stays at the entry until the `link` event. */
export interface LinkStartEvent extends NavigatorEvent<'linkStart'> {
  /** The link that it is taking. */
  link: Link;
}

/** The events of a world, by name. Each is fired once, after the tick, and a listener may give orders. */
export interface NavEvents {
  /** It has reached its goal, or the nearest legal point to a goal that cannot be stood on. */
  arrived: NavigatorEvent<'arrived'>;
  /** It has come as near as it can to a goal that it cannot reach. */
  blocked: NavigatorEvent<'blocked'>;
  /** It was blocked, or had stopped short of its goal, and a way has opened; or it is in range no longer. */
  resumed: NavigatorEvent<'resumed'>;
  /** It overlaps a wall, and is leaving by the shortest way. */
  badStart: NavigatorEvent<'badStart'>;
  /** It has got on a link. For one that takes no time, `link` follows in the same tick. */
  linkStart: LinkStartEvent;
  /** It has taken a link. */
  link: LinkEvent;
}

/**
 * A world's state, and the handles that the host knows its parts by.
 * @internal
 */
class HostedWorld extends WorldState {
  /** By id. Those that have been removed stay until their ids are used again. */
  readonly navigators: Navigator[] = [];
  readonly threatHandles: ThreatHandle[] = [];
  readonly fieldHandles = new WeakMap<FieldState, FlowField>();
  readonly listeners = new Listeners(this.events, this.navigators);
}

/**
 * A grid, and the threats and navigators on it. Lengths are in world units. A bad argument throws an `ArgumentError` and
 * changes nothing. Queries see every edit at once, and never change what a later tick does.
 */
export class NavWorld {
  /** @internal */
  readonly state: HostedWorld;

  /** The walls are copied. */
  constructor(walls: ReadonlyWalkView, options: NavWorldOptions = {}) {
    if (!walls?.bits) throw invalidArgument('walls', 'a WalkView', walls);
    const settings = settingsOf(options);
    keepResidentWorld(settings);
    this.state = new HostedWorld(walls, settings, options.onDiagnostic);
  }

  /** The walls as edited so far, obstacles included. */
  get walls(): ReadonlyWalkView {
    return this.state.map.walls;
  }

  /** Changes whenever `walls` does. */
  get wallVersion(): number {
    return this.state.map.versions.walls;
  }

  /** See {@link NavWorldOptions.senseRadius}. */
  get senseRadius(): number {
    return this.state.settings.senseRadius;
  }

  /** See {@link NavWorldOptions.threatMargin}. */
  get threatMargin(): number {
    return this.state.settings.threatMargin;
  }

  /** Whether navigators keep out of each other's bodies. It can be switched at any time. */
  get avoidance(): boolean {
    return this.state.settings.avoidance;
  }

  set avoidance(avoidance: boolean) {
    this.state.settings.avoidance = !!avoidance;
  }

  /** How many ticks it has run. */
  get tickCount(): number {
    return this.state.clock.ticks;
  }

  /** A new array of its navigators, by id. */
  get navigators(): Navigator[] {
    return this.state.navigators.filter((navigator) => !navigator.removed);
  }

  /** The navigator with an id, if there is one. */
  navigator(id: number): Navigator | undefined {
    return this.state.navigators[id]?.removed === false ? this.state.navigators[id] : undefined;
  }

  /** A new array of its threats, by id. */
  get threats(): Threat[] {
    return this.state.threatHandles.filter((threat) => threat.serial === this.state.threats.table.serial[threat.id]);
  }

  /** A new array of its obstacles, oldest first. */
  get obstacles(): Obstacle[] {
    return [...this.state.obstacles];
  }

  /** A new array of its links, oldest first. */
  get links(): Link[] {
    return [...this.state.map.links];
  }

  /** A new array of its flow fields, oldest first. */
  get flowFields(): FlowField[] {
    return Array.from(this.state.fields.values(), (field) => this.state.fieldHandles.get(field) as FlowField);
  }

  /** Typed arrays for renderers and entity systems. Adding a navigator may replace them, so read this again after that. */
  get bulk(): BulkState {
    return bulkOf(this.state.simulation?.context);
  }

  /** Moves every navigator by one straight step of at most its speed times `dt` seconds, then fires the events. */
  tick(dt: number): void {
    requireNonNegative('dt', dt);
    this.state.clock.dt = dt;
    this.state.tick();
    this.state.listeners.publish(this.state.diagnostics);
  }

  /** Listens for an event, and returns a function that stops listening. */
  on<Type extends keyof NavEvents>(type: Type, listener: (event: NavEvents[Type]) => void): () => void {
    return this.state.listeners.on(type, listener);
  }

  /** Adds or removes a wall. */
  setBlocked(col: number, row: number, blocked: boolean): void {
    requireCell('the cell', col, row, this.walls);
    this.state.map.setBlocked(col, row, !!blocked);
  }

  /** Copies the cells of a true map whose centres are within `senseRadius` of a point, and returns how many changed. */
  reveal(truth: ReadonlyWalkView, around: Point): number {
    const { map, threats } = this.state;
    requirePoint('around', around);
    return map.reveal(truth, map.layout.toCells(around), threats.senseRadius);
  }

  /** Sets what it costs to walk into a cell, as a multiple of the distance: from 0.001 to 1e6, or `Infinity`. Default 1. */
  setCost(col: number, row: number, cost: number): void {
    requireCell('the cell', col, row, this.walls);
    requireCost('cost', cost);
    this.state.map.setCost(col, row, cost);
  }

  /** What `setCost` last set for a cell. */
  costAt(col: number, row: number): number {
    const { terrain, layout } = this.state.map;
    requireCell('the cell', col, row, layout);
    return terrain.costs?.[layout.node(col, row)] || 1;
  }

  /**
   * What recent traffic adds to a cell's cost in navigators' routes, at worst, as a multiple of that cost. It is 0 without
   * avoidance, and wherever nobody has been held up lately.
   */
  trafficCostAt(col: number, row: number): number {
    requireCell('the cell', col, row, this.walls);
    return this.state.traffic.worstAt(this.state.map.layout.node(col, row));
  }

  /** Sets a cell's kind of terrain, from 0 to 255, for cost profiles to put a price on. Default 0. */
  setTerrain(col: number, row: number, kind: number): void {
    requireCell('the cell', col, row, this.walls);
    requireKind(kind);
    this.state.map.setKind(col, row, kind);
  }

  /** Makes a kind of unit. It multiplies each cell's cost by its entry for that cell's terrain, or by 1 if it has none. */
  addCostProfile(costsByTerrain: Readonly<Record<number, number>>): CostProfile {
    return this.state.map.terrain.addProfile(costsByTerrain);
  }

  /** The cost profiles, in the order that they were added. */
  get costProfiles(): CostProfile[] {
    return [...this.state.map.terrain.profiles];
  }

  /** Makes the side between two cells a ledge that a body's centre crosses only from `from` to `to`, or undoes that. */
  setOneWay(from: Cell, to: Cell, oneWay = true): void {
    setOneWay(this.state.map, from, to, oneWay);
  }

  /** Adds a door, ladder or teleporter. The `linkStart` and `link` events say when a navigator gets on and off. */
  addLink(options: LinkOptions): Link {
    const link = new LinkRecord(this.state.map, this.state.lastSerial + 1, options);
    this.state.lastSerial++;
    return link;
  }

  /** Blocks every cell that a shape overlaps. Obstacles are counted, so they may overlap each other and walls. */
  addObstacle(shape: Shape): Obstacle {
    const obstacle = new ObstacleRecord(this.state.map, this.state.obstacles, this.state.lastSerial + 1, shape);
    this.state.lastSerial++;
    return obstacle;
  }

  /** Adds a disc that navigators keep out of. */
  addThreat(options: ThreatOptions): Threat {
    const threat = addThreat(this.state, options);
    this.state.threatHandles[threat.id] = threat;
    return threat;
  }

  /** Finds a path now, outside any budget. By default it is smooth, close to the shortest, and ignores threats. */
  findPath(from: Point, to: Point, options: PathOptions = {}): PathResult {
    return findPath(this.state, from, to, options);
  }

  /** Finds the goal that is cheapest to reach, and a path to it. Goals that cannot be stood on are passed over. */
  findPathToNearest(from: Point, goals: readonly Point[], options?: NearestGoalOptions): NearestGoalResult;
  /** With a `range`, finds the goal that is cheapest to come that near to, whether or not it can be stood on. */
  findPathToNearest(from: Point, goals: readonly Point[], options: NearestRangeOptions): NearestGoalResult;
  findPathToNearest(from: Point, goals: readonly Point[], options: NearestRangeOptions = {}): NearestGoalResult {
    return findPathToNearest(this.state, from, goals, options);
  }

  /** Every cell that costs at most `budget` to reach, cheapest first; none if the start is illegal. */
  cellsWithin(from: Point, budget: number, options: MoveOptions = {}): ReachedCell[] {
    return cellsWithin(this.state, from, budget, options);
  }

  /** Whether both points are legal and there is a way from one to the other, threats aside. It does not search. */
  isReachable(from: Point, to: Point, options: BodyOptions = {}): boolean {
    return isReachable(this.state, from, to, options);
  }

  /** Whether there is a way between two points now, and would be none if `cells` were blocked. It changes nothing. */
  wouldCutRoute(cells: readonly Cell[], from: Point, to: Point, options: BodyOptions = {}): boolean {
    return wouldCutRoute(this.state, cells, from, to, options);
  }

  /** The point itself if the body fits there, else the nearest where it does, else `null`. */
  nearestLegalPoint(point: Point, options: LegalPointOptions = {}): Point | null {
    return nearestLegalPoint(this.state, point, options);
  }

  /** A reachable point, each cell as likely as another, or `null`. Pass `seededRandom(seed)` for a repeatable one. */
  randomReachablePoint(from: Point, random: () => number, options: RandomPointOptions = {}): Point | null {
    return randomReachablePoint(this.state, from, random, options);
  }

  /** The navigators whose centres are within `radius` of a point, nearest first. */
  navigatorsWithin(point: Point, radius: number, options?: WithinOptions): Navigator[] {
    return listWithin(this.state, point, radius, options).map((id) => this.state.navigators[id]);
  }

  /** Like `navigatorsWithin`, but allocates nothing: it writes as many of the ids as fit, and returns how many. */
  navigatorIdsWithin(point: Point, radius: number, ids: Int32Array, options?: WithinOptions): number {
    return writeWithin(this.state, point, radius, ids, options);
  }

  /** Whether no wall or obstacle is on the straight line between two points. Bodies, ledges and costs hide nothing. */
  hasLineOfSight(from: Point, to: Point): boolean {
    return this.walls.lineOfSight(from, to);
  }

  /** The graph that a body's corridors are planned on. */
  coarseView(options: BodyOptions = {}): CoarseView {
    return new CoarseView(queryBody(this.state, this.walls.origin, options).view);
  }
}

/** @internal */
export function stateOf(world: NavWorld): HostedWorld {
  if (!world?.state) throw invalidArgument('world', 'a NavWorld', world);
  return world.state;
}

/**
 * An agent that steers itself through a `NavWorld`. Bad arguments throw an `ArgumentError`. After `remove()`, everything
 * but `id` and `removed` throws a `RemovedError`.
 */
export class Navigator {
  /** Its index in `NavWorld.bulk`. A later navigator may reuse it. */
  readonly id: number;
  /** @internal */
  readonly context: CrowdContext;
  /** @internal */
  readonly orders: Orders;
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
    this.orders = state.simulation.orders;
    this.id = restoredId ?? spawn(state.simulation, options as NavigatorOptions);
    this.serial = this.agents.serial[this.id];
    state.navigators[this.id] = this;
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
    return STATUS_NAMES[this.context.modes.status[this.row()]] as NavigatorStatus;
  }

  /** In world units. One that grows into a wall leaves it, as after a bad start. */
  get radius(): number {
    return this.agents.givenBodies[2 * this.row()];
  }

  set radius(radius: number) {
    this.set('radius', radius);
  }

  /** See {@link NavigatorOptions.costs}. */
  get costs(): CostProfile | undefined {
    return this.context.map.terrain.profiles[this.agents.profile[this.row()] - 1];
  }

  set costs(costs: CostProfile | undefined) {
    this.set('costs', costs);
  }

  /** In world units a second; 0 or more. */
  get speed(): number {
    return this.agents.givenBodies[2 * this.row() + 1];
  }

  set speed(speed: number) {
    this.set('speed', speed);
  }

  /** With avoidance on, whether others must go round it. It still steps away from threats. */
  get holdGround(): boolean {
    return this.agents.holdsGround[this.row()] === 1;
  }

  set holdGround(holds: boolean) {
    this.set('holdGround', holds);
  }

  /** See {@link NavigatorOptions.acceleration}. */
  get acceleration(): number {
    return this.agents.givenAcceleration[this.row()];
  }

  set acceleration(acceleration: number) {
    this.set('acceleration', acceleration);
  }

  /** See {@link NavigatorOptions.turnRate}. */
  get turnRate(): number {
    return this.agents.turnRate[this.row()];
  }

  set turnRate(turnRate: number) {
    this.set('turnRate', turnRate);
  }

  /** See {@link NavigatorOptions.forwardOnly}. */
  get forwardOnly(): boolean {
    return this.agents.isForwardOnly[this.row()] === 1;
  }

  set forwardOnly(forwardOnly: boolean) {
    this.set('forwardOnly', forwardOnly);
  }

  /** See {@link NavigatorOptions.wallMargin}. */
  get wallMargin(): number {
    return this.agents.givenWallMargin[this.row()];
  }

  set wallMargin(wallMargin: number) {
    this.set('wallMargin', wallMargin);
  }

  /** A unit vector to draw it by. It turns to the way that it walks, at its `turnRate`, and jostling does not shake it. */
  get facing(): Point {
    return this.pair(this.agents.facings);
  }

  set facing(facing: Point) {
    this.set('facing', facing);
  }

  /** See {@link NavigatorOptions.category}. */
  get category(): number {
    return this.agents.category[this.row()];
  }

  set category(category: number) {
    this.set('category', category);
  }

  /** See {@link NavigatorOptions.avoids}. */
  get avoids(): number {
    return this.agents.avoids[this.row()];
  }

  set avoids(avoids: number) {
    this.set('avoids', avoids);
  }

  /** See {@link NavigatorOptions.priority}. */
  get priority(): number {
    return this.agents.priority[this.row()];
  }

  set priority(priority: number) {
    this.set('priority', priority);
  }

  /** See {@link NavigatorOptions.flying}. */
  get flying(): boolean {
    return this.agents.isFlying[this.row()] === 1;
  }

  set flying(flying: boolean) {
    this.set('flying', flying);
  }

  /** See {@link NavigatorOptions.tag}. */
  get tag(): number {
    return this.agents.tag[this.row()];
  }

  set tag(tag: number) {
    this.set('tag', tag);
  }

  /** Whether it overlaps a wall, as of the last tick. It is then on its way out. */
  get inWall(): boolean {
    return this.context.modes.mode[this.row()] === LEAVING_WALL;
  }

  /** The point that it was sent to; `null` when it is idle, is driven or follows a flow field. */
  get goal(): Point | null {
    const id = this.row();
    const { modes, goals } = this.context;
    return modes.status[id] === IDLE || modes.isDriven[id] || goals.field[id] ? null : this.pair(goals.givenGoals);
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
    return pathOf(this.context, this.row());
  }

  /** Its coarse route from the end of `path` on: a point in each of up to 96 regions. Empty when it needs none. */
  get corridor(): Point[] {
    return corridorOf(this.context, this.row());
  }

  /** In world units: about how far it still has to walk. It is exact once `path` reaches the end, and 0 at rest. */
  get remainingDistance(): number {
    return remainingDistanceOf(this.context, this.row());
  }

  /** The link that it is on, if that takes time. Its position stays at the entry meanwhile, and it is in nobody's way. */
  get crossing(): Crossing | null {
    return crossingOf(this.context, this.row());
  }

  /** Sets several options at once, or none if one is bad. */
  change(changes: NavigatorChanges): void {
    if (typeof changes !== 'object' || changes === null) throw invalidArgument('changes', 'an object', changes);
    const traits = checkedTraits({ ...changes, costs: changes.costs ?? undefined }, this.context.map.terrain);
    Object.assign(this, traits, changes.costs === null && { costs: undefined });
  }

  /** Sends it to any point. Calling this every tick with a moving goal is cheap, and repeating an order changes nothing. */
  setGoal(goal: Point, options?: GoalOptions): void {
    const range = options?.range ?? 0;
    requirePoint('goal', goal);
    requireNonNegative('range', range);
    this.orders.setGoal(this.row(), goal, range, range > 0 && !!options?.lineOfSight);
  }

  /**
   * Sends it to within `range` of something, edge to edge, and keeps it there as that moves. It stays `arrived` while it
   * keeps up, fires `resumed` if it falls behind, and becomes idle if the target is removed. Repeating it changes nothing.
   */
  approach(target: Navigator | Obstacle | Shape, options?: GoalOptions): void {
    const range = options?.range ?? 0;
    const quarry = quarryOf(this.context, this.row(), target);
    requireNonNegative('range', range);
    this.orders.approach(this.id, quarry, range, !!options?.lineOfSight);
  }

  /** Sends it to the nearest goal of a flow field, with no search of its own unless threats bar the way. */
  follow(field: FlowField): void {
    const id = this.row();
    if (field?.world !== this.context.world) throw invalidArgument('field', 'a FlowField of the same world', field);
    this.orders.follow(id, field.liveState());
  }

  /**
   * Drives it, in world units a second, until its next order. It keeps to its `speed` and its limits, slides along walls
   * and bodies, and ignores threats. It is `moving`, or `idle` at (0, 0).
   */
  setVelocity(velocity: Point): void {
    requirePoint('velocity', velocity);
    this.orders.setVelocity(this.row(), velocity);
  }

  /** Moves it at once, sliding along walls but not bodies or threats, and returns the move made. It keeps its order. */
  moveBy(move: Point): Point {
    requirePoint('move', move);
    return this.orders.moveBy(this.row(), move);
  }

  /** Lets it off the manual link that it is on, in the next tick in which the exit is free. Otherwise it does nothing. */
  completeLink(): void {
    this.orders.completeLink(this.row());
  }

  /** Drops its order. It becomes idle where it stands. */
  stop(): void {
    this.orders.stop(this.row());
  }

  /** Puts it somewhere else. If it was moving or blocked it plans again from there, and otherwise it becomes idle. */
  teleport(point: Point): void {
    requirePoint('point', point);
    this.orders.teleport(this.row(), point);
  }

  /** Tells it where a physics engine has really put it. It keeps its plan; if it was at rest, it now rests there. */
  syncPosition(point: Point): void {
    requirePoint('point', point);
    if (point.x !== this.x || point.y !== this.y) this.orders.relocate(this.id, point);
  }

  /** Takes it out of the world. */
  remove(): void {
    this.orders.despawn(this.row());
  }

  private get agents(): AgentTable {
    return this.context.agents;
  }

  private set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void {
    const checked = checkedTrait(name, value, this.context.map.terrain);
    if (checked !== this[name]) this.orders.setTrait(this.id, name, checked);
  }

  private row(): number {
    if (this.removed) throw removedError('Navigator', this.id);
    return this.id;
  }

  private pair(column: Float64Array): Point {
    return { x: column[2 * this.row()], y: column[2 * this.id + 1] };
  }
}

/**
 * The way to the nearest of some goals from everywhere at once. Any number of navigators can `follow` it, and it can be
 * sampled directly. It is computed when it is made, and repaired by `tick`, under a budget, after each edit. It takes 16
 * bytes a cell for each size and kind of body that uses it. After `remove()`, its methods throw a `RemovedError`.
 */
export class FlowField {
  /** Unique among the fields that the world has had. */
  readonly id: number;
  /** @internal */
  readonly world: HostedWorld;
  /** @internal */
  readonly state: FieldState;

  /** `options` describes the body that samples are for. A goal that cannot be stood on counts as the nearest that can. */
  constructor(world: NavWorld, goals: Point | readonly Point[], options?: BodyOptions);
  /** @internal */
  constructor(world: NavWorld, goals: null, options: undefined, restored: FieldState);
  constructor(
    world: NavWorld,
    goals: Point | readonly Point[] | null,
    options: BodyOptions = {},
    restored?: FieldState,
  ) {
    this.world = stateOf(world);
    this.state = restored ?? createField(this.world, goals as Point | readonly Point[], options);
    this.world.fieldHandles.set(this.state, this);
    this.id = this.state.id;
  }

  /** The goals that it was last given. */
  get goals(): readonly Point[] {
    return this.liveState().wantedGoals;
  }

  /**
   * Gives it other goals. It is computed again by `tick`, under a budget; until `repairing` is false, followers walk on and
   * samples lead to the goals before. Calling this every tick is fine. The field then takes twice the memory.
   */
  setGoals(goals: Point | readonly Point[]): void {
    setFieldGoals(this.world, this.liveState(), goals);
  }

  /** Whether the last tick ran out of budget before it had caught up with the edits, or it has new goals to catch up with. */
  get repairing(): boolean {
    return this.liveState().isRepairing;
  }

  /** The cost from the cell at a point to the nearest goal, in world units; `Infinity` if there is no way. */
  costAt(point: Point): number {
    return sampleCost(this.world, this.liveState(), point);
  }

  /** A unit vector from a point to the middle of the next cell; (0, 0) in a goal's cell or on a link; `null` if there is no way. */
  directionAt(point: Point): Point | null {
    return sampleDirection(this.world, this.liveState(), point);
  }

  /** Frees it. Navigators that were following it stop. */
  remove(): void {
    const state = this.liveState();
    this.world.simulation?.orders.stopFollowers(state);
    state.dropLayers();
    this.world.fields.delete(this.id);
  }

  /** @internal */
  liveState(): FieldState {
    if (this.world.fields.get(this.id) !== this.state) throw removedError('FlowField', this.id);
    return this.state;
  }
}
