import { Crowd } from '../crowd/crowd.js';
import { Evasion } from '../steering/evasion.js';
import { Follower } from '../steering/follower.js';
import { Gate } from '../steering/gate.js';
import type { WorldState } from '../world-state.js';
import { BadStarts } from './bad-start.js';
import { AgentContext } from './context.js';
import { Mover } from './mover.js';
import { Planner } from './planner.js';
import { Review } from './review.js';

/** Moves a world's navigators, one phase after another. */
export class Simulation {
  readonly context: AgentContext;

  private readonly badStarts: BadStarts;
  private readonly review: Review;
  private readonly planner: Planner;
  private readonly follower: Follower;
  private readonly evasion: Evasion;
  private readonly crowd: Crowd;
  private readonly mover: Mover;

  constructor(world: WorldState) {
    const context = new AgentContext(world);
    const gate = new Gate(context);
    this.context = context;
    this.badStarts = new BadStarts(context);
    this.review = new Review(context);
    this.planner = new Planner(context);
    this.follower = new Follower(context);
    this.evasion = new Evasion(context, gate);
    this.mover = new Mover(context, gate);
    this.crowd = new Crowd(context, gate, this.mover);
  }

  tick(): void {
    const { avoidance } = this.context.world.settings;
    this.repairViews();
    this.checkAgents();
    this.planner.serve();
    this.steer();
    if (avoidance) this.crowd.avoid();
    this.gateAndMove(avoidance);
  }

  private repairViews(): void {
    const { viewsInUse } = this.context;
    for (let i = 0; i < viewsInUse.length; i++) viewsInUse[i].repair();
  }

  private checkAgents(): void {
    const { agents, map, clock, world } = this.context;
    const { layout, blockVersions } = map;
    const { seenVersion } = world;
    const mapChanged = seenVersion !== map.versions.any;
    for (let id = 0; id < agents.count; id++) {
      if (agents.serial[id] === 0) continue;
      const isNearEdit =
        mapChanged &&
        blockVersions[layout.blockAt(layout.nearestCol(agents.x[id]), layout.nearestRow(agents.y[id]))] > seenVersion;
      if (isNearEdit || agents.isUnchecked[id] || agents.isInWall[id]) this.badStarts.check(id, mapChanged);
      if (agents.holdsGround[id] || agents.heldDisc[id]) this.crowd.markHeldGround(id, world.settings.avoidance);
      if (agents.makesWayFor[id]) this.crowd.sidings.review(id);
      if ((isNearEdit || clock.now >= agents.reviewAt[id]) && !agents.isInWall[id]) this.review.run(id);
    }
  }

  private steer(): void {
    const { agents, threats } = this.context;
    const { table } = threats;
    for (let id = 0; id < agents.count; id++) {
      if (agents.serial[id] === 0) continue;
      agents.isFleeing[id] = 0;
      this.follower.propose(id);
      if (table.count === 0) agents.threatGap[id] = NO_THREAT;
      else {
        agents.threatGap[id] = Math.max(0, agents.threatGap[id] - table.largestMove);
        this.evasion.steer(id);
      }
    }
  }

  private gateAndMove(avoidance: boolean): void {
    const { agents, map } = this.context;
    const { mover } = this;
    for (let id = 0; id < agents.count; id++) if (agents.serial[id] !== 0) mover.move(id);
    if (avoidance) this.crowd.settle();
    if (map.links.length === 0 || this.context.clock.dt === 0) return;
    for (let id = 0; id < agents.count; id++) {
      // A jump is a tick's whole step, so that the host sees the agent on the entry first.
      if (!mover.waitsAtLink(id) || agents.velocities[2 * id] !== 0 || agents.velocities[2 * id + 1] !== 0) continue;
      if (mover.proposeLink(id) && (!avoidance || this.crowd.exits.claim(id))) mover.takeLink(id);
      else agents.standStill(id);
    }
  }

  reportDiagnostics(): void {
    const { diagnostics, world } = this.context;
    if (diagnostics.length > 0) for (const diagnostic of diagnostics.splice(0)) world.onDiagnostic?.(diagnostic);
  }
}

/** In cells. Finite, so that taking an infinite move from it is still a number. */
const NO_THREAT = 1e18;
