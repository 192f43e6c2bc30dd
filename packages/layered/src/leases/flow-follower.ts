import type { State } from '../movement/layer.js';
import { nodeOf } from '../movement/state-space.js';
import type { FlowTable } from '../search/flow-field.js';
import { type TransitionInstruction, waypointOf } from '../search/waypoints.js';
import { distanceToSegment, type Point } from '../space/point.js';
import { ARRIVED, Cursor, type GuideStep, type StopStep } from './cursor.js';

/** What a flow field tells its agent to do now. `'off-field'` means that the field has no state where the foot is. */
export type FlowStep = GuideStep | StopStep<'off-field'>;

const OFF_FIELD = Object.freeze({ status: 'off-field' as const });

/**
 * One agent's way through a shared field. It holds to an edge from anchor to anchor, since only that line was checked
 * against the body, and starts afresh from the cell that the agent is in when it has been moved off that line.
 */
export class FlowFollower {
  private cursor!: Cursor;
  private leaving!: State;
  /** `undefined` on the last stretch, from the goal's anchor to the exact end. */
  private heading: State | undefined;
  /** Where the agent was when it set off for the cursor's first waypoint. */
  private origin!: Point;

  constructor(
    private readonly table: FlowTable,
    start: State,
    foot: Point,
  ) {
    this.join(start, foot);
  }

  sample(foot: Point): FlowStep {
    const { waypoints, index, pending } = this.cursor;
    const target = waypoints[Math.min(index, waypoints.length - 1)];
    if (!pending && !this.cursor.isAt(foot, target)) {
      const { table, leaving, heading } = this;
      const here = table.locate({ foot, mapId: target.mapId }, target.medium) ?? table.locate({ foot }, target.medium);
      const off = distanceToSegment(foot, waypoints[index - 1]?.foot ?? this.origin, target.foot);
      const { innerRadius, outerRadius, config } = leaving.layer.geometry;
      // On a ledge or a connection the foot is rightly in other cells, or in none.
      const isCrossing = !here || table.passages.has(nodeOf(leaving));
      const slack = isCrossing ? Math.max(2 * outerRadius, config.cellHeight) : innerRadius / 2;
      const isAtAnEnd = here && [leaving, heading].some((end) => end && nodeOf(end) === nodeOf(here));
      if (index === waypoints.length || (!isAtAnEnd && off > slack + table.space.traveller.agent.arrivalRadius)) {
        if (!here) return OFF_FIELD;
        this.join(here, foot);
      }
    }
    for (;;) {
      const step = this.cursor.advance(foot);
      if (step !== ARRIVED || !this.heading) return step;
      this.leaving = this.heading;
      this.heading = this.table.nextOf(this.leaving);
      this.origin = foot;
      this.cursor = this.cursorAlong(this.table.edgeFrom(this.leaving).waypoints);
    }
  }

  complete(instruction: TransitionInstruction): boolean {
    return this.cursor.complete(instruction);
  }

  private join(state: State, foot: Point): void {
    this.leaving = state;
    this.heading = state;
    this.origin = foot;
    this.cursor = this.cursorAlong([waypointOf(state)]);
  }

  private cursorAlong(waypoints: Cursor['waypoints']): Cursor {
    return new Cursor(waypoints, this.table.space.traveller.agent.arrivalRadius);
  }
}
