import { norm } from '../map/layout.js';
import { jumpBetween } from '../map/links.js';
import { nodeOf } from '../planning/lists.js';
import type { Gate } from '../steering/gate.js';
import {
  type AgentTable,
  ARRIVED,
  BLOCKED,
  CORRIDOR_ROOM,
  CUT_OFF,
  ENDS_AT_LINK,
  ENDS_AT_TARGET,
  MOVING,
  STAND_IN,
} from './agent-table.js';
import type { AgentContext } from './context.js';
import { REFINE, ROUTE } from './plan-queue.js';

/** In cells: how near a link's entry is near enough, for an agent that physics or a crowd has nudged. */
const LINK_REACH = 0.3;

/** Takes the steps that the gate admits, and deals with what they lead to. */
export class Mover {
  private readonly agents: AgentTable;

  constructor(
    private readonly context: AgentContext,
    private readonly gate: Gate,
  ) {
    this.agents = context.agents;
  }

  move(id: number): void {
    const { agents, gate } = this;
    const { clock, queue } = this.context;
    const dx = agents.nextX[id] - agents.x[id];
    const dy = agents.nextY[id] - agents.y[id];
    const hadPath = agents.hasPath(id);
    agents.velocities[2 * id] = agents.velocities[2 * id + 1] = 0;
    if (dx !== 0 || dy !== 0) {
      gate.step.bx = agents.nextX[id];
      gate.step.by = agents.nextY[id];
      if (!gate.admits(id)) {
        agents.hasStrayed[id] = 1;
        if (clock.now >= agents.replanAt[id]) queue.request(id, REFINE);
        return;
      }
      const length = norm(dx, dy);
      const toVelocity = this.context.map.layout.cellSize / clock.dt;
      agents.velocities[2 * id] = dx * toVelocity;
      agents.velocities[2 * id + 1] = dy * toVelocity;
      agents.headings[2 * id] = dx / length;
      agents.headings[2 * id + 1] = dy / length;
      agents.threatGap[id] -= length;
      agents.isResting[id] = 0;
      this.place(id);
    }
    agents.pathAt[id] = agents.nextPathAt[id];
    if (agents.range[id] > 0 && !agents.isResting[id] && this.isInRange(id)) {
      agents.restHere(id);
      this.arrive(id);
    } else if (hadPath && !agents.hasPath(id) && agents.pathEnd[id] === ENDS_AT_TARGET) this.reachTarget(id);
  }

  /** Whether an agent stands at a link's entry with nothing else to do. */
  waitsAtLink(id: number): boolean {
    return this.agents.pathEnd[id] === ENDS_AT_LINK && !this.agents.hasPath(id) && this.agents.corridorLength[id] > 0;
  }

  /** Proposes the link's exit as the agent's next position. Returns false if it cannot go there now. */
  proposeLink(id: number): boolean {
    const { agents } = this;
    const { view, keepOuts, sight, body } = this.context.focus(id);
    const { grid } = view;
    const at = id * CORRIDOR_ROOM + agents.aim[id];
    const entry = nodeOf(agents.corridors[at]);
    const exit = nodeOf(agents.corridors[at + 1]);
    if (norm(body.x - grid.x(entry), body.y - grid.y(entry)) > LINK_REACH) return false;
    if (jumpBetween(view.jumps, entry, exit) === null) {
      this.context.queue.request(id, ROUTE);
      return false;
    }
    body.x = agents.nextX[id] = grid.x(exit);
    body.y = agents.nextY[id] = grid.y(exit);
    keepOuts.gatherAround(body, 0);
    if (sight.fits(body) && !keepOuts.contains(body)) return true;
    // A threat that stays on the exit is in the way like any other.
    keepOuts.appointAllGuards();
    if (this.context.clock.now >= agents.replanAt[id]) this.context.queue.request(id, ROUTE);
    return false;
  }

  takeLink(id: number): void {
    const { agents, context } = this;
    const at = id * CORRIDOR_ROOM + agents.aim[id];
    const jump = jumpBetween(context.views[id].jumps, nodeOf(agents.corridors[at]), nodeOf(agents.corridors[at + 1]));
    this.place(id);
    agents.dropPath(id);
    agents.behind[id] = ++agents.aim[id];
    agents.velocities[2 * id] = agents.velocities[2 * id + 1] = agents.threatGap[id] = 0;
    context.queue.request(id, REFINE);
    context.emit('link', id, jump?.link);
  }

  /** Reports the end of a trip, once. */
  arrive(id: number): void {
    const { agents } = this;
    if (agents.status[id] !== MOVING && (agents.status[id] !== BLOCKED || agents.outcome[id] === CUT_OFF)) return;
    agents.status[id] = agents.outcome[id] === CUT_OFF ? BLOCKED : ARRIVED;
    agents.stoppedShort[id] = +(agents.outcome[id] === STAND_IN);
    this.context.emit(agents.outcome[id] === CUT_OFF ? 'blocked' : 'arrived', id);
  }

  private isInRange(id: number): boolean {
    const { agents } = this;
    if (agents.isFleeing[id] || agents.isInWall[id] || agents.makesWayFor[id]) return false;
    return norm(agents.goalX[id] - agents.x[id], agents.goalY[id] - agents.y[id]) <= agents.range[id];
  }

  private reachTarget(id: number): void {
    const { agents } = this;
    agents.corridorLength[id] = 0;
    if (agents.goalDrift[id] > 0) {
      this.context.queue.request(id, ROUTE);
      return;
    }
    agents.isResting[id] = 1;
    this.arrive(id);
  }

  /** False once it has settled elsewhere, and made that spot its goal. */
  private keepsGivenGoal(id: number): boolean {
    const { goalX, goalY, givenGoals } = this.agents;
    const { layout } = this.context.map;
    return layout.cellX(givenGoals[2 * id]) === goalX[id] && layout.cellY(givenGoals[2 * id + 1]) === goalY[id];
  }

  private place(id: number): void {
    const { agents } = this;
    const { origin, cellSize } = this.context.map.layout;
    const x = agents.nextX[id];
    const y = agents.nextY[id];
    agents.x[id] = x;
    agents.y[id] = y;
    // Converting back could miss the host's own numbers by a bit.
    const isOnGoal = x === agents.goalX[id] && y === agents.goalY[id] && this.keepsGivenGoal(id);
    agents.positions[2 * id] = isOnGoal ? agents.givenGoals[2 * id] : origin.x + x * cellSize;
    agents.positions[2 * id + 1] = isOnGoal ? agents.givenGoals[2 * id + 1] : origin.y + y * cellSize;
  }
}
