import { Navigator, NavWorld, type Point, type WalkView } from '@navgym/hta';
import { Guard, THIEF } from './guard.js';

/** In seconds. After a long frame the game carries on from where the player last saw it. */
const LONGEST_TICK = 0.1;
/** In pixels, as all lengths are. */
const REACH = 16;

/** An object of the Tiled map. */
export interface Thing extends Point {
  type: string;
  polygon?: Point[];
}

/** The rules of one game. */
export class Heist {
  readonly world: NavWorld;
  readonly thief: Navigator;
  readonly guards: Guard[] = [];
  chests: Point[];
  seconds = 0;
  timesCaught = 0;
  private readonly start: Point;
  private isSteered = false;

  constructor(walls: WalkView, things: Thing[]) {
    const all = (type: string): Thing[] => things.filter((thing) => thing.type === type);
    this.world = new NavWorld(walls, { avoidance: true, senseRadius: 160, threatMargin: 3 });
    this.chests = all('resource');
    this.start = all('agent')[0];
    this.thief = new Navigator(this.world, { x: this.start.x, y: this.start.y, radius: 5, speed: 75, category: THIEF });
    for (const { x, y, polygon = [] } of all('patrol')) {
      const round = polygon.map((corner) => ({ x: x + corner.x, y: y + corner.y }));
      this.guards.push(new Guard(this.world, round));
    }
  }

  /** Drives the thief while a key is down, and stops it on release. At other times a click's order stands. */
  steer({ x, y }: Point): void {
    const length = Math.hypot(x, y);
    const scale = this.thief.speed / (length || 1);
    if (length > 0 || this.isSteered) this.thief.setVelocity({ x: x * scale, y: y * scale });
    this.isSteered = length > 0;
  }

  tick(elapsed: number): void {
    const { thief } = this;
    const dt = Math.min(elapsed, LONGEST_TICK);
    this.seconds += dt;
    for (const guard of this.guards) guard.update(thief);
    this.world.tick(dt);
    this.chests = this.chests.filter(({ x, y }) => Math.hypot(x - thief.x, y - thief.y) > REACH);
    if (this.guards.some((guard) => guard.hasCaught)) {
      this.timesCaught++;
      thief.stop();
      thief.teleport(this.start);
    }
  }
}
