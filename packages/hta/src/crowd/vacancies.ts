import { BLOCKED, CROWDED_OUT, CUT_OFF, IDLE } from '../agents/modes.js';
import { ROUTE } from '../routing/plan-queue.js';
import { norm } from '../storage/geometry.js';
import { type CrowdContext, CrowdPhase } from './context.js';
import type { Gatherings } from './gatherings.js';
import type { Swaps } from './swaps.js';

/** In the distances at which they touch: one that has crowded an agent out has left when it is this far off. */
const LEFT_WIDTHS = 2;
/** Seconds between searches for a siding that an edit may have made. */
const SEARCH_SECONDS = 2;
/** Seconds that it waits before it tries again, for the square of the remedies that have failed. */
const BACK_OFF = 0.1;

/** Keeps agents that bodies have crowded out standing still, until there is a reason to think that there is room. */
export class Vacancies extends CrowdPhase {
  constructor(
    context: CrowdContext,
    private readonly gatherings: Gatherings,
    private readonly swaps: Swaps,
  ) {
    super(context);
  }

  crowdOut(id: number, blocker: number): void {
    const { standing, routes, context } = this;
    const hasNothingToLose = routes.outcome[id] === CUT_OFF || this.modes.status[id] === IDLE;
    context.makeDo(id, hasNothingToLose ? routes.outcome[id] : CROWDED_OUT);
    standing.partner[id] = blocker + 1;
    standing.rivalArea[id] = this.gatherings.areaOf(id);
    standing.waitsUntil[id] = context.clock.now + BACK_OFF * standing.remedies[id] * standing.remedies[id];
    routes.routeVersion[id] = context.map.versions.any;
  }

  /** For a crowded-out agent, once a beat. */
  watch(id: number): void {
    const { agents, context } = this;
    const blocker = this.standing.partner[id] - 1;
    const isThere = blocker < agents.count && agents.serial[blocker] !== 0 && context.avoids(id, blocker);
    if (
      isThere &&
      !(this.gatherings.areMates(id, blocker) ? this.hasPileShrunk(id, blocker) : this.mayPass(id, blocker))
    )
      return;
    context.queue.request(id, ROUTE);
  }

  private hasPileShrunk(id: number, member: number): boolean {
    const { rivalArea } = this.standing;
    const before = rivalArea[id];
    rivalArea[id] = this.gatherings.areaOf(id);
    // One that was kept out with it is on its way again.
    return rivalArea[id] < before || (this.goals.range[id] === 0 && this.modes.status[member] !== BLOCKED);
  }

  private mayPass(id: number, blocker: number): boolean {
    const { routes } = this;
    const { x, y, radius } = this.agents;
    const { map, clock } = this.context;
    if (clock.now < this.standing.waitsUntil[id]) return false;
    if (norm(x[blocker] - x[id], y[blocker] - y[id]) > LEFT_WIDTHS * (radius[id] + radius[blocker])) return true;
    if (map.versions.shortcuts <= routes.routeVersion[id] || clock.now < routes.reprobeAt[id]) return false;
    routes.routeVersion[id] = map.versions.any;
    routes.reprobeAt[id] = clock.now + SEARCH_SECONDS;
    // One that has tried sidings in vain has had them all along.
    return this.standing.remedies[id] === 1 && this.swaps.search(id, blocker) === 'found';
  }
}
