import type { Box } from './box-tree.js';
import type { Segment, WaypointNode } from './elements.js';
import type { TriggerList } from './triggers.js';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Records hold the cross-references, so that the nodes and segments that users see stay plain data. */
interface BaseRecord extends Box {
  /** Counts up as things are added, and breaks ties. */
  readonly order: number;
  triggers: TriggerList | undefined;
}

export interface NodeRecord extends BaseRecord {
  readonly node: Writable<WaypointNode>;
  /** Its number in searches: small, and given out again after its removal. */
  readonly slot: number;
  readonly links: SegmentRecord[];
}

export interface SegmentRecord extends BaseRecord {
  readonly segment: Writable<Segment>;
  /** The nodes at `t` 0 and 1. */
  ends: readonly [NodeRecord, NodeRecord];
  riders: Set<Passenger> | undefined;
}

/** What the graph needs of something that is attached to a segment. */
export interface Passenger {
  readonly t: number;
  readonly owner: { readonly onSegmentRemoved: ((segment: Segment) => void) | undefined };
  attach(link: SegmentRecord, t: number): void;
  /** Comes loose where it is, its segment having been removed. */
  strand(): void;
}

export interface PlaceRecord {
  link: SegmentRecord;
  t: number;
}

/** The `t` of a segment's end `node`. */
export function tOfEnd(link: SegmentRecord, node: NodeRecord): 0 | 1 {
  return link.ends[0] === node ? 0 : 1;
}

export function otherEnd(link: SegmentRecord, node: NodeRecord): NodeRecord {
  return link.ends[1 - tOfEnd(link, node)];
}

export function costOf({ cost = 1 }: Segment): number {
  return cost;
}

/** Whether a segment may be travelled from one `t` to another. */
export function leads({ segment }: SegmentRecord, from: number, to: number): boolean {
  return !segment.oneWay || to >= from;
}

/** The node at `t` along a segment, if that is one of its ends. */
export function endAt(link: SegmentRecord, t: number): NodeRecord | undefined {
  return t === 0 || t === 1 ? link.ends[t] : undefined;
}
