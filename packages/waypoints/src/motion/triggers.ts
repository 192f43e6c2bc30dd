import type { Direction, Point, Segment, WaypointNode } from '../graph/elements.js';
import type { SegmentPosition } from './segment-position.js';

/** One pass over a trigger. `x` and `y` are the trigger's own. */
export interface TriggerEvent extends Point {
  /** What passed. During the call it stands on the trigger; moving or detaching it ends the step there. */
  readonly position: SegmentPosition;
  /** The segment that it was moving along. */
  readonly segment: Segment;
  /** Its way along that segment. */
  readonly direction: Direction;
  /** The node that the trigger is on, or `null` for one along a segment. */
  readonly node: WaypointNode | null;
}

/** A trigger in a graph. */
export interface Trigger {
  /** Stops its calls, also within the present step. */
  remove(): void;
}

interface Entry {
  t: number;
  onPass: ((event: TriggerEvent) => void) | undefined;
}

/** The triggers of one segment or node, by `t` and then in the order of adding. */
export class TriggerList {
  private readonly entries: Entry[] = [];

  add(t: number, onPass: (event: TriggerEvent) => void): Trigger {
    const entry: Entry = { t, onPass };
    this.entries.splice(this.countBefore(t, true), 0, entry);
    return {
      remove: () => {
        if (entry.onPass) this.entries.splice(this.entries.indexOf(entry), 1);
        entry.onPass = undefined;
      },
    };
  }

  /** The `t` of the first trigger after `from` on the way to `to`, or else `to`. */
  nextStop(from: number, to: number): number {
    if (to > from) return Math.min(to, this.entries[this.countBefore(from, true)]?.t ?? to);
    return Math.max(to, this.entries[this.countBefore(from, false) - 1]?.t ?? to);
  }

  /** Calls the triggers at `t`. They may add and remove triggers meanwhile. */
  fire(t: number, event: TriggerEvent): void {
    const due = this.entries.slice(this.countBefore(t, false), this.countBefore(t, true));
    for (const { onPass } of due) onPass?.(event);
  }

  private countBefore(t: number, inclusive: boolean): number {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const other = this.entries[middle].t;
      if (other < t || (inclusive && other === t)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
