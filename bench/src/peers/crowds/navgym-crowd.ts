import { Navigator, NavWorld, type Point, WalkView } from '@navgym/hta';
import { type Crowd, RADIUS, SPEED, type Workload } from './workload.js';

export class NavgymCrowd implements Crowd {
  readonly world: NavWorld;
  private readonly navigators: Navigator[];

  constructor(
    private readonly work: Workload,
    avoidance = false,
    planBudget?: number,
  ) {
    this.world = new NavWorld(WalkView.fromBlocked(work.map), { avoidance, planBudget });
    for (const threat of work.threats) this.world.addThreat(threat);
    this.navigators = work.trips.map(
      ({ from }) => new Navigator(this.world, { ...from, radius: RADIUS, speed: SPEED }),
    );
  }

  order(): void {
    for (const navigator of this.navigators) navigator.setGoal(this.work.trips[navigator.id].to);
  }

  send(agent: number, goal: Point): void {
    this.navigators[agent].setGoal(goal);
  }

  tick(dt: number): void {
    this.world.tick(dt);
  }

  positions(): Point[] {
    return this.navigators.map(({ x, y }) => ({ x, y }));
  }
}
