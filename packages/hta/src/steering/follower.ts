import { type AgentTable, ENDS_AT_ENTRY, ENDS_SHORT, PATH_ROOM } from '../agents/agent-table.js';
import type { AgentContext } from '../agents/context.js';
import { REFINE } from '../agents/plan-queue.js';
import { norm } from '../map/layout.js';

/** In cells. The next path is planned this far before the end of the last, whose end is no place that matters. */
const REFINE_AHEAD = 12;
/** In cells. A step that falls this little short of a waypoint reaches it, or the next would have no real direction. */
const ROUNDING = 1e-9;

/** Whether little enough of the local path is left to plan the next one. */
export function nearsEnd(agents: AgentTable, id: number): boolean {
  const { paths } = agents;
  let x = agents.x[id];
  let y = agents.y[id];
  let left = REFINE_AHEAD;
  for (let at = 2 * (id * PATH_ROOM + agents.pathAt[id]); at < 2 * (id * PATH_ROOM + agents.pathLength[id]); at += 2) {
    left -= norm(paths[at] - x, paths[at + 1] - y);
    if (left < 0) return false;
    x = paths[at];
    y = paths[at + 1];
  }
  return true;
}

/** Proposes each agent's step along its local path. */
export class Follower {
  private readonly agents: AgentTable;

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
  }

  propose(id: number): void {
    const { agents } = this;
    const { clock, queue } = this.context;
    if (!agents.hasPath(id)) {
      agents.standStill(id);
      if (!agents.isResting[id] && clock.now >= agents.replanAt[id]) queue.request(id, REFINE);
      return;
    }
    if (agents.hasStrayed[id]) this.rejoin(id);
    const at = 2 * (id * PATH_ROOM + agents.pathAt[id]);
    const dx = agents.paths[at] - agents.x[id];
    const dy = agents.paths[at + 1] - agents.y[id];
    const distance = norm(dx, dy);
    const stride = agents.speed[id] * clock.dt;
    if (distance > stride + ROUNDING) {
      agents.nextX[id] = agents.x[id] + dx * (stride / distance);
      agents.nextY[id] = agents.y[id] + dy * (stride / distance);
      agents.nextPathAt[id] = agents.pathAt[id];
    } else this.passWaypoints(id);

    if (distance > REFINE_AHEAD + stride || agents.request[id] !== 0) return;
    const end = agents.pathEnd[id];
    const wantsMore =
      end === ENDS_AT_ENTRY
        ? nearsEnd(agents, id)
        : end === ENDS_SHORT && agents.nextPathAt[id] === agents.pathLength[id];
    if (wantsMore && (agents.failures[id] === 0 || clock.now >= agents.replanAt[id])) queue.request(id, REFINE);
  }

  /** A step is one straight line, so it goes past a waypoint only as far as the agent can see from where it stands. */
  private passWaypoints(id: number): void {
    const { agents } = this;
    const { paths } = agents;
    const { sight, body } = this.context.focus(id);
    const { line } = sight.from(body);
    let x = body.x;
    let y = body.y;
    let left = agents.speed[id] * this.context.clock.dt;
    for (let waypoint = agents.pathAt[id]; waypoint < agents.pathLength[id]; waypoint++) {
      const at = 2 * (id * PATH_ROOM + waypoint);
      const distance = norm(paths[at] - x, paths[at + 1] - y);
      const reaches = distance <= left + ROUNDING;
      line.bx = x = reaches ? paths[at] : x + (paths[at] - x) * (left / distance);
      line.by = y = reaches ? paths[at + 1] : y + (paths[at + 1] - y) * (left / distance);
      if (waypoint > agents.pathAt[id] && !this.mayCutCorner()) return;
      agents.nextX[id] = x;
      agents.nextY[id] = y;
      agents.nextPathAt[id] = reaches ? waypoint + 1 : waypoint;
      if (!reaches) return;
      left = Math.max(0, left - distance);
    }
  }

  private mayCutCorner(): boolean {
    const { sight, keepOuts } = this.context.toolkit;
    const { line, grid } = sight;
    // On terrain, the corner may be the very swamp that the path goes round.
    if (grid.isWeighted && norm(line.bx - line.ax, line.by - line.ay) > 0.5) return false;
    keepOuts.gatherAlong(line);
    if (!sight.isClear()) return false;
    const { layout } = grid;
    return (
      !grid.isWeighted ||
      sight.trace.peak <= grid.cost(layout.node(layout.nearestCol(line.ax), layout.nearestRow(line.ay)))
    );
  }

  /** After a detour, heads for the next waypoint if it can be seen, and asks for a new path if this one cannot. */
  private rejoin(id: number): void {
    const { agents } = this;
    const { clock, queue } = this.context;
    const { sight, body, keepOuts } = this.context.focus(id);
    const { line } = sight.from(body);
    const at = 2 * (id * PATH_ROOM + agents.pathAt[id]);
    const distance = norm(agents.paths[at] - body.x, agents.paths[at + 1] - body.y);
    agents.hasStrayed[id] = 0;
    if (agents.isInWall[id]) return;
    if (agents.pathAt[id] + 1 < agents.pathLength[id] && distance < SKIP_REACH + 2 * body.radius) {
      line.bx = agents.paths[at + 2];
      line.by = agents.paths[at + 3];
      keepOuts.gatherAlong(line);
      if (distance < body.radius + 0.5 ? sight.isClear() : sight.isBest()) {
        agents.pathAt[id]++;
        return;
      }
      keepOuts.count = 0;
    }
    line.bx = agents.paths[at];
    line.by = agents.paths[at + 1];
    if (sight.isClear()) return;
    if (clock.now >= agents.replanAt[id]) queue.request(id, REFINE);
    else agents.hasStrayed[id] = 1;
  }
}

/** In cells: an agent that has strayed this near a waypoint tries to skip it, so that a crowd does not queue for it. */
const SKIP_REACH = 4;
