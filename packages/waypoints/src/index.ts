export type {
  Direction,
  NodeRef,
  Place,
  Point,
  Segment,
  SegmentFilter,
  SegmentHit,
  WaypointNode,
} from './graph/elements.js';
export { type NearestOptions, type NodeOptions, WaypointGraph } from './graph/waypoint-graph.js';
export { RouteWalker } from './motion/route-walker.js';
export { type AdvanceOptions, SegmentPosition } from './motion/segment-position.js';
export type { Trigger, TriggerEvent } from './motion/triggers.js';
export { type FormatNavOptions, formatNav } from './nav/format-nav.js';
export type { NavError } from './nav/nav-reader.js';
export { MAX_NAV_DEPTH, MAX_NAV_LENGTH, parseNav } from './nav/parse-nav.js';
export type { Route, RouteLeg } from './queries/route.js';
