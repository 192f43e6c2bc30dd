import { WALKING } from '../agents/modes.js';
import { ENDS_AT_ENTRY, PATH_ROOM, REFINE_AHEAD } from '../routing/paths.js';
import { norm } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import { SteeringPhase } from './context.js';
import { ROUNDING } from './follower.js';
import { HORIZON } from './forecast.js';
import { NO_THREAT } from './steps.js';

/**
 * Most agents, in most ticks, are part of the way along a straight leg with nothing near. These loops do for them just
 * what `Follower` and `Mover` would, at a fraction of the cost, and list the others for those phases.
 */
export class Cruise extends SteeringPhase {
  /** The agents that the last call has left to the general phase, by id. */
  readonly others = new NodeList();
  /** The agents that a threat may be near enough to matter to, as of `propose`. */
  readonly wary = new NodeList();

  propose(): void {
    const { others, wary, agents, paths } = this;
    const { count, serial, x, y, radius, speed, hasLimits, wallMargin } = agents;
    const { points, at, length, end, hasStrayed } = paths;
    const { nextX, nextY, nextPathAt, isFleeing, threatGap } = this.steps;
    const { pace } = this.goals;
    const { threats, clock } = this.context;
    const { largestMove, usualSpeed, sprinters } = threats.table;
    const { dt } = clock;
    const hasThreats = threats.table.count > 0;
    // Chosen outside the loop, where the choice would box a double for every agent.
    const leastGap = hasThreats ? 0 : NO_THREAT;
    const threatReach = sprinters.count > 0 ? Infinity : threats.margin + usualSpeed * (HORIZON + dt);
    others.count = wary.count = 0;
    for (let id = 0; id < count; id++) {
      if (serial[id] === 0) continue;
      isFleeing[id] = 0;
      const gap = Math.max(leastGap, threatGap[id] - largestMove);
      threatGap[id] = gap;
      if (hasThreats && gap <= radius[id] + threatReach + speed[id] * (HORIZON + dt)) wary.push(id);
      if (at[id] >= length[id] || (hasStrayed[id] | hasLimits[id]) !== 0 || wallMargin[id] > 0) {
        others.push(id);
        continue;
      }
      const waypoint = 2 * (id * PATH_ROOM + at[id]);
      const dx = points[waypoint] - x[id];
      const dy = points[waypoint + 1] - y[id];
      const distance = norm(dx, dy);
      const stride = Math.min(speed[id], pace[id]) * dt;
      const mayWantMore = distance <= REFINE_AHEAD + stride && end[id] === ENDS_AT_ENTRY;
      if (distance <= stride + ROUNDING || (mayWantMore && paths.nearsEnd(id, agents))) {
        others.push(id);
        continue;
      }
      nextX[id] = x[id] + dx * (stride / distance);
      nextY[id] = y[id] + dy * (stride / distance);
      nextPathAt[id] = at[id];
    }
  }

  /** Takes the plain steps among those that the gate has waved through. */
  move(): void {
    const { others } = this;
    const { count, serial, x, y, hasLimits, positions, velocities, headings, facings } = this.agents;
    const { at, hasStrayed } = this.paths;
    const { nextX, nextY, nextPathAt, isWavedThrough, threatGap } = this.steps;
    const { range, goalX } = this.goals;
    const { mode } = this.modes;
    const { origin, cellSize } = this.context.map.layout;
    const { x: originX, y: originY } = origin;
    const toVelocity = cellSize / this.context.clock.dt;
    others.count = 0;
    for (let id = 0; id < count; id++) {
      if (serial[id] === 0) continue;
      const toX = nextX[id];
      const toY = nextY[id];
      const isPlain = mode[id] === WALKING && (hasStrayed[id] | hasLimits[id]) === 0 && nextPathAt[id] === at[id];
      if (isWavedThrough[id] === 0 || !isPlain || range[id] > 0 || toX === goalX[id]) {
        others.push(id);
        continue;
      }
      const dx = toX - x[id];
      const dy = toY - y[id];
      const length = norm(dx, dy);
      velocities[2 * id] = dx * toVelocity;
      velocities[2 * id + 1] = dy * toVelocity;
      headings[2 * id] = facings[2 * id] = dx / length;
      headings[2 * id + 1] = facings[2 * id + 1] = dy / length;
      threatGap[id] -= length;
      x[id] = toX;
      y[id] = toY;
      positions[2 * id] = originX + toX * cellSize;
      positions[2 * id + 1] = originY + toY * cellSize;
    }
  }
}
