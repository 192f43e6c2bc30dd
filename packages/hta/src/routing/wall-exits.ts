import { ARRIVED, IDLE, LEAVING_WALL } from '../agents/modes.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { NodeFilter } from '../planning/nearest-node.js';
import { NEGLIGIBLE, norm, scratchPoint } from '../storage/geometry.js';
import { RoutingPhase } from './context.js';
import { type Bystanders, ExitSearch } from './exit-search.js';
import { ENDS_SHORT } from './paths.js';
import { REFINE, ROUTE } from './plan-queue.js';

/** In cells: threats this near an agent in a wall are kept clear of on its way out. */
const THREAT_REACH = 16;

/** Notices agents that overlap a wall, and leads them out by the shortest way. */
export class WallExits extends RoutingPhase implements NodeFilter {
  private readonly body = this.context.world.newBody();
  private readonly exit = scratchPoint();
  private readonly search = new ExitSearch(this.context);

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
      if (!wasInWall || (wasPlaced && !context.freshWalls.isBadStart(id)))
        context.freshWalls.enter(id, wasInWall ? context.freshWalls.freeAt[id] : context.world.seenVersion);
      const hasComeClear = context.freshWalls.noteIfClear(id);
      if (!wasInWall || wasPlaced || mapChanged || hasComeClear || paths.hasStrayed[id]) this.planExit(id);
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

  /** Plans the way out again, round the bodies that have kept an agent from its first one. */
  planRound(id: number, bystanders: Bystanders): void {
    const body = this.agents.embody(id, this.body);
    body.keepOuts.gatherAround(body, THREAT_REACH);
    if (this.search.run(id, body, bystanders)) this.paths.adopt(id, body.points, ENDS_SHORT);
  }

  private planExit(id: number): void {
    const { paths, body } = this;
    const { points, keepOuts } = body;
    keepOuts.gatherAround(body, THREAT_REACH);
    paths.drop(id);
    paths.hasStrayed[id] = 0;
    if (this.goesStraight(id) || this.search.run(id, body, null)) paths.adopt(id, points, ENDS_SHORT);
    else this.modes.findNoExit(id);
  }

  /** Lays out the straight way to the nearest legal point, unless a wall that was there before stands in it. */
  private goesStraight(id: number): boolean {
    const { body, exit, context } = this;
    const { sight, view, points, keepOuts } = body;
    const node = context.world.searches.nearest.find(view, body, -1, keepOuts.count > 0 ? this : null);
    if (node < 0) return false;
    approach(node, body, sight, exit);
    // The gate may refuse the shortcut, where it would let it walk to the node.
    if (
      (keepOuts.count > 0 && keepOuts.obstructs(sight.from(body).to(exit).line)) ||
      norm(exit.x - body.x, exit.y - body.y) < NEGLIGIBLE
    ) {
      exit.x = view.grid.x(node);
      exit.y = view.grid.y(node);
    }
    if (!context.freshWalls.allows(id, sight.from(body).to(exit).line)) return false;
    points.push(body);
    points.push(exit);
    return true;
  }
}
