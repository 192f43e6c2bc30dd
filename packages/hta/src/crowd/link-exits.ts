import type { AgentTable } from '../agents/agent-table.js';
import type { AgentContext } from '../agents/context.js';
import { norm } from '../map/layout.js';
import { Nearby, type SpatialHash } from '../spatial-hash.js';
import { COMPASS_POINTS, COSINES, SINES } from '../steering/compass.js';

/** Seconds for which an agent waits for a link's exit to clear. */
export const EXIT_SECONDS = 0.5;
/** How many of its radii from the exit it may then come out. */
const EXIT_RINGS = 6;

/** Keeps agents that take a link from landing on others. */
export class LinkExits {
  private readonly agents: AgentTable;
  private readonly exit = new Nearby();

  constructor(
    private readonly context: AgentContext,
    private readonly hash: SpatialHash,
  ) {
    this.agents = context.agents;
  }

  /** Whether there is room at the link exit in `nextX` and `nextY`. After a wait, moves them to a free spot beside it. */
  claim(id: number): boolean {
    const { agents } = this;
    const { nextX, nextY, radius, pinnedFor } = agents;
    const { sight, keepOuts, body } = this.context.toolkit;
    this.hash.rebuild();
    pinnedFor[id] += this.context.clock.dt;
    sight.from(body);
    // Two that wait at the ends of one link would wait for ever, and so would one whose exit is a resting place.
    for (let spot = 0; spot <= (pinnedFor[id] < EXIT_SECONDS ? 0 : EXIT_RINGS * COMPASS_POINTS); spot++) {
      const distance = Math.ceil(spot / COMPASS_POINTS) * radius[id];
      body.x = nextX[id] + distance * COSINES[spot % COMPASS_POINTS];
      body.y = nextY[id] + distance * SINES[spot % COMPASS_POINTS];
      keepOuts.gatherAlong(sight.to(body).line);
      if (this.isTaken(id) || keepOuts.contains(body) || !sight.isClear()) continue;
      nextX[id] = body.x;
      nextY[id] = body.y;
      pinnedFor[id] = 0;
      return true;
    }
    return false;
  }

  /** Whether another agent overlaps the toolkit's body. */
  private isTaken(id: number): boolean {
    const { exit } = this;
    const { x, y, radius } = this.agents;
    const { body } = this.context.toolkit;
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
