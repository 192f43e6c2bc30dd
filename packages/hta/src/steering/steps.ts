import type { AgentTable } from '../agents/agent-table.js';
import type { Paths } from '../routing/paths.js';
import { ColumnSet } from '../storage/columns.js';

/** In cells. Finite, so that taking an infinite move from it is still a number. */
export const NO_THREAT = 1e18;

/** The step that each agent means to take in this tick, and what it knows of the threats about it. */
export class Steps extends ColumnSet {
  /** Where the step ends, in cells, and the waypoint that it would head for after it. */
  nextX = this.column(null, Float64Array);
  nextY = this.column(null, Float64Array);
  nextPathAt = this.column(null, Uint8Array);
  /** 1 if it moves, and the gate has found the step too far from any wall or threat to need a closer look. */
  isWavedThrough = this.column(null, Uint8Array);
  /** 1 if its path runs a risk, so that evasion has chosen the step. */
  isFleeing = this.column('isFleeing', Uint8Array);
  /** No threat's edge is nearer than this, so while it is large the agent need not look. */
  threatGap = this.column('threatGap', Float64Array);
  /** On the world's clock: until when its last forecast is trusted. */
  forecastAt = this.column('forecastAt', Float64Array);
  /** In cells a second: the velocity that a body with limits brings into this tick. 0 for any other. */
  momentumX = this.column('momentumX', Float64Array);
  momentumY = this.column('momentumY', Float64Array);

  constructor(
    private readonly agents: AgentTable,
    private readonly paths: Paths,
  ) {
    super();
  }

  /** Records that `nextX` and `nextY` no longer follow the path. */
  divert(id: number): void {
    const { agents, paths } = this;
    this.nextPathAt[id] = paths.at[id];
    if (this.nextX[id] !== agents.x[id] || this.nextY[id] !== agents.y[id]) paths.hasStrayed[id] = 1;
  }

  standStill(id: number): void {
    this.nextX[id] = this.agents.x[id];
    this.nextY[id] = this.agents.y[id];
    this.nextPathAt[id] = this.paths.at[id];
  }

  hasMomentum(id: number): boolean {
    return this.momentumX[id] !== 0 || this.momentumY[id] !== 0;
  }

  /** For an agent that has got somewhere without walking. */
  forgetThreats(id: number): void {
    this.threatGap[id] = 0;
  }
}
