import { CROSSING, CROWDED_OUT, DRIVEN, ESCAPING, LEAVING_WALL, MAKING_WAY } from '../agents/modes.js';
import type { Surroundings } from '../agents/surroundings.js';
import { CrowdContext, CrowdPhase } from '../crowd/context.js';
import { Crowd } from '../crowd/crowd.js';
import { markHeldGround } from '../crowd/holders.js';
import { Planner } from '../routing/planner.js';
import { Pursuit } from '../routing/pursuit.js';
import { Review } from '../routing/review.js';
import { WallExits } from '../routing/wall-exits.js';
import { Cruise } from '../steering/cruise.js';
import { Driver } from '../steering/driver.js';
import { Evasion } from '../steering/evasion.js';
import { Follower } from '../steering/follower.js';
import { Gate } from '../steering/gate.js';
import { type BrakeGuard, Limits } from '../steering/limits.js';
import { LinkTaker } from '../steering/link-taker.js';
import { Mover } from '../steering/mover.js';
import { Followers } from './followers.js';
import { Neighbours } from './neighbours.js';
import { Orders } from './orders.js';

/** Moves a world's navigators, one phase after another. */
export class Simulation extends CrowdPhase {
  declare readonly context: CrowdContext;
  readonly orders = new Orders(this.context);
  readonly followers = new Followers(this.context);
  readonly neighbours = new Neighbours(this.context);
  private readonly wallExits = new WallExits(this.context);
  private readonly review = new Review(this.context);
  private readonly pursuit = new Pursuit(this.context);
  private readonly planner = new Planner(this.context);
  private readonly gate = new Gate(this.context);
  private readonly cruise = new Cruise(this.context);
  private readonly follower = new Follower(this.context);
  private readonly driver = new Driver(this.context);
  private readonly evasion = new Evasion(this.context, this.gate);
  private readonly crowd = new Crowd(this.context);
  private readonly limits = new Limits(this.context, this.gate);
  private readonly mover = new Mover(this.context, this.gate);
  private readonly linkTaker = new LinkTaker(this.context, this.mover);

  constructor(world: Surroundings) {
    super(new CrowdContext(world));
    world.map.onAccessChange = () => this.orders.refitAll();
  }

  tick(): void {
    const { world, map, clock } = this.context;
    const { avoidance } = world.settings;
    this.agents.placings++;
    world.searches.work = 0;
    this.repairViews();
    this.checkAgents();
    this.planner.serve();
    this.steer();
    if (avoidance) this.crowd.steer();
    this.limit(avoidance ? this.crowd.braking : null);
    if (avoidance) this.crowd.keepApart();
    this.move();
    if (avoidance) this.crowd.settle();
    if (map.links.length > 0 && clock.dt > 0) this.linkTaker.takeLinks(avoidance ? this.crowd.exits : null);
  }

  private repairViews(): void {
    const { viewsInUse } = this.context;
    for (let i = 0; i < viewsInUse.length; i++) viewsInUse[i].repair();
  }

  private checkAgents(): void {
    const { agents, modes, routes } = this;
    const { map, clock, world, freshWalls } = this.context;
    const { layout, blockVersions } = map;
    const { mode } = modes;
    const { seenVersion } = world;
    const mapChanged = seenVersion !== map.versions.any;
    const { count, serial, isUnchecked, holdsGround, heldDisc, speed } = agents;
    const { outcome, reviewAt } = routes;
    const { quarryKind } = this.goals;
    const { avoidance } = world.settings;
    const { now } = clock;
    let oldestTrouble = Infinity;
    for (let id = 0; id < count; id++) {
      if (serial[id] === 0) continue;
      const isNearEdit =
        mapChanged &&
        blockVersions[layout.blockAt(layout.nearestCol(agents.x[id]), layout.nearestRow(agents.y[id]))] > seenVersion;
      if (mode[id] === ESCAPING) modes.endEscapeIfDue(id);
      if (mode[id] === CROSSING) {
        if (mapChanged) this.linkTaker.checkCrossing(id);
      } else if (isNearEdit || isUnchecked[id] || mode[id] === LEAVING_WALL) this.wallExits.check(id, mapChanged);
      if (quarryKind[id] && !this.pursuit.track(id)) this.orders.stop(id);
      if (holdsGround[id] || heldDisc[id] || speed[id] === 0 || mode[id] === DRIVEN) markHeldGround(this.context, id);
      if (!avoidance && (mode[id] === MAKING_WAY || outcome[id] === CROWDED_OUT)) this.crowd.dismiss(id);
      if (mode[id] === LEAVING_WALL) oldestTrouble = Math.min(oldestTrouble, freshWalls.freeAt[id]);
      else if ((isNearEdit || now >= reviewAt[id]) && mode[id] < DRIVEN) this.review.run(id);
    }
    if (mapChanged || oldestTrouble === Infinity) freshWalls.forgetUpTo(oldestTrouble);
  }

  private steer(): void {
    const { cruise, follower, evasion } = this;
    const { others, wary } = cruise;
    const { mode } = this.modes;
    cruise.propose();
    for (let i = 0; i < others.count; i++) {
      const id = others.nodes[i];
      if (mode[id] < DRIVEN) follower.propose(id);
      else if (mode[id] === DRIVEN) this.driver.propose(id);
      else this.steps.standStill(id);
    }
    for (let i = 0; i < wary.count; i++) if (mode[wary.nodes[i]] < DRIVEN) evasion.steer(wary.nodes[i]);
    evasion.planEscapes();
  }

  private limit(guard: BrakeGuard | null): void {
    const { count, hasLimits } = this.agents;
    const { pace } = this.goals;
    if (guard !== null) for (let id = 0; id < count; id++) if (pace[id] < Infinity) this.limits.holdPace(id);
    for (let id = 0; id < count; id++) if (hasLimits[id]) this.limits.apply(id, guard);
  }

  private move(): void {
    const { cruise, mover } = this;
    const { others } = cruise;
    this.gate.waveThrough();
    cruise.move();
    for (let i = 0; i < others.count; i++) mover.move(others.nodes[i]);
  }
}
