import { LEAVING_WALL, RESTING, WALKING } from '../agents/modes.js';
import { ENDS_AT_ENTRY, ENDS_SHORT, REFINE_AHEAD } from '../routing/paths.js';
import { REFINE } from '../routing/plan-queue.js';
import { norm, SOME_DOUBLE } from '../storage/geometry.js';
import { SteeringPhase } from './context.js';
import { Pace } from './pace.js';
import { WallMargin } from './wall-margin.js';

/** In cells. A step that falls this little short of a waypoint reaches it, or the next would have no real direction. */
export const ROUNDING = 1e-9;

/** A cosine. */
const ALMOST_STRAIGHT = 0.999;

/** Proposes each agent's step along its local path. */
export class Follower extends SteeringPhase {
  private readonly body = this.context.world.newBody();
  private readonly pace = new Pace(this.context);
  private readonly wallMargin = new WallMargin(this.context);
  /** In cells: how far the step goes along the path. */
  private stride = SOME_DOUBLE;

  propose(id: number): void {
    const { agents, routes, paths, steps } = this;
    const { clock, queue } = this.context;
    if (!paths.has(id)) {
      steps.standStill(id);
      if (this.modes.mode[id] !== RESTING) this.context.retry(id, REFINE);
      return;
    }
    if (paths.hasStrayed[id]) this.rejoin(id);
    const at = paths.firstIndex(id);
    const dx = paths.points[at] - agents.x[id];
    const dy = paths.points[at + 1] - agents.y[id];
    const distance = norm(dx, dy);
    const hasLimits = agents.hasLimits[id] === 1;
    if (hasLimits) this.pace.measure(id);
    const stride = (hasLimits ? this.pace.speed : Math.min(agents.speed[id], this.goals.pace[id])) * clock.dt;
    this.stride = stride;
    if (distance > stride + ROUNDING) {
      steps.nextX[id] = agents.x[id] + dx * (stride / distance);
      steps.nextY[id] = agents.y[id] + dy * (stride / distance);
      steps.nextPathAt[id] = paths.at[id];
    } else this.passWaypoints(id);
    if (agents.wallMargin[id] > 0 && this.modes.mode[id] === WALKING) this.wallMargin.bend(id);

    if ((distance > REFINE_AHEAD + stride && !hasLimits) || queue.awaited[id] !== 0) return;
    const end = paths.end[id];
    const wantsMore =
      end === ENDS_AT_ENTRY
        ? paths.nearsEnd(id, agents)
        : end === ENDS_SHORT && steps.nextPathAt[id] === paths.length[id];
    if (wantsMore && (routes.failures[id] === 0 || clock.now >= routes.replanAt[id])) queue.request(id, REFINE);
  }

  /** A step is one straight line, so it goes past a waypoint only as far as the agent can see from where it stands. */
  private passWaypoints(id: number): void {
    const { agents, paths, steps } = this;
    const { points } = paths;
    const body = agents.embody(id, this.body);
    const { sight } = body;
    const { line } = sight.from(body);
    let x = body.x;
    let y = body.y;
    let left = this.stride;
    for (let waypoint = paths.at[id]; waypoint < paths.length[id]; waypoint++) {
      const at = paths.indexOf(id, waypoint);
      const distance = norm(points[at] - x, points[at + 1] - y);
      const reaches = distance <= left + ROUNDING;
      line.bx = x = reaches ? points[at] : x + (points[at] - x) * (left / distance);
      line.by = y = reaches ? points[at + 1] : y + (points[at + 1] - y) * (left / distance);
      if (waypoint > paths.at[id] && !this.mayCutCorner()) return;
      // A vehicle would aim now at the waypoint and now past it, as its stride changes.
      if (waypoint > paths.at[id] && agents.isForwardOnly[id] && !this.isAhead(id)) return;
      steps.nextX[id] = x;
      steps.nextY[id] = y;
      steps.nextPathAt[id] = reaches ? waypoint + 1 : waypoint;
      if (!reaches) return;
      left = Math.max(0, left - distance);
    }
  }

  /** Whether the line of sight goes almost the way that an agent faces. */
  private isAhead(id: number): boolean {
    const { facings } = this.agents;
    const { ax, ay, bx, by } = this.body.sight.line;
    return (bx - ax) * facings[2 * id] + (by - ay) * facings[2 * id + 1] >= ALMOST_STRAIGHT * norm(bx - ax, by - ay);
  }

  private mayCutCorner(): boolean {
    const { sight, keepOuts } = this.body;
    const { line, grid } = sight;
    // On terrain, the corner may be the very swamp that the path goes round.
    if (grid.isWeighted && norm(line.bx - line.ax, line.by - line.ay) > 0.5) return false;
    keepOuts.gatherAlong(line);
    if (!sight.isClear(keepOuts)) return false;
    const { layout } = grid;
    return (
      !grid.isWeighted ||
      sight.trace.peak <= grid.cost(layout.node(layout.nearestCol(line.ax), layout.nearestRow(line.ay)))
    );
  }

  /** After a detour, heads for the next waypoint if it can be seen, and asks for a new path if this one cannot. */
  private rejoin(id: number): void {
    const { agents, paths } = this;
    const body = agents.embody(id, this.body);
    const { sight, keepOuts } = body;
    const { line } = sight.from(body);
    const at = paths.firstIndex(id);
    const distance = norm(paths.points[at] - body.x, paths.points[at + 1] - body.y);
    paths.hasStrayed[id] = 0;
    if (this.modes.mode[id] === LEAVING_WALL) return;
    if (paths.at[id] + 1 < paths.length[id] && distance < SKIP_REACH + 2 * body.radius) {
      line.bx = paths.points[at + 2];
      line.by = paths.points[at + 3];
      keepOuts.gatherAlong(line);
      if (distance < body.radius + 0.5 ? sight.isClear(keepOuts) : sight.isBest(keepOuts)) {
        paths.at[id]++;
        return;
      }
    }
    line.bx = paths.points[at];
    line.by = paths.points[at + 1];
    if (sight.isWalkable()) return;
    if (this.routes.failures[id] === 0 && this.context.world.settings.avoidance) this.context.queue.request(id, REFINE);
    else if (!this.context.retry(id, REFINE)) paths.hasStrayed[id] = 1;
  }
}

/** In cells: an agent that has strayed this near a waypoint tries to skip it, so that a crowd does not queue for it. */
const SKIP_REACH = 12;
