import { type AgentTable, ARRIVED, BLOCKED, ON_GOAL } from '../agents/agent-table.js';
import type { AgentContext } from '../agents/context.js';
import { norm } from '../map/layout.js';

/** The share of a pile's area that its bodies fill. */
const PACKING = 0.55;
const AREA_SLOTS = 4096;
/** Seconds for which an agent outside a pile's radius tries to get nearer. */
const PATIENCE = 3;

/** Agents sent to the same point cannot all stand on it, so those that meet the pile round it have arrived too. */
export class Piles {
  private readonly agents: AgentTable;
  /** Squared radii added up by a hash of the goal. Two piles in one slot merely pack more loosely. */
  private readonly areas = new Float64Array(AREA_SLOTS);
  private isMeasured = false;

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
  }

  beginTick(): void {
    this.isMeasured = false;
  }

  /** Whether `member` has finished the same order that `id` has. */
  belongTogether(id: number, member: number): boolean {
    const { status, field, givenGoals, givenBodies } = this.agents;
    if (status[member] !== ARRIVED && status[member] !== BLOCKED) return false;
    if (field[id] !== 0 || field[member] !== 0) return field[id] === field[member];
    const apart = norm(
      givenGoals[2 * id] - givenGoals[2 * member],
      givenGoals[2 * id + 1] - givenGoals[2 * member + 1],
    );
    return apart < givenBodies[2 * id] + givenBodies[2 * member];
  }

  /** Whether `id`, which has run into `member` of its pile, is as near as it needs to get. */
  isNearEnough(id: number, member: number): boolean {
    const { agents } = this;
    if (agents.stalledFor[id] > PATIENCE) return true;
    if (agents.outcome[member] !== ON_GOAL) return agents.outcome[id] !== ON_GOAL && agents.stalledFor[id] > 0;
    if (!this.isMeasured) this.measure();
    const { positions, givenGoals, givenBodies } = agents;
    const distance = norm(
      positions[2 * id] - givenGoals[2 * member],
      positions[2 * id + 1] - givenGoals[2 * member + 1],
    );
    const range = agents.range[id] * this.context.map.layout.cellSize;
    return distance <= range + Math.sqrt(this.areas[this.slotOf(member)] / PACKING) + 1.5 * givenBodies[2 * id];
  }

  private measure(): void {
    const { count, status, givenBodies } = this.agents;
    this.areas.fill(0);
    for (let id = 0; id < count; id++) {
      if (status[id] === ARRIVED) this.areas[this.slotOf(id)] += givenBodies[2 * id] * givenBodies[2 * id];
    }
    this.isMeasured = true;
  }

  private slotOf(id: number): number {
    const { layout } = this.context.map;
    const { givenGoals } = this.agents;
    const col = layout.nearestCol(layout.cellX(givenGoals[2 * id]));
    const row = layout.nearestRow(layout.cellY(givenGoals[2 * id + 1]));
    return (col + 67 * row) & (AREA_SLOTS - 1);
  }
}
