export {
  type ArgumentError,
  type BlockedGrid,
  type Cell,
  type GridPlacement,
  type Point,
  type RayHit,
  type ReadonlyWalkView,
  WalkView,
} from '@navgym/grid';
export { STATUS_NAMES } from './agents/agent-table.js';
export { CoarseView, type Region } from './coarse/coarse-view.js';
export { orderGroup } from './crowd/order-group.js';
export type { Diagnostic, LinkEvent, NavEvents, NavigatorEvent } from './events.js';
export { FlowField } from './flow/flow-field.js';
export type { RemovedError } from './handles.js';
export type { Link, LinkOptions } from './map/links.js';
export type { Obstacle } from './map/obstacle.js';
export type { BoxShape, CircleShape, PolygonShape, Shape } from './map/shapes.js';
export type { CostProfile } from './map/terrain.js';
export { type BulkState, NavWorld, type NavWorldOptions } from './nav-world.js';
export { type GoalOptions, Navigator, type NavigatorOptions, type NavigatorStatus } from './navigator.js';
export type { MoveOptions, PathOptions } from './queries/find-path.js';
export type { NearestGoalOptions, NearestGoalResult } from './queries/nearest-goal.js';
export type { PathResult } from './queries/path-result.js';
export type { LegalPointOptions, RandomPointOptions } from './queries/points.js';
export type { BodyOptions } from './queries/query-body.js';
export type { ReachedCell } from './queries/reach.js';
export { seededRandom } from './seeded-random.js';
export type { SnapshotError } from './snapshot/container.js';
export { restoreWorld } from './snapshot/restore.js';
export { hashWorld, snapshotWorld } from './snapshot/snapshot.js';
export type { Threat, ThreatOptions } from './threats/threat.js';
