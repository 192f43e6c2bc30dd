import { type Point, Sweep } from '@navgym/grid';
import type { Layout } from '../map/layout.js';
import { moveOntoShape } from '../map/outline.js';
import type { Shape } from '../map/shapes.js';
import type { WorldMap } from '../map/world-map.js';
import { ColumnSet } from '../storage/columns.js';
import { NEGLIGIBLE, norm, scratchPoint } from '../storage/geometry.js';
import type { AgentTable } from './agent-table.js';

/** Off the grid, where no goal of a flow field can be. */
const NO_GOAL_YET = -1;

/** What an agent approaches. */
export const NO_QUARRY = 0;
export const A_BODY = 1;
export const AN_OBSTACLE = 2;
export const A_SHAPE = 3;

/** Where each agent has been told to go. Lengths are in cells unless a comment says otherwise. */
export class Goals extends ColumnSet {
  /** Pairs in world units, as the host gave them. */
  givenGoals = this.column('givenGoals', Float64Array, { width: 2, isRequired: true });
  /** For an idle agent, the spot that it comes back to. */
  goalX = this.column('goalX', Float64Array, { isRequired: true });
  goalY = this.column('goalY', Float64Array, { isRequired: true });
  /** Above 0 for every order that `isMetAt` decides, which includes each approach. */
  range = this.column('range', Float64Array);
  needsSight = this.column('needsSight', Uint8Array);
  /** While it approaches something, the goal is that thing's centre. `agents.quarry` says which body. */
  quarryKind = this.column('quarryKind', Uint8Array);
  /** The serial number of that body, or the id of that obstacle. */
  quarrySerial = this.column('quarrySerial', Uint32Array);
  /** By id, in world units: the shape of the obstacle or area that it approaches. */
  readonly shapes: Shape[] = [];
  /** How far the goal has been moved since the route was planned. */
  goalDrift = this.column('goalDrift', Float64Array);
  /** On the world's clock: when the goal last moved by a little. */
  movedAt = this.column('goalMovedAt', Float64Array, { initial: -Infinity });
  /** The id of the flow field that it follows, or 0. */
  field = this.column('field', Int32Array);
  /** The same for all those sent off by one `orderGroup`, or 0. */
  group = this.column('group', Uint32Array);
  /** In cells a second: it walks no faster than this, so as to stay with its group. */
  pace = this.column('pace', Float64Array, { initial: Infinity });
  /** In cells a second: what the host drives it at. */
  driveX = this.column('driveX', Float64Array);
  driveY = this.column('driveY', Float64Array);
  /** How far the body that it approaches drew away in the last tick. */
  headway = this.column('headway', Float64Array);

  /** What `gapAt` last measured to: the goal, or the nearest point of a shape. */
  readonly mark = scratchPoint();
  private readonly layout: Layout;
  private readonly ray = new Sweep();

  constructor(
    private readonly map: WorldMap,
    private readonly agents: AgentTable,
  ) {
    super();
    this.layout = map.layout;
  }

  /** Whether an agent's ranged order would be satisfied if it stood at a point: in range, and in sight if that was asked. */
  isMetAt(id: number, point: Point): boolean {
    return this.gapAt(id, point) <= this.range[id] + NEGLIGIBLE && (!this.needsSight[id] || this.seesMark(id, point));
  }

  /** What `range` is compared with: from a point to the goal, or from the edge of a body there to the edge of its quarry. */
  gapAt(id: number, point: Point): number {
    const { mark, layout } = this;
    const { radius, quarry } = this.agents;
    const kind = this.quarryKind[id];
    if (kind >= AN_OBSTACLE) {
      mark.x = layout.origin.x + point.x * layout.cellSize;
      mark.y = layout.origin.y + point.y * layout.cellSize;
      moveOntoShape(mark, this.shapes[id]);
    }
    mark.x = kind >= AN_OBSTACLE ? layout.cellX(mark.x) : this.goalX[id];
    mark.y = kind >= AN_OBSTACLE ? layout.cellY(mark.y) : this.goalY[id];
    const edges = kind === NO_QUARRY ? 0 : radius[id] + (kind === A_BODY ? radius[quarry[id] - 1] : 0);
    return norm(mark.x - point.x, mark.y - point.y) - edges;
  }

  /** The gap that it makes for. That is less than its range if its quarry is about to draw away again. */
  wantedGap(id: number): number {
    return Math.max(0, this.range[id] - this.headway[id]);
  }

  /** Forgets all of its order but the point. */
  clearTerms(id: number): void {
    this.range[id] = this.needsSight[id] = this.headway[id] = this.field[id] = this.group[id] = 0;
    this.quarryKind[id] = this.quarrySerial[id] = this.agents.quarry[id] = 0;
    this.pace[id] = Infinity;
  }

  /** `body` is an id, or -1 for anything else. */
  setQuarry(id: number, kind: number, serial: number, body: number): void {
    this.quarryKind[id] = kind;
    this.quarrySerial[id] = serial;
    this.agents.quarry[id] = body + 1;
  }

  /** `goal` is in world units. */
  setPoint(id: number, goal: Point): void {
    this.givenGoals[2 * id] = goal.x;
    this.givenGoals[2 * id + 1] = goal.y;
    this.goalX[id] = this.layout.cellX(goal.x);
    this.goalY[id] = this.layout.cellY(goal.y);
  }

  /** Like `setPoint`, but an agent that has settled keeps the spot that it comes back to. */
  slip(id: number, goal: Point): void {
    if (this.isAsGiven(id)) this.setPoint(id, goal);
    this.givenGoals[2 * id] = goal.x;
    this.givenGoals[2 * id + 1] = goal.y;
  }

  setField(id: number, field: number): void {
    this.clearTerms(id);
    this.field[id] = field;
    this.goalX[id] = this.goalY[id] = NO_GOAL_YET;
  }

  /** Makes the spot where an agent stands the one that it comes back to. The host still sees the goal that it gave. */
  settle(id: number, { x, y }: AgentTable): void {
    this.goalX[id] = x[id];
    this.goalY[id] = y[id];
    this.range[id] = this.needsSight[id] = this.headway[id] = 0;
    this.setQuarry(id, NO_QUARRY, 0, -1);
  }

  /** False once it has settled elsewhere. */
  isAsGiven(id: number): boolean {
    const { layout, givenGoals } = this;
    return (
      layout.cellX(givenGoals[2 * id]) === this.goalX[id] && layout.cellY(givenGoals[2 * id + 1]) === this.goalY[id]
    );
  }

  /** A target that is itself a wall is seen when the ray meets one of its own cells first. */
  private seesMark(id: number, from: Point): boolean {
    const { ray, mark, layout } = this;
    const { walls } = this.map;
    ray.ax = from.x;
    ray.ay = from.y;
    ray.bx = mark.x;
    ray.by = mark.y;
    if (ray.clears(walls.bits)) return true;
    const isShape = this.quarryKind[id] >= AN_OBSTACLE;
    if (!isShape && walls.bits.get(layout.nearestCol(mark.x), layout.nearestRow(mark.y)) === 0) return false;
    const hit = walls.raycast(layout.toWorld(from.x, from.y), layout.toWorld(mark.x, mark.y));
    if (hit === null) return true;
    const nearest = isShape ? walls.cellCenter(hit.col, hit.row) : layout.toWorld(mark.x, mark.y);
    if (isShape) moveOntoShape(nearest, this.shapes[id]);
    const offset = Math.max(
      Math.abs(layout.cellX(nearest.x) - hit.col - 0.5),
      Math.abs(layout.cellY(nearest.y) - hit.row - 0.5),
    );
    return offset <= (isShape ? 0.5 - NEGLIGIBLE : 0.5);
  }
}
