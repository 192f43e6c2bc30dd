import { DRIVEN, WALKING } from '../agents/modes.js';
import { Gate } from '../steering/gate.js';
import { DiscGrid } from '../storage/disc-grid.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { Braking } from './braking.js';
import { Closeness } from './closeness.js';
import { Contacts, SKIN } from './contacts.js';
import { beatsBy, CrowdPhase } from './context.js';
import { Gatherings } from './gatherings.js';
import { Holdups } from './holdups.js';
import { LinkExits } from './link-exits.js';
import { Lookout } from './lookout.js';
import { Negotiation } from './negotiation.js';
import { Occupancy } from './occupancy.js';
import { Overlaps } from './overlaps.js';
import { Swaps } from './swaps.js';
import { TrafficWatch } from './traffic-watch.js';
import { Wishes } from './wishes.js';

/** Buckets of bodies are this many mean radii wide, and at least this many cells. */
const BUCKET_RADII = 8;
const LEAST_BUCKET = 0.05;

/** Avoidance. Courses are decided at each beat and kept until the next, and every tick's steps are kept from touching. */
export class Crowd extends CrowdPhase {
  private readonly gate = new Gate(this.context);
  private readonly bodies = new DiscGrid(this.agents, BUCKET_RADII, LEAST_BUCKET);
  private readonly closeness = new Closeness(this.agents, this.bodies);
  private readonly wishes = this.agents.attach(new Wishes(this.context, this.gate));
  private readonly gatherings = new Gatherings(this.context);
  private readonly overlaps = new Overlaps(this.context, this.bodies, this.closeness, this.wishes);
  private readonly occupancy = new Occupancy(this.context, this.bodies);
  private readonly swaps = new Swaps(this.context, this.occupancy);
  private readonly holdups = new Holdups(this.context, this.wishes, this.gatherings, this.swaps, this.occupancy);
  private readonly trafficWatch = new TrafficWatch(this.context, this.wishes);
  private hasBeat = false;
  readonly braking = new Braking(this.context, this.bodies);
  readonly exits = new LinkExits(this.context, this.bodies, this.occupancy);
  private readonly lookout = new Lookout(this.context, this.bodies, this.closeness, this.wishes);
  private readonly negotiation = new Negotiation(this.context, this.gate, this.lookout, this.wishes, this.gatherings);
  private readonly contacts = new Contacts(this.context, this.gate, this.bodies, this.closeness, this.wishes);

  /** Changes the proposed steps to those of the courses. */
  steer(): void {
    const { agents, courses } = this;
    const { now, dt } = this.context.clock;
    this.context.beatsBefore = beatsBy(now - dt) | 0;
    this.context.beats = beatsBy(now) | 0;
    this.hasBeat = this.context.beats !== this.context.beatsBefore;
    if (dt === 0) return;
    let topSpeed = 0;
    for (let id = 0; id < agents.count; id++) {
      if (agents.speed[id] > topSpeed) topSpeed = agents.speed[id];
      if (agents.hasLimits[id]) topSpeed = Math.max(topSpeed, norm(this.steps.momentumX[id], this.steps.momentumY[id]));
    }
    this.bodies.rebuild();
    // Bodies further apart than this cannot touch in this tick.
    this.closeness.gap = 2 * topSpeed * dt + SKIN;
    this.closeness.update();
    if (this.hasBeat) this.beat();
    for (let id = 0; id < agents.count; id++) {
      // One that has just taken fright, or been taken over by the host or a link, does not wait for a beat.
      if ((this.steps.isFleeing[id] && !courses.isUrgent[id]) || this.modes.mode[id] >= DRIVEN) courses.release(id);
      if (courses.isDetouring[id]) this.detour(id);
      else if (courses.pace[id] < 1 && agents.serial[id] !== 0) this.slow(id);
    }
    this.braking.beginTick();
  }

  /** Cuts short the steps that would make two bodies overlap. */
  keepApart(): void {
    if (this.context.clock.dt > 0) this.contacts.run();
  }

  /** After the steps have been taken. */
  settle(): void {
    const { agents, courses, modes } = this;
    for (let id = 0; id < agents.count; id++)
      if (courses.settles[id] && modes.mode[id] === WALKING) this.context.makeDo(id);
    if (this.hasBeat) this.holdups.run();
    this.exits.isStale = true;
  }

  /** For an agent that was making way when avoidance was switched off. */
  dismiss(id: number): void {
    this.swaps.release(id);
  }

  private beat(): void {
    this.wishes.read();
    this.gatherings.beginBeat();
    this.overlaps.run();
    this.negotiation.run();
    this.trafficWatch.run();
  }

  private slow(id: number): void {
    const { agents, steps } = this;
    const pace = this.courses.pace[id];
    const dx = steps.nextX[id] - agents.x[id];
    const dy = steps.nextY[id] - agents.y[id];
    const share = (pace * agents.speed[id] * this.context.clock.dt) / norm(dx, dy);
    if (!(share < 1)) return;
    steps.nextX[id] = agents.x[id] + dx * share;
    steps.nextY[id] = agents.y[id] + dy * share;
    if (steps.nextPathAt[id] !== this.paths.at[id]) steps.divert(id);
  }

  private detour(id: number): void {
    const { agents, steps, courses } = this;
    const { grid } = agents.views[id];
    const via = courses.via[id] - 1;
    const dx = (via < 0 ? courses.detourX[id] : grid.x(via)) - agents.x[id];
    const dy = (via < 0 ? courses.detourY[id] : grid.y(via)) - agents.y[id];
    const share = Math.min(
      1,
      (courses.pace[id] * agents.speed[id] * this.context.clock.dt) / (norm(dx, dy) + NEGLIGIBLE),
    );
    if (share === 1) courses.via[id] = 0;
    steps.nextX[id] = agents.x[id] + dx * share;
    steps.nextY[id] = agents.y[id] + dy * share;
    steps.divert(id);
  }
}
