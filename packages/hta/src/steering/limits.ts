import { type Point, Sweep } from '@navgym/grid';
import { LEAVING_WALL } from '../agents/modes.js';
import { NEGLIGIBLE, norm, SOME_DOUBLE, scratchPoint } from '../storage/geometry.js';
import { type SteeringContext, SteeringPhase } from './context.js';
import type { Gate } from './gate.js';
import { Turn } from './turn.js';

/** How many ways of mixing steering with braking are tried, before it only brakes. */
const BLENDS = 3;
/** The most of its acceleration that a vehicle spends on turning, which leaves it some to brake with. */
const CORNERING_SHARE = 0.8;
/** The cosine of the angle off its course beyond which a vehicle turns on the spot. */
const ON_THE_SPOT = 0.6;

/** Says whether other bodies leave an agent room to brake from a velocity, in cells a second. */
export interface BrakeGuard {
  allows(id: number, velocity: Point): boolean;
}

/**
 * Reads each proposed step as a wanted velocity, and replaces it with the nearest that the body's acceleration and turn
 * rate allow. It takes only a velocity from which the body could still brake in a straight line, and otherwise brakes. That
 * line was clear a tick ago, so the gate has to stop a body only when the world has changed in front of it.
 */
export class Limits extends SteeringPhase {
  private guard: BrakeGuard | null = null;
  private readonly velocity = scratchPoint();
  private readonly turn = new Turn();
  private readonly onward = new Sweep();
  /** In cells a second: the velocity that was proposed, the one being tried, and the most that it can change in this tick. */
  private wantedX = SOME_DOUBLE;
  private wantedY = SOME_DOUBLE;
  private velocityX = SOME_DOUBLE;
  private velocityY = SOME_DOUBLE;
  private change = SOME_DOUBLE;

  constructor(
    context: SteeringContext,
    private readonly gate: Gate,
  ) {
    super(context);
  }

  /** For an agent that `hasLimits`, after all proposals and before the gate. */
  apply(id: number, guard: BrakeGuard | null): void {
    const { agents, steps } = this;
    const { dt } = this.context.clock;
    // Momentum must not carry a body on through the wall that it is in.
    if (dt === 0 || this.modes.mode[id] === LEAVING_WALL) return;
    this.guard = guard;
    this.wantedX = (steps.nextX[id] - agents.x[id]) / dt;
    this.wantedY = (steps.nextY[id] - agents.y[id]) / dt;
    this.change = agents.acceleration[id] * dt;
    if (agents.isForwardOnly[id]) this.drive(id);
    else if (agents.acceleration[id] < Infinity) this.accelerate(id);
    else return;
    // The very step that was proposed may end exactly on a waypoint.
    if (norm(this.velocityX - this.wantedX, this.velocityY - this.wantedY) < NEGLIGIBLE) return;
    steps.nextX[id] = agents.x[id] + this.velocityX * dt;
    steps.nextY[id] = agents.y[id] + this.velocityY * dt;
    steps.divert(id);
  }

  /** Shortens the step of an agent that a crowd would hurry past the pace of its group. */
  holdPace(id: number): void {
    const { agents, steps } = this;
    const dx = steps.nextX[id] - agents.x[id];
    const dy = steps.nextY[id] - agents.y[id];
    const stride = this.goals.pace[id] * this.context.clock.dt;
    const length = norm(dx, dy);
    if (length <= stride + 2 * NEGLIGIBLE || steps.isFleeing[id]) return;
    steps.nextX[id] = agents.x[id] + dx * (stride / length);
    steps.nextY[id] = agents.y[id] + dy * (stride / length);
    steps.divert(id);
  }

  /** For a body that can move in any direction. */
  private accelerate(id: number): void {
    const { steps, change } = this;
    const x = steps.momentumX[id];
    const y = steps.momentumY[id];
    const steering = Math.min(1, change / (norm(this.wantedX - x, this.wantedY - y) || 1));
    const braking = Math.min(1, change / (norm(x, y) || 1));
    for (let blend = 0; blend <= BLENDS; blend++) {
      const share = blend / BLENDS;
      this.velocityX = x + (this.wantedX - x) * steering * (1 - share) - x * braking * share;
      this.velocityY = y + (this.wantedY - y) * steering * (1 - share) - y * braking * share;
      if (blend === BLENDS || this.canBrake(id)) return;
    }
  }

  /** For a body that moves only the way that it faces. */
  private drive(id: number): void {
    const { agents, steps, turn, change } = this;
    const { facings } = agents;
    const speed = norm(steps.momentumX[id], steps.momentumY[id]);
    const wanted = norm(this.wantedX, this.wantedY);
    const mostTurn = agents.turnRate[id] * this.context.clock.dt;
    const facingX = facings[2 * id];
    const facingY = facings[2 * id + 1];
    turn.towardsX = wanted > 0 ? this.wantedX / wanted : facingX;
    turn.towardsY = wanted > 0 ? this.wantedY / wanted : facingY;
    for (let blend = 0; blend <= BLENDS; blend++) {
      const share = blend / BLENDS;
      turn.x = facingX;
      turn.y = facingY;
      // One that can stop within this tick may turn as it likes.
      turn.most = speed <= change ? mostTurn : Math.min(mostTurn, (CORNERING_SHARE * change) / speed) * (1 - share);
      const isLinedUp = turn.run();
      const cos = turn.x * facingX + turn.y * facingY;
      const sideways = speed * (turn.x * facingY - turn.y * facingX);
      const spare = Math.sqrt(Math.max(0, change * change - sideways * sideways));
      const alignment = (turn.x * turn.towardsX + turn.y * turn.towardsY - ON_THE_SPOT) / (1 - ON_THE_SPOT);
      const brakes = (blend > 0 && speed > change) || (!isLinedUp && this.losesSight(id));
      const hoped = brakes ? 0 : wanted * alignment * (1 - share);
      const next = Math.max(0, speed * cos - spare, Math.min(speed * cos + spare, hoped));
      this.velocityX = turn.x * next;
      this.velocityY = turn.y * next;
      if (blend === BLENDS || this.canBrake(id)) break;
    }
    facings[2 * id] = turn.x;
    facings[2 * id + 1] = turn.y;
  }

  /** Whether driving on while it turns would put a wall between a vehicle and its waypoint. */
  private losesSight(id: number): boolean {
    const { agents, paths, steps, turn, onward } = this;
    if (!paths.has(id) || steps.isFleeing[id]) return false;
    const speed = norm(steps.momentumX[id], steps.momentumY[id]);
    const next = Math.min(speed + this.change, norm(this.wantedX, this.wantedY));
    const ahead = next * this.context.clock.dt + (next * next) / (2 * agents.acceleration[id]);
    onward.ax = agents.x[id] + turn.x * ahead;
    onward.ay = agents.y[id] + turn.y * ahead;
    onward.bx = paths.points[paths.firstIndex(id)];
    onward.by = paths.points[paths.firstIndex(id) + 1];
    onward.radius = agents.radius[id];
    return !onward.clears(agents.views[id].grid.walls);
  }

  /** Whether it could take a step at the velocity being tried, and then brake straight to a stop. */
  private canBrake(id: number): boolean {
    const { agents, gate, velocityX, velocityY } = this;
    const speed = norm(velocityX, velocityY);
    if (speed === 0) return true;
    const seconds = this.context.clock.dt + (speed <= this.change ? 0 : speed / (2 * agents.acceleration[id]));
    gate.step.bx = agents.x[id] + velocityX * seconds;
    gate.step.by = agents.y[id] + velocityY * seconds;
    if (!gate.admits(id)) return false;
    // One that is barely moving can stop at a touch.
    const { momentumX, momentumY } = this.steps;
    if (this.guard === null || Math.max(speed, norm(momentumX[id], momentumY[id])) <= this.change / 2) return true;
    this.velocity.x = velocityX;
    this.velocity.y = velocityY;
    return this.guard.allows(id, this.velocity);
  }
}
