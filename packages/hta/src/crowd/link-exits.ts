import type { Body } from '../planning/body.js';
import { COMPASS_POINTS, COSINES, SINES } from '../steering/compass.js';
import type { DiscGrid } from '../storage/disc-grid.js';
import { type CrowdContext, CrowdPhase } from './context.js';
import type { Occupancy } from './occupancy.js';

/** Seconds for which an agent waits for a link's exit to clear. */
const EXIT_SECONDS = 0.5;
/** How many of its radii from the exit it may then come out. */
const EXIT_RINGS = 6;

/** Keeps agents that take a link from landing on others. */
export class LinkExits extends CrowdPhase {
  /** Whether anyone has moved since the bodies was built. */
  isStale = true;

  constructor(
    context: CrowdContext,
    private readonly bodies: DiscGrid,
    private readonly occupancy: Occupancy,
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
    if (this.isStale) this.bodies.rebuild();
    this.isStale = false;
    exitWait[id] += this.context.clock.dt;
    sight.from(body);
    // Two that wait at the ends of one link would wait for ever, and so would one whose exit is a resting place.
    for (let spot = 0; spot <= (exitWait[id] < EXIT_SECONDS ? 0 : EXIT_RINGS * COMPASS_POINTS); spot++) {
      const distance = Math.ceil(spot / COMPASS_POINTS) * radius[id];
      body.x = nextX[id] + distance * COSINES[spot % COMPASS_POINTS];
      body.y = nextY[id] + distance * SINES[spot % COMPASS_POINTS];
      keepOuts.gatherAlong(sight.to(body).line);
      if (this.occupancy.isTaken(id, body) || keepOuts.contains(body) || !sight.isClear(keepOuts)) continue;
      nextX[id] = body.x;
      nextY[id] = body.y;
      exitWait[id] = 0;
      this.isStale = true;
      return true;
    }
    return false;
  }
}
