import { ARRIVED, BLOCKED, ON_GOAL } from '../agents/modes.js';
import { norm } from '../storage/geometry.js';
import { CrowdPhase } from './context.js';
import type { Turn } from './jostle.js';

/** The share of a pile's area that its bodies fill. */
const PACKING = 0.55;
const AREA_SLOTS = 4096;
/** The share of their speed at which members shuffle. */
const SHUFFLE_PACE = 0.5;
/** How much more a member is drawn by the pile's offset from the goal than by its own. */
const CENTRING = 3;
/** Seconds for which an agent outside a pile's radius tries to get nearer. */
const PATIENCE = 3;

/** Agents sent to the same point cannot all stand on it, so those that meet the pile round it have arrived too. */
export class Piles extends CrowdPhase {
  /** By a hash of the goal: squared radii, and offsets from the goal weighted by them. Sharing a slot does little harm. */
  private readonly areas = new Float64Array(AREA_SLOTS);
  private readonly offsets = new Float64Array(2 * AREA_SLOTS);
  /** By slot: an agent that has run into the pile this tick, or -1. */
  private readonly newcomers = new Int32Array(AREA_SLOTS);
  private isMeasured = false;

  beginTick(): void {
    this.isMeasured = false;
  }

  /** Whether `member` has finished the same order that `id` has. */
  belongTogether(id: number, member: number): boolean {
    const { status } = this.modes;
    const { field, givenGoals } = this.goals;
    const { givenBodies } = this.agents;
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
    const { agents, goals, routes, standing } = this;
    if (standing.stalledFor[id] > PATIENCE) return true;
    if (routes.outcome[member] !== ON_GOAL) return routes.outcome[id] !== ON_GOAL && standing.stalledFor[id] > 0;
    if (!this.isMeasured) this.measure();
    this.newcomers[this.slotOf(member)] = id;
    const { positions, givenBodies } = agents;
    const { givenGoals } = goals;
    const distance = norm(
      positions[2 * id] - givenGoals[2 * member],
      positions[2 * id + 1] - givenGoals[2 * member + 1],
    );
    const range = goals.range[id] * this.context.map.layout.cellSize;
    return distance <= range + Math.sqrt(this.areas[this.slotOf(member)] / PACKING) + 1.5 * givenBodies[2 * id];
  }

  /** A pile grows on the side that it is joined from. While it is growing, its members shuffle to keep it tight and centred. */
  recentre(id: number, turn: Turn): void {
    const { agents, offsets, areas, goals } = this;
    if (!this.isMeasured || agents.holdsGround[id] || this.routes.outcome[id] !== ON_GOAL || goals.range[id] > 0)
      return;
    const slot = this.slotOf(id);
    if (this.newcomers[slot] < 0 || !this.belongTogether(this.newcomers[slot], id)) return;
    const { givenGoals } = goals;
    const { positions, givenBodies } = agents;
    const inX = givenGoals[2 * id] - positions[2 * id] - (CENTRING * offsets[2 * slot]) / areas[slot];
    const inY = givenGoals[2 * id + 1] - positions[2 * id + 1] - (CENTRING * offsets[2 * slot + 1]) / areas[slot];
    const pull = norm(inX, inY);
    if (!(pull > 4 * givenBodies[2 * id] && areas[slot] > 0)) return;
    const stride = Math.min(agents.radius[id], SHUFFLE_PACE * agents.speed[id] * this.context.clock.dt);
    turn.wantX = (inX * stride) / pull;
    turn.wantY = (inY * stride) / pull;
  }

  private measure(): void {
    const { count, givenBodies, positions } = this.agents;
    const { status } = this.modes;
    const { givenGoals } = this.goals;
    this.areas.fill(0);
    this.offsets.fill(0);
    this.newcomers.fill(-1);
    for (let id = 0; id < count; id++) {
      if (status[id] !== ARRIVED) continue;
      const slot = this.slotOf(id);
      const area = givenBodies[2 * id] * givenBodies[2 * id];
      this.areas[slot] += area;
      this.offsets[2 * slot] += area * (positions[2 * id] - givenGoals[2 * id]);
      this.offsets[2 * slot + 1] += area * (positions[2 * id + 1] - givenGoals[2 * id + 1]);
    }
    this.isMeasured = true;
  }

  private slotOf(id: number): number {
    const { layout } = this.context.map;
    const { givenGoals } = this.goals;
    const col = layout.nearestCol(layout.cellX(givenGoals[2 * id]));
    const row = layout.nearestRow(layout.cellY(givenGoals[2 * id + 1]));
    return (col + 67 * row) & (AREA_SLOTS - 1);
  }
}
