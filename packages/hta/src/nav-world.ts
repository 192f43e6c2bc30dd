import {
  type Cell,
  invalidArgument,
  type Point,
  type ReadonlyWalkView,
  requireCell,
  requireNonNegative,
  requirePoint,
  requirePositive,
} from '@navgym/grid';
import { CoarseView } from './coarse/coarse-view.js';
import type { Diagnostic, NavEvents } from './events.js';
import type { FlowField } from './flow/flow-field.js';
import { type Link, type LinkOptions, LinkRecord } from './map/links.js';
import { type Obstacle, ObstacleRecord } from './map/obstacle.js';
import { setOneWay } from './map/one-way.js';
import type { Shape } from './map/shapes.js';
import { type CostProfile, requireCost, requireKind } from './map/terrain.js';
import type { Navigator } from './navigator.js';
import { findPath, type MoveOptions, type PathOptions } from './queries/find-path.js';
import { findPathToNearest, type NearestGoalOptions, type NearestGoalResult } from './queries/nearest-goal.js';
import type { PathResult } from './queries/path-result.js';
import {
  type LegalPointOptions,
  nearestLegalPoint,
  type RandomPointOptions,
  randomReachablePoint,
} from './queries/points.js';
import { type BodyOptions, focusQuery } from './queries/query-body.js';
import { cellsWithin, isReachable, type ReachedCell, wouldCutRoute } from './queries/reach.js';
import { keepResidentWorld } from './resident.js';
import { addThreat, type Threat, type ThreatOptions } from './threats/threat.js';
import { WorldState } from './world-state.js';

/** How a world's navigators behave. */
export interface NavWorldOptions {
  /** In world units: how far `reveal` sees, and within which standing threats bar a corridor. Default 72. */
  senseRadius?: number;
  /** In world units: the room that plans leave between a body and a threat. Default 0.5. */
  threatMargin?: number;
  /** Whether navigators keep out of each other's bodies. Default false. */
  avoidance?: boolean;
  /** The planning that one tick may start, in units of about one node searched. Default 18000, some 250 orders on open ground. */
  planBudget?: number;
  /** Called at the end of a tick with a note on each plan made in it. */
  onDiagnostic?: (diagnostic: Diagnostic) => void;
}

/** Every navigator's state, indexed by its `id`. The arrays are live and must not be written to. */
export interface BulkState {
  /** One more than the highest id in use. The arrays may be longer. */
  count: number;
  /** x, y pairs in world units. */
  positions: Float64Array;
  /** x, y pairs in world units a second. */
  velocities: Float64Array;
  /** Indexes into `STATUS_NAMES`; 0 where there is no navigator. */
  statuses: Uint8Array;
}

/**
 * A grid, and the threats and navigators on it. Lengths are in world units. A bad argument throws an `ArgumentError` and
 * changes nothing. Queries see every edit at once, and never change what a later tick does.
 */
export class NavWorld {
  /** @internal */
  readonly state: WorldState;

  /** The walls are copied. */
  constructor(walls: ReadonlyWalkView, options: NavWorldOptions = {}) {
    const { senseRadius = 72, threatMargin = 0.5, avoidance = false, planBudget = 18_000 } = options;
    if (!walls?.bits) throw invalidArgument('walls', 'a WalkView', walls);
    requireNonNegative('senseRadius', senseRadius);
    requireNonNegative('threatMargin', threatMargin);
    requirePositive('planBudget', planBudget);
    if (options.onDiagnostic !== undefined && typeof options.onDiagnostic !== 'function')
      throw invalidArgument('onDiagnostic', 'a function', options.onDiagnostic);
    const settings = { senseRadius, threatMargin, avoidance: !!avoidance, planBudget };
    keepResidentWorld(settings);
    this.state = new WorldState(walls, settings, options.onDiagnostic);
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
    return this.state.simulation?.context.handles.filter((navigator) => !navigator.removed) ?? [];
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
    return Array.from(this.state.fields.values(), (field) => field.handle);
  }

  /** Typed arrays for renderers and entity systems. Adding a navigator may replace them, so read this again after that. */
  get bulk(): BulkState {
    const agents = this.state.simulation?.context.agents;
    if (!agents)
      return { count: 0, positions: new Float64Array(0), velocities: new Float64Array(0), statuses: new Uint8Array(0) };
    return { count: agents.count, positions: agents.positions, velocities: agents.velocities, statuses: agents.status };
  }

  /** Moves every navigator by one straight step of at most its speed times `dt` seconds, then fires the events. */
  tick(dt: number): void {
    requireNonNegative('dt', dt);
    this.state.clock.dt = dt;
    this.state.tick();
  }

  /** Listens for an event, and returns a function that stops listening. */
  on<Type extends keyof NavEvents>(type: Type, listener: (event: NavEvents[Type]) => void): () => void {
    return this.state.events.on(type, listener);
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

  /** Adds a door, ladder or teleporter. A navigator takes it in one tick, and the `link` event says so. */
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
    return addThreat(this.state, options);
  }

  /** Finds a path now, outside any budget. By default it is smooth, close to the shortest, and ignores threats. */
  findPath(from: Point, to: Point, options: PathOptions = {}): PathResult {
    return findPath(this.state, from, to, options);
  }

  /** Finds the goal that is cheapest to reach, and a path to it. Goals that cannot be stood on are passed over. */
  findPathToNearest(from: Point, goals: readonly Point[], options: NearestGoalOptions = {}): NearestGoalResult {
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

  /** The graph that a body's corridors are planned on. */
  coarseView(options: BodyOptions = {}): CoarseView {
    return new CoarseView(focusQuery(this.state, this.walls.origin, options).view);
  }
}

export function stateOf(world: NavWorld): WorldState {
  if (!world?.state) throw invalidArgument('world', 'a NavWorld', world);
  return world.state;
}
