import { Navigator, type NavWorld, type Point, type Threat } from '@navgym/hta';

/** Walks a round for ever, with a threat that goes where it goes. */
export class Guard {
  readonly body: Navigator;
  readonly earshot: Threat;
  private stop = 0;

  /** Every navigator shuns every threat of its world, so a guard walks in one world and threatens in another. */
  constructor(
    walksIn: NavWorld,
    threatens: NavWorld,
    private readonly round: Point[],
    earshot: number,
  ) {
    this.body = new Navigator(walksIn, { ...round[0], radius: 5, speed: 20 });
    this.earshot = threatens.addThreat({ ...round[0], radius: earshot });
  }

  update(): void {
    if (this.body.status !== 'moving') {
      this.stop = (this.stop + 1) % this.round.length;
      this.body.setGoal(this.round[this.stop]);
    }
    this.earshot.moveTo(this.body);
  }

  hears({ x, y }: Point): boolean {
    return Math.hypot(x - this.body.x, y - this.body.y) < this.earshot.radius;
  }
}
