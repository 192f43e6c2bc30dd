import { Table } from '../columns.js';

/** What the numbers in `NavWorld.bulk.statuses` stand for. */
export const STATUS_NAMES = ['removed', 'idle', 'moving', 'arrived', 'blocked'] as const;
export const IDLE = 1;
export const MOVING = 2;
export const ARRIVED = 3;
export const BLOCKED = 4;

/** How the target, which an agent really walks to, stands to the goal that it was given. */
export const ON_GOAL = 0;
/** The goal cannot be stood on, and the target is the nearest place that can. */
export const STAND_IN = 1;
/** The goal cannot be reached, and the target is as near as the agent can get. */
export const CUT_OFF = 2;

/** What the local path ends at. This one stops short, so the next is planned to the same corridor entry. */
export const ENDS_SHORT = 0;
export const ENDS_AT_ENTRY = 1;
export const ENDS_AT_LINK = 2;
export const ENDS_AT_TARGET = 3;

/** A longer corridor is cut, and planned again when it runs out. */
export const CORRIDOR_ROOM = 96;
export const PATH_ROOM = 16;

/** The state of every navigator. Lengths are in cells unless a comment says otherwise. */
export class AgentTable extends Table {
  x = new Float64Array(1);
  y = new Float64Array(1);
  radius = new Float64Array(1);
  speed = new Float64Array(1);
  status = new Uint8Array(1);
  /** One more than the id of its cost profile, or 0. */
  profile = new Int32Array(1);

  /** Pairs in world units, as the host sees them. */
  positions = new Float64Array(2);
  velocities = new Float64Array(2);
  headings = new Float64Array(2);
  givenGoals = new Float64Array(2);
  /** Radius and speed in world units. */
  givenBodies = new Float64Array(2);

  /** For an idle agent, the spot that it comes back to. */
  goalX = new Float64Array(1);
  goalY = new Float64Array(1);
  range = new Float64Array(1);
  /** How far the goal has been moved since the route was planned. */
  goalDrift = new Float64Array(1);
  /** The id of the flow field that it follows, or 0. */
  field = new Int32Array(1);
  /** 1 while the field, and not a search, supplies its corridor. */
  isOnField = new Uint8Array(1);

  targetX = new Float64Array(1);
  targetY = new Float64Array(1);
  outcome = new Uint8Array(1);
  /** 1 if threats had a say in the outcome. */
  isThreatBound = new Uint8Array(1);
  /** How near the goal the last plan that fell short of it could get. */
  shortfall = new Float64Array(1);
  /** 1 if it has reported `arrived` at a stand-in. */
  stoppedShort = new Uint8Array(1);
  /** 1 while it stands on its target. */
  isResting = new Uint8Array(1);
  /** One more than the node that its last route began at, or 0. */
  lastStart = new Int32Array(1);

  corridors = new Int32Array(CORRIDOR_ROOM);
  corridorLength = new Uint8Array(1);
  isCorridorWhole = new Uint8Array(1);
  /** 1 if the corridor is long enough, for the distance covered, that an edit could well shorten it. */
  isRoundabout = new Uint8Array(1);
  /** The corridor entry that the local path leads to, and the first that may still be near. */
  aim = new Uint8Array(1);
  behind = new Uint8Array(1);
  /** The corridor is known to get past standing threats up to this entry. */
  scouted = new Uint8Array(1);

  /** x, y pairs. */
  paths = new Float64Array(2 * PATH_ROOM);
  pathLength = new Uint8Array(1);
  pathAt = new Uint8Array(1);
  pathEnd = new Uint8Array(1);
  /** 1 if it has been moved off its path, and must check that it still sees its waypoint. */
  hasStrayed = new Uint8Array(1);

  /** The plan that it is waiting for, and a mask of the queues that it is in. */
  request = new Uint8Array(1);
  queued = new Uint8Array(1);
  /** Refinements that moving threats have made fail, in a row. */
  failures = new Uint8Array(1);
  /** 1 if it has asked for a route only in the hope of a better one. */
  isProbing = new Uint8Array(1);
  routeVersion = new Float64Array(1);
  routeThreatVersion = new Float64Array(1);
  checkedVersion = new Float64Array(1);
  /** Times on the world's clock. */
  reviewAt = new Float64Array(1);
  reprobeAt = new Float64Array(1);
  committedUntil = new Float64Array(1);
  replanAt = new Float64Array(1);
  escapeUntil = new Float64Array(1);
  forecastAt = new Float64Array(1);

  isInWall = new Uint8Array(1);
  /** 1 if it has been put somewhere that nobody has checked yet. */
  isUnchecked = new Uint8Array(1);
  /** No threat's edge is nearer than this, so while it is large the agent need not look. */
  threatGap = new Float64Array(1);

  /** The step proposed for this tick, and the waypoint that it would leave next. */
  nextX = new Float64Array(1);
  nextY = new Float64Array(1);
  nextPathAt = new Uint8Array(1);
  isFleeing = new Uint8Array(1);

  holdsGround = new Uint8Array(1);
  /** One more than the id of the disc that stands for it while it holds its ground, or 0. */
  heldDisc = new Int32Array(1);
  /** The same for all those sent off by one `orderGroup`, or 0. */
  group = new Uint32Array(1);
  /** Lower has the right of way in a crowd. */
  rank = new Float64Array(1);
  /** Seconds: that the crowd has slowed it, that it has pushed in vain, that it will give way, and that it has done so. */
  stalledFor = new Float32Array(1);
  pinnedFor = new Float32Array(1);
  yieldFor = new Float32Array(1);
  waitedFor = new Float32Array(1);
  /** Seconds for which those whose trips are over have kept it from its spot. */
  struggledFor = new Float32Array(1);
  /** One more than the id of the agent for which it has left its route, or 0; and the point which that must pass. */
  makesWayFor = new Int32Array(1);
  forkX = new Float64Array(1);
  forkY = new Float64Array(1);
  /** 1 if it makes way by coming out of a dead end, past the other. */
  isEvicted = new Uint8Array(1);
  /** Times on the world's clock: when it stops making way at the latest, and when it may next ask for way. */
  waitsUntil = new Float64Array(1);
  sidingAt = new Float64Array(1);
  /** Where it was last held up. */
  heldUpX = new Float32Array(1);
  heldUpY = new Float32Array(1);
  /** How often it has had another leave its spot since its last order. */
  disturbances = new Uint8Array(1);

  hasPath(id: number): boolean {
    return this.pathAt[id] < this.pathLength[id];
  }

  dropPath(id: number): void {
    this.pathAt[id] = this.nextPathAt[id] = this.pathLength[id] = 0;
    this.pathEnd[id] = ENDS_SHORT;
  }

  dropRoute(id: number): void {
    this.dropPath(id);
    this.corridorLength[id] = this.failures[id] = 0;
  }

  /** Makes the spot where it stands its target, with nothing left to plan. */
  restHere(id: number): void {
    this.dropRoute(id);
    this.targetX[id] = this.x[id];
    this.targetY[id] = this.y[id];
    this.outcome[id] = ON_GOAL;
    this.request[id] = this.goalDrift[id] = this.stoppedShort[id] = 0;
    this.isResting[id] = 1;
  }

  /** Makes the spot where it stands its goal as well. */
  settleHere(id: number): void {
    this.restHere(id);
    this.goalX[id] = this.x[id];
    this.goalY[id] = this.y[id];
    this.range[id] = this.isOnField[id] = 0;
  }

  canMakeWay(id: number): boolean {
    if (this.holdsGround[id] && this.status[id] !== MOVING) return false;
    return this.speed[id] > 0 && !this.isInWall[id] && !this.isFleeing[id];
  }

  /** Whether it is still on its way to a refuge. */
  isSidetracking(id: number): boolean {
    return this.makesWayFor[id] !== 0 && this.hasPath(id);
  }

  stopMakingWay(id: number): void {
    if (this.makesWayFor[id] && !this.isInWall[id] && !this.isFleeing[id]) this.dropPath(id);
    this.makesWayFor[id] = this.isEvicted[id] = 0;
  }

  /** Records that `nextX` and `nextY` no longer follow the path. */
  divert(id: number): void {
    this.nextPathAt[id] = this.pathAt[id];
    if (this.nextX[id] !== this.x[id] || this.nextY[id] !== this.y[id]) this.hasStrayed[id] = 1;
  }

  standStill(id: number): void {
    this.nextX[id] = this.x[id];
    this.nextY[id] = this.y[id];
    this.nextPathAt[id] = this.pathAt[id];
  }
}
