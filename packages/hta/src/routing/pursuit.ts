import { A_BODY, A_SHAPE } from '../agents/goals.js';
import { ARRIVED, BLOCKED, CUT_OFF, ON_GOAL } from '../agents/modes.js';
import type { ObstacleRecord } from '../map/obstacle.js';
import { NEGLIGIBLE, norm, scratchPoint } from '../storage/geometry.js';
import { RoutingPhase } from './context.js';
import { ROUTE } from './plan-queue.js';

/** A quarry may move by this share of the gap to it before a straight path is laid again, and by this before a corridor is. */
const STRAIGHT_DRIFT = 0.03;
const CORRIDOR_DRIFT = 0.2;

/** Keeps the goal of each agent that approaches something on that thing. */
export class Pursuit extends RoutingPhase {
  private readonly here = scratchPoint();
  private readonly centre = scratchPoint();
  /** By id: the obstacle that it approached when last looked up. */
  private readonly obstacles: (ObstacleRecord | undefined)[] = [];

  /** At the start of each tick. Returns false if the quarry has been removed. */
  track(id: number): boolean {
    const { agents, goals, modes, routes, here, context } = this;
    if (goals.quarryKind[id] === A_SHAPE) return true;
    here.x = agents.x[id];
    here.y = agents.y[id];
    const oldX = goals.goalX[id];
    const oldY = goals.goalY[id];
    const oldGap = goals.gapAt(id, here);
    if (!this.locate(id)) return false;
    goals.setPoint(id, this.centre);
    const shift = norm(goals.goalX[id] - oldX, goals.goalY[id] - oldY);
    const gap = goals.gapAt(id, here);
    const stride = agents.speed[id] * context.clock.dt;
    goals.headway[id] = Math.max(0, Math.min(gap - oldGap, stride));
    if (shift === 0) return true;
    goals.goalDrift[id] += shift;
    goals.movedAt[id] = context.clock.now;
    // A quarry that moves but stays out of reach raises no event. The next review looks again.
    if (modes.status[id] === BLOCKED && routes.outcome[id] === CUT_OFF) return true;
    if (gap <= goals.wantedGap(id) + NEGLIGIBLE && goals.isMetAt(id, here)) {
      if (!this.paths.has(id) && routes.outcome[id] === ON_GOAL) goals.goalDrift[id] = 0;
      return true;
    }
    // One that can be back in range within this tick is keeping up, and has nothing to report.
    const excess = gap - goals.range[id];
    if (modes.status[id] === ARRIVED && (excess > stride || (excess <= 0 && !goals.isMetAt(id, here))))
      modes.fallBehind(id);
    modes.setOff(id);
    if (routes.corridorLength[id] === 0) {
      if (!this.paths.has(id) || goals.goalDrift[id] > STRAIGHT_DRIFT * excess) context.queue.request(id, ROUTE);
    } else if (excess < 2 * stride) context.queue.request(id, ROUTE);
    else if (goals.goalDrift[id] > CORRIDOR_DRIFT * excess) context.retry(id, ROUTE);
    return true;
  }

  /** Puts `centre` on the quarry, in world units, if that is still in the world. */
  private locate(id: number): boolean {
    const { agents, goals, centre } = this;
    const serial = goals.quarrySerial[id];
    if (goals.quarryKind[id] === A_BODY) {
      const body = agents.quarry[id] - 1;
      centre.x = agents.positions[2 * body];
      centre.y = agents.positions[2 * body + 1];
      return agents.serial[body] === serial;
    }
    const { obstacles } = this.context.world;
    let obstacle = this.obstacles[id];
    if (obstacle?.id !== serial || !obstacles.has(obstacle))
      obstacle = [...obstacles].find((other) => other.id === serial);
    this.obstacles[id] = obstacle;
    if (!obstacle) return false;
    centre.x = obstacle.shape.x;
    centre.y = obstacle.shape.y;
    goals.shapes[id] = obstacle.shape;
    return true;
  }
}
