import type { Point } from '@navgym/grid';
import { FlowField, type Navigator, type NavWorld } from '@navgym/hta';

/** A flow field that some agents were sent along. */
export class SharedFlow {
  readonly field: FlowField;
  private readonly goal: Point;

  constructor(world: NavWorld, { x, y }: Point, radius: number) {
    this.goal = { x, y };
    this.field = new FlowField(world, [this.goal], { radius });
  }

  /** Removes the field. Those of `agents` that were still on it finish by their own plans. */
  disband(agents: readonly Navigator[]): void {
    for (const agent of agents) {
      if (agent.goal || agent.status === 'idle') continue;
      if (agent.status === 'arrived') agent.stop();
      else agent.setGoal(this.goal);
    }
    this.field.remove();
  }
}
