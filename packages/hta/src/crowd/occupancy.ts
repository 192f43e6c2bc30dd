import type { Point } from '@navgym/grid';
import type { Bystanders } from '../routing/exit-search.js';
import type { DiscGrid } from '../storage/disc-grid.js';
import { norm } from '../storage/geometry.js';
import { Nearby } from '../storage/nearby.js';
import type { CrowdContext } from './context.js';

/** Says whether there is room for an agent's body at a point. */
export class Occupancy implements Bystanders {
  private readonly found = new Nearby();

  constructor(
    private readonly context: CrowdContext,
    private readonly bodies: DiscGrid,
  ) {}

  /** Whether a body that the agent avoids is in the way. */
  isTaken(id: number, point: Point): boolean {
    const { found } = this;
    const { x, y, radius } = this.context.agents;
    found.around(point, radius[id]);
    this.bodies.find(found);
    for (let i = 0; i < found.count; i++) {
      const other = found.ids[i];
      if (
        other !== id &&
        this.context.avoids(id, other) &&
        norm(x[other] - point.x, y[other] - point.y) < radius[id] + radius[other]
      )
        return true;
    }
    return false;
  }
}
