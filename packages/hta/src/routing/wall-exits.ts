import { ARRIVED, IDLE, LEAVING_WALL } from '../agents/modes.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { NodeFilter } from '../planning/nearest-node.js';
import { Squeeze } from '../planning/squeeze.js';
import { norm, scratchPoint } from '../storage/geometry.js';
import { RoutingPhase } from './context.js';
import { ENDS_SHORT } from './paths.js';
import { REFINE, ROUTE } from './plan-queue.js';

/** In cells: threats this near an agent in a wall are kept clear of on its way out. */
const THREAT_REACH = 16;

/** Notices agents that overlap a wall, and leads them out by the shortest way. */
export class WallExits extends RoutingPhase implements NodeFilter {
  private readonly body = this.context.world.newBody();
  private readonly exit = scratchPoint();
  private readonly squeeze = new Squeeze();

  /** For an agent that is in a wall, has been placed by the host, or stands near an edit. */
  check(id: number, mapChanged: boolean): void {
    const { agents, modes, routes, paths, context } = this;
    const body = agents.embody(id, this.body);
    const wasInWall = modes.mode[id] === LEAVING_WALL;
    const wasPlaced = agents.isUnchecked[id] === 1;
    agents.isUnchecked[id] = 0;
    // Known from the start, since it may be pushed into a pocket before it has ever planned a route.
    if (routes.lastStart[id] === 0) routes.lastStart[id] = anchorOf(body, body.sight, false) + 1;
    if (!body.sight.fits(body)) {
      if (!wasInWall) modes.enterWall(id);
      if (!wasInWall || wasPlaced || mapChanged || paths.hasStrayed[id]) this.planExit(id);
    } else if (wasInWall) {
      paths.drop(id);
      modes.returnToRoute(id);
      if (modes.status[id] === IDLE) context.settleHere(id);
      else context.queue.request(id, modes.status[id] === ARRIVED ? ROUTE : REFINE);
    }
  }

  accepts(node: number): boolean {
    const { body } = this;
    return !body.keepOuts.obstructs(body.sight.from(body).toNode(node).line);
  }

  /** Whether it is only on impassable ground, and so must go round a wall that stands before the exit. */
  private isWalledOff(): boolean {
    const { body } = this;
    const { sight } = body;
    const { walls } = sight.grid;
    return sight.from(body).to(body).line.clears(walls) && !sight.to(this.exit).line.clears(walls);
  }

  private planExit(id: number): void {
    const { paths, body, exit } = this;
    const { sight, view, points, keepOuts } = body;
    keepOuts.gatherAround(body, THREAT_REACH);
    const node = this.context.world.searches.nearest.find(view, body, -1, keepOuts.count > 0 ? this : null);
    paths.drop(id);
    paths.hasStrayed[id] = 0;
    if (node < 0) {
      this.modes.findNoExit(id);
      return;
    }
    approach(node, body, sight, exit);
    if (norm(exit.x - body.x, exit.y - body.y) === 0) return;
    if (!this.isWalledOff() || !this.squeeze.run(body, -1, true)) {
      points.push(body);
      points.push(exit);
    }
    paths.adopt(id, points, ENDS_SHORT);
  }
}
