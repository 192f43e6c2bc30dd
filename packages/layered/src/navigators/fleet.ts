import type { NavigationWorld } from '../navigation-world.js';
import type { Mover, MoverEvent } from './mover.js';
import { Planner } from './planner.js';

/** The movers of one group, each with the handle that the game knows it by. */
export class Fleet<Handle> {
  readonly movers = new Map<Handle, Mover>();
  /** Raised since they were last given out, the oldest first. */
  readonly events: (MoverEvent & { navigator: Handle })[] = [];
  nextId = 0;
  private readonly planner: Planner;

  constructor(
    private readonly world: NavigationWorld,
    planBudget: number,
  ) {
    this.planner = new Planner(world.core, planBudget);
  }

  tick(dt: number): void {
    this.world.step();
    for (const mover of this.movers.values()) {
      mover.review(dt);
      if (mover.wantsRoute) this.planner.add(mover);
    }
    this.planner.serve();
    for (const mover of this.movers.values()) mover.move(dt);
  }
}
