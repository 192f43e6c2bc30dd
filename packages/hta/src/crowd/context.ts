import { LEAVING_WALL, MAKING_WAY, MOVING } from '../agents/modes.js';
import { SteeringContext, SteeringPhase } from '../steering/context.js';
import { ColumnSet } from '../storage/columns.js';

/** What each agent has met with in the crowd. */
class Standing extends ColumnSet {
  /** Lower has the right of way in a crowd. */
  rank = this.column('rank', Float64Array);
  /** Seconds: that the crowd has slowed it, that it has pushed in vain, that it will give way, and that it has done so. */
  stalledFor = this.column('stalledFor', Float32Array);
  pinnedFor = this.column('pinnedFor', Float32Array);
  yieldFor = this.column('yieldFor', Float32Array);
  waitedFor = this.column('waitedFor', Float32Array);
  /** Seconds for which those whose trips are over have kept it from its spot. */
  struggledFor = this.column('struggledFor', Float32Array);
  /** One more than the id of the agent for which it has left its route, or 0; and the point which that must pass. */
  makesWayFor = this.column('makesWayFor', Int32Array);
  forkX = this.column('forkX', Float64Array);
  forkY = this.column('forkY', Float64Array);
  /** 1 if it makes way by coming out of a dead end, past the other. */
  isEvicted = this.column('isEvicted', Uint8Array);
  /** Times on the world's clock: when it stops making way at the latest, and when it may next ask for way. */
  waitsUntil = this.column('waitsUntil', Float64Array);
  sidingAt = this.column('sidingAt', Float64Array);
  /** Where it was last held up. */
  heldUpX = this.column('heldUpX', Float32Array);
  heldUpY = this.column('heldUpY', Float32Array);
  /** How often it has had another leave its spot since its last order. */
  disturbances = this.column('disturbances', Uint8Array);
}

/** The agents, with their standing in the crowd. */
export class CrowdContext extends SteeringContext {
  readonly standing = this.agents.attach(new Standing());

  override restart(id: number): void {
    const { standing } = this;
    this.stopMakingWay(id);
    standing.stalledFor[id] = standing.yieldFor[id] = standing.waitedFor[id] = 0;
    standing.struggledFor[id] = standing.disturbances[id] = 0;
    standing.rank[id] = this.agents.serial[id];
    super.restart(id);
  }

  canMakeWay(id: number): boolean {
    const { agents, modes } = this;
    if (agents.holdsGround[id] && modes.status[id] !== MOVING) return false;
    return agents.speed[id] > 0 && modes.mode[id] !== LEAVING_WALL && !this.steps.isFleeing[id];
  }

  /** Whether it is still on its way to a refuge. */
  isSidetracking(id: number): boolean {
    return this.standing.makesWayFor[id] !== 0 && this.paths.has(id);
  }

  stopMakingWay(id: number): void {
    if (this.modes.mode[id] === MAKING_WAY) {
      if (!this.steps.isFleeing[id]) this.paths.drop(id);
      this.modes.returnToRoute(id);
    }
    this.standing.makesWayFor[id] = this.standing.isEvicted[id] = 0;
  }
}

export class CrowdPhase extends SteeringPhase<CrowdContext> {
  protected readonly standing = this.context.standing;
}
