import type { Body } from '../planning/body.js';
import { COMPASS_POINTS, COSINES, SINES } from '../steering/compass.js';
import { norm } from '../storage/geometry.js';
import { Nearby, type SpatialHash } from '../storage/spatial-hash.js';
import { type CrowdContext, CrowdPhase } from './context.js';

/** Seconds for which an agent waits for a link's exit to clear. */
const EXIT_SECONDS = 0.5;
/** How many of its radii from the exit it may then come out. */
const EXIT_RINGS = 6;

/** Keeps agents that take a link from landing on others. */
export class LinkExits extends CrowdPhase {
  private readonly exit = new Nearby();

  constructor(
    context: CrowdContext,
    private readonly hash: SpatialHash,
  ) {
    super(context);
  }

  /** Whether there is room at the link exit in `nextX` and `nextY`. After a wait, moves them to a free spot beside it. */
  claim(id: number, body: Body): boolean {
    const { agents } = this;
    const { nextX, nextY } = this.steps;
    const { radius } = agents;
    const { exitWait } = this.standing;
    const { sight, keepOuts } = body;
    this.hash.rebuild();
    exitWait[id] += this.context.clock.dt;
    sight.from(body);
    // Two that wait at the ends of one link would wait for ever, and so would one whose exit is a resting place.
    for (let spot = 0; spot <= (exitWait[id] < EXIT_SECONDS ? 0 : EXIT_RINGS * COMPASS_POINTS); spot++) {
      const distance = Math.ceil(spot / COMPASS_POINTS) * radius[id];
      body.x = nextX[id] + distance * COSINES[spot % COMPASS_POINTS];
      body.y = nextY[id] + distance * SINES[spot % COMPASS_POINTS];
      keepOuts.gatherAlong(sight.to(body).line);
      if (this.isTaken(id, body) || keepOuts.contains(body) || !sight.isClear(keepOuts)) continue;
      nextX[id] = body.x;
      nextY[id] = body.y;
      exitWait[id] = 0;
      return true;
    }
    return false;
  }

  /** Whether another agent overlaps a body. */
  private isTaken(id: number, body: Body): boolean {
    const { exit } = this;
    const { x, y, radius } = this.agents;
    exit.left = body.x - body.radius;
    exit.top = body.y - body.radius;
    exit.right = body.x + body.radius;
    exit.bottom = body.y + body.radius;
    this.hash.find(exit);
    for (let i = 0; i < exit.count; i++) {
      const other = exit.ids[i];
      if (other !== id && norm(x[other] - body.x, y[other] - body.y) < body.radius + radius[other]) return true;
    }
    return false;
  }
}
