import { Navigator, type NavWorld, type Point, type Threat } from '@navgym/hta';

export const [THIEF, GUARD] = [1, 2];
/** In pixels, and in radians to each side. */
export const [SIGHT, HALF_VIEW] = [72, 0.6];
const [PATROL_SPEED, CHASE_SPEED] = [20, 88];
const BERTH = 16;

/** Walks a round, chases a thief that it sees, and searches where it last saw one. */
export class Guard {
  readonly body: Navigator;
  state: 'patrolling' | 'chasing' | 'searching' = 'patrolling';
  /** Keeps the thief's routes from brushing past it. Other guards ignore it. */
  private readonly berth: Threat;
  private lastSeen: Point;
  private stop = 0;

  constructor(
    private readonly world: NavWorld,
    private readonly round: Point[],
  ) {
    this.body = new Navigator(world, { ...round[0], radius: 5, speed: PATROL_SPEED, turnRate: 4, category: GUARD });
    this.berth = world.addThreat({ ...round[0], radius: BERTH, affects: THIEF });
    this.lastSeen = round[0];
  }

  update(thief: Navigator): void {
    const { body } = this;
    if (this.sees(thief)) {
      this.lastSeen = { x: thief.x, y: thief.y };
      if (this.state !== 'chasing') body.approach(thief, { range: 2 });
      this.state = 'chasing';
    } else if (this.state === 'chasing') {
      this.state = 'searching';
      body.setGoal(this.lastSeen);
    } else if (body.status !== 'moving') {
      this.state = 'patrolling';
      this.stop = (this.stop + 1) % this.round.length;
      body.setGoal(this.round[this.stop]);
    }
    body.speed = this.state === 'patrolling' ? PATROL_SPEED : CHASE_SPEED;
    // In a chase, dodging is left to the player.
    this.berth.affects = this.state === 'chasing' ? 0 : THIEF;
    this.berth.moveTo(body);
  }

  get hasCaught(): boolean {
    return this.state === 'chasing' && this.body.status === 'arrived';
  }

  private sees(thief: Point): boolean {
    const { x, y, facing } = this.body;
    const distance = Math.hypot(thief.x - x, thief.y - y);
    const isAhead = (thief.x - x) * facing.x + (thief.y - y) * facing.y > distance * Math.cos(HALF_VIEW);
    const isNoticed = isAhead || distance < BERTH || this.state === 'chasing';
    return distance < SIGHT && isNoticed && this.world.hasLineOfSight(this.body, thief);
  }
}
