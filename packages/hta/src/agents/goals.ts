import type { Point } from '@navgym/grid';
import type { Layout } from '../map/layout.js';
import { ColumnSet } from '../storage/columns.js';
import type { AgentTable } from './agent-table.js';

/** Off the grid, where no goal of a flow field can be. */
const NO_GOAL_YET = -1;

/** Where each agent has been told to go. Lengths are in cells unless a comment says otherwise. */
export class Goals extends ColumnSet {
  /** Pairs in world units, as the host gave them. */
  givenGoals = this.column('givenGoals', Float64Array, { width: 2, isRequired: true });
  /** For an idle agent, the spot that it comes back to. */
  goalX = this.column('goalX', Float64Array, { isRequired: true });
  goalY = this.column('goalY', Float64Array, { isRequired: true });
  range = this.column('range', Float64Array);
  /** How far the goal has been moved since the route was planned. */
  goalDrift = this.column('goalDrift', Float64Array);
  /** The id of the flow field that it follows, or 0. */
  field = this.column('field', Int32Array);
  /** The same for all those sent off by one `orderGroup`, or 0. */
  group = this.column('group', Uint32Array);
  /** In cells a second: it walks no faster than this, so as to stay with its group. */
  pace = this.column('pace', Float64Array, { initial: Infinity });
  /** How far the body that it approaches drew away in the last tick. */
  headway = this.column('headway', Float64Array);

  constructor(private readonly layout: Layout) {
    super();
  }

  /** `goal` is in world units. */
  setPoint(id: number, goal: Point): void {
    this.givenGoals[2 * id] = goal.x;
    this.givenGoals[2 * id + 1] = goal.y;
    this.goalX[id] = this.layout.cellX(goal.x);
    this.goalY[id] = this.layout.cellY(goal.y);
  }

  setField(id: number, field: number): void {
    this.field[id] = field;
    this.range[id] = this.group[id] = 0;
    this.goalX[id] = this.goalY[id] = NO_GOAL_YET;
  }

  /** Makes the spot where an agent stands the one that it comes back to. The host still sees the goal that it gave. */
  settle(id: number, { x, y }: AgentTable): void {
    this.goalX[id] = x[id];
    this.goalY[id] = y[id];
    this.range[id] = 0;
  }

  /** False once it has settled elsewhere. */
  isAsGiven(id: number): boolean {
    const { layout, givenGoals } = this;
    return (
      layout.cellX(givenGoals[2 * id]) === this.goalX[id] && layout.cellY(givenGoals[2 * id + 1]) === this.goalY[id]
    );
  }
}
