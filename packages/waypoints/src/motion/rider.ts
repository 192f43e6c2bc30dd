import type { Direction, Point } from '../graph/elements.js';
import { pointAlong } from '../graph/geometry.js';
import { endAt, type NodeRecord, type Passenger, type SegmentRecord } from '../graph/records.js';

/** The state of a `SegmentPosition`, and the two moves that all its others are made of. */
export class Rider implements Passenger {
  link: SegmentRecord | undefined = undefined;
  t = 0;
  /** Where it is while it has no segment. */
  loose: Point = { x: 0, y: 0 };
  /** Whether it came loose at `loose` and has not moved since. */
  isTakingOff = false;
  lostSegment = false;
  /** Goes up whenever something takes control, which tells a move that a trigger has ended it. */
  turn = 0;

  constructor(readonly owner: Passenger['owner']) {}

  get point(): Point {
    return this.link ? pointAlong(this.link.segment, this.t) : this.loose;
  }

  get node(): NodeRecord | undefined {
    return this.link && endAt(this.link, this.t);
  }

  attach(link: SegmentRecord, t: number): void {
    this.turn++;
    this.board(link, t);
  }

  detach(at: Point = this.point): void {
    this.turn++;
    this.isTakingOff ||= this.link !== undefined;
    this.loose = { x: at.x, y: at.y };
    this.link?.riders?.delete(this);
    this.link = undefined;
    this.lostSegment = false;
  }

  strand(): void {
    this.detach();
    // There is nothing left to take off from, so whatever else is at this point may catch it.
    this.isTakingOff = false;
    this.lostSegment = true;
  }

  /** Steps from its node onto the end `t` of `link`. Says whether the move may go on. */
  enter(link: SegmentRecord, t: number): boolean {
    if (link === this.link && t === this.t) return true;
    this.board(link, t);
    return this.fireTriggers(link, t === 0 ? 1 : -1, undefined);
  }

  /** Moves at most `distance` towards `target` on its segment, and returns the distance left. */
  slide(link: SegmentRecord, target: number, distance: number): number {
    const direction = target > this.t ? 1 : -1;
    let left = distance;
    while (this.t !== target) {
      const stop = link.triggers?.nextStop(this.t, target) ?? target;
      const needed = Math.abs(stop - this.t) * link.segment.length;
      if (left < needed) {
        const t = this.t + (direction * left) / link.segment.length;
        // Rounding can carry it onto the stop, which then has to fire.
        if (direction * (stop - t) > 0) {
          this.t = t;
          return 0;
        }
      }
      left = Math.max(0, left - needed);
      this.t = stop;
      if (!this.fireTriggers(link, direction, this.node)) break;
    }
    return left;
  }

  private board(link: SegmentRecord, t: number): void {
    this.link?.riders?.delete(this);
    link.riders ??= new Set();
    link.riders.add(this);
    this.link = link;
    this.t = t;
    this.lostSegment = false;
  }

  /** Calls the triggers here, then those of `reached`. Says whether the move may go on. */
  private fireTriggers(link: SegmentRecord, direction: Direction, reached: NodeRecord | undefined): boolean {
    if (!link.triggers && !reached?.triggers) return true;
    const { turn, t } = this;
    const event = { ...this.point, position: this.owner, segment: link.segment, direction, node: null };
    link.triggers?.fire(t, event);
    reached?.triggers?.fire(0, { ...event, node: reached.node });
    return this.turn === turn;
  }
}
