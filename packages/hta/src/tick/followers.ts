import type { Point } from '@navgym/grid';
import { ARRIVED, BLOCKED, ON_GOAL } from '../agents/modes.js';
import { CrowdPhase } from '../crowd/context.js';
import type { FieldState } from '../flow/field-state.js';
import { ENDS_AT_ENTRY, ENDS_AT_TARGET, ENDS_SHORT } from '../routing/paths.js';
import { ROUTE } from '../routing/plan-queue.js';
import { norm } from '../storage/geometry.js';

/** In cells: goals that have moved no farther than this do not matter yet to a follower whose path ends far from them. */
const SLIGHT_SHIFT = 4;
/** With more pairs of old and new goals than this, nobody measures how far they have moved. */
const MOST_PAIRS = 4096;

/** Turns the followers of a flow field to its new goals, without stopping them. */
export class Followers extends CrowdPhase {
  /** The host has set them. Those that stand on a goal that is gone need not wait for the field. */
  onNewGoals(field: FieldState): void {
    const { agents, goals, modes, routes, context } = this;
    const isWanted = membership(field.wantedGoals);
    for (let id = 0; id < agents.count; id++) {
      if (goals.field[id] !== field.id || modes.status[id] !== ARRIVED || isWanted(goals.givenGoals, id)) continue;
      context.restart(id);
      routes.isOnField[id] = 0;
      this.aimAtNearest(id, field.wantedGoals);
    }
  }

  /** The field leads to them now, and led to `before`. */
  onTakeOver(field: FieldState, before: readonly Point[]): void {
    const { agents, goals, modes, routes, paths, context } = this;
    const isGoal = membership([...field.goals, ...field.wantedGoals]);
    const isSlight = this.isSlight(before, field.goals);
    for (let id = 0; id < agents.count; id++) {
      if (goals.field[id] !== field.id) continue;
      if (modes.status[id] === ARRIVED) {
        if (!isGoal(goals.givenGoals, id)) context.restart(id);
        continue;
      }
      if (isSlight && routes.isOnField[id] && paths.end[id] === ENDS_AT_ENTRY) continue;
      // A field knows nothing of threats, and would lead its follower back to the guard that it has turned from.
      if (routes.isThreatBound[id] || routes.isDetoured[id]) this.aimAtNearest(id, field.goals);
      else routes.isOnField[id] = 1;
      if (paths.end[id] === ENDS_AT_TARGET && routes.outcome[id] === ON_GOAL) paths.end[id] = ENDS_SHORT;
      if (modes.status[id] === BLOCKED) goals.goalDrift[id] = SLIGHT_SHIFT;
      routes.corridorLength[id] = 0;
      context.queue.request(id, ROUTE);
    }
  }

  private isSlight(before: readonly Point[], now: readonly Point[]): boolean {
    const reach = SLIGHT_SHIFT * this.context.map.layout.cellSize;
    const covers = (some: readonly Point[], all: readonly Point[]): boolean =>
      all.every((a) => some.some((b) => norm(a.x - b.x, a.y - b.y) <= reach));
    return before.length * now.length <= MOST_PAIRS && covers(before, now) && covers(now, before);
  }

  private aimAtNearest(id: number, points: readonly Point[]): void {
    const { positions } = this.agents;
    const distanceTo = ({ x, y }: Point): number => norm(x - positions[2 * id], y - positions[2 * id + 1]);
    this.context.aimAt(
      id,
      points.reduce((best, point) => (distanceTo(point) < distanceTo(best) ? point : best)),
    );
  }
}

/** Tells whether a pair in a column is one of some points. */
function membership(points: readonly Point[]): (pairs: Float64Array, id: number) => boolean {
  const ysByX = new Map<number, Set<number>>();
  for (const { x, y } of points) ysByX.set(x, (ysByX.get(x) ?? new Set<number>()).add(y));
  return (pairs, id) => ysByX.get(pairs[2 * id])?.has(pairs[2 * id + 1]) === true;
}
