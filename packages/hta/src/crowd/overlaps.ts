import type { DiscGrid } from '../storage/disc-grid.js';
import { norm } from '../storage/geometry.js';
import { Nearby } from '../storage/nearby.js';
import type { Closeness } from './closeness.js';
import { SKIN } from './contacts.js';
import { BEAT, type CrowdContext, CrowdPhase, MOST_HINDRANCE } from './context.js';
import type { Wishes } from './wishes.js';

/** The cosine and sine of the golden angle, which spreads points evenly over a disc. */
const GOLDEN_COS = -0.7373688780783197;
const GOLDEN_SIN = 0.6754902942615238;
/** In cells: bodies this near their cluster's centre count as on it. */
const COINCIDENT = 1e-4;
/** Bodies part to this many times the distance at which they touch. */
const SPREAD = 1.03;
/** In `isParting`, for the moment: it is in a cluster, but keeps its own wish. */
const SEEN = 2;

class Cluster {
  readonly members: number[] = [];
  /** The factor by which it must grow for its deepest overlap to end. */
  growth = 1;
}

/**
 * Parts bodies that were put on top of each other. Each cluster of them swells evenly about its centre, which is the one
 * motion that takes every two of them further apart at once.
 */
export class Overlaps extends CrowdPhase {
  private readonly found = new Nearby();

  constructor(
    context: CrowdContext,
    private readonly bodies: DiscGrid,
    private readonly closeness: Closeness,
    private readonly wishes: Wishes,
  ) {
    super(context);
  }

  /** Replaces the wishes of all that overlap. */
  run(): void {
    const { agents, wishes } = this;
    for (let id = 0; id < agents.count; id++) {
      if (!this.closeness.isClose[id] || wishes.isParting[id] || this.context.isAway(id) || !this.overlapsAny(id))
        continue;
      this.swell(this.clusterOf(id));
    }
    for (let id = 0; id < agents.count; id++) wishes.isParting[id] &= 1;
  }

  /** Leaves those that it overlaps in `found`. */
  private overlapsAny(id: number): boolean {
    const { found } = this;
    const { x, y, radius } = this.agents;
    found.left = x[id] - radius[id];
    found.top = y[id] - radius[id];
    found.right = x[id] + radius[id];
    found.bottom = y[id] + radius[id];
    this.bodies.find(found);
    const { ids, count } = found;
    found.count = 0;
    for (let i = 0; i < count; i++) {
      const other = ids[i];
      const depth = radius[id] + radius[other] - norm(x[other] - x[id], y[other] - y[id]);
      if (other !== id && depth > SKIN && this.context.avoids(id, other)) ids[found.count++] = other;
    }
    return found.count > 0;
  }

  private clusterOf(first: number): Cluster {
    const { found } = this;
    const { x, y, radius } = this.agents;
    const { isParting } = this.wishes;
    const cluster = new Cluster();
    cluster.members.push(first);
    isParting[first] = 1;
    for (const id of cluster.members) {
      this.overlapsAny(id);
      for (let i = 0; i < found.count; i++) {
        const other = found.ids[i];
        const growth = (SPREAD * (radius[id] + radius[other])) / norm(x[other] - x[id], y[other] - y[id]);
        cluster.growth = Math.max(cluster.growth, growth);
        if (!isParting[other]) cluster.members.push(other);
        isParting[other] = 1;
      }
    }
    return cluster;
  }

  private swell({ members, growth }: Cluster): void {
    const { context } = this;
    const { x, y, speed } = this.agents;
    const { wishX, wishY, horizon, wishSeconds, isParting } = this.wishes;
    const stays = (id: number): boolean =>
      context.isFixed(id) ||
      context.isUrgent(id) ||
      !members.some((other) => other !== id && context.avoids(id, other));
    const pivots = members.some(stays) ? members.filter(stays) : members;
    const centreX = pivots.reduce((sum, id) => sum + x[id], 0) / pivots.length;
    const centreY = pivots.reduce((sum, id) => sum + y[id], 0) / pivots.length;
    const extent = members.reduce((most, id) => Math.max(most, norm(x[id] - centreX, y[id] - centreY)), 0);
    let cos = 1;
    let sin = 0;
    members.forEach((id, index) => {
      [cos, sin] = [cos * GOLDEN_COS - sin * GOLDEN_SIN, sin * GOLDEN_COS + cos * GOLDEN_SIN];
      if (stays(id) || this.standing.hinderedFor[id] > MOST_HINDRANCE) {
        isParting[id] = SEEN;
        return;
      }
      const isStacked = extent < COINCIDENT;
      const rate = isStacked
        ? speed[id] * Math.sqrt((index + 1) / members.length)
        : Math.min(speed[id] / extent, (growth - 1) / Math.max(BEAT, context.clock.dt));
      wishX[id] = rate * (isStacked ? cos : x[id] - centreX);
      wishY[id] = rate * (isStacked ? sin : y[id] - centreY);
      horizon[id] = wishSeconds[id] = Math.max(BEAT, context.clock.dt);
    });
  }
}
