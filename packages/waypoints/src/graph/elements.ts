/** A point or a vector in world units. Coordinates lie within ±1e150. */
export interface Point {
  /** The horizontal coordinate. */
  readonly x: number;
  /** The vertical coordinate. Nothing here cares which way is up. */
  readonly y: number;
}

/** A node of a graph. The object stays up to date; change it through the graph. */
export interface WaypointNode extends Point {
  /** A safe integer that no other node of the graph has. */
  readonly id: number;
  /** A name that no other node of the graph has, if it was given one. */
  readonly name: string | undefined;
}

/** A node, its id or its name. */
export type NodeRef = WaypointNode | number | string;

/** A straight link between two nodes. The object stays up to date; change it through the graph. */
export interface Segment {
  /** The end where `t` is 0. */
  readonly node1: WaypointNode;
  /** The end where `t` is 1. */
  readonly node2: WaypointNode;
  /** 32 bits that mean whatever the game wants, as an unsigned integer. */
  readonly properties: number;
  /** The distance between the ends. */
  readonly length: number;
  /** Whether it may be travelled only from `node1` towards `node2`. It may be missing, which counts as not. */
  readonly oneWay?: boolean;
  /** What a route pays for each unit of its length. It may be missing, which counts as 1. */
  readonly cost?: number;
}

/** What a new segment is like. */
export interface SegmentOptions {
  /** 32 bits that mean whatever the game wants. Default 0. */
  properties?: number;
  /** Whether it may be travelled only from `node1` towards `node2`. Default `false`. */
  oneWay?: boolean;
  /** What a route pays for each unit of its length, from 0 to 1e9. Default 1. */
  cost?: number;
}

/** A place on a segment. Crossings and attached `SegmentPosition`s are places. */
export interface Place {
  /** The segment. `null`, as a detached `SegmentPosition` has, is refused. */
  readonly segment: Segment | null;
  /** How far along it: 0 at `node1`, 1 at `node2`. */
  readonly t: number;
}

/** A place that a query found. */
export interface SegmentHit extends Place, Point {
  /** The segment. */
  readonly segment: Segment;
  /** How far it is from the start of the ray, or from the point asked about. */
  readonly distance: number;
}

/** Chooses segments by their properties. With neither field it allows all. */
export interface SegmentFilter {
  /** Allows only segments that have at least one of these bits. */
  mask?: number;
  /** Allows only segments that have none of these bits. */
  exclude?: number;
}

/** A way along a segment: 1 towards `node2`, -1 towards `node1`. */
export type Direction = 1 | -1;
