export type { Position } from '@navgym/lattice';
export { COST_RESOLUTION, MAX_COST } from './fixed-point.js';
export { canReach, findRoute, RouteSearch } from './goals/find-route.js';
export { type FoundPlaces, findPlacesWithin, type PlacesOptions, type ReachedPlace } from './goals/places-within.js';
export type { FoundRoute, RouteOptions, TravelOptions } from './goals/route-options.js';
export type { GuideStep, MoveStep, StopStep, TransitionStep } from './leases/cursor.js';
export type { FlowStep } from './leases/flow-follower.js';
export type { FlowFieldLease, GuideLease, Lease } from './leases/lease.js';
export type { Capability, CellOptions, Clearance, Medium, NavigationCell } from './maps/cell.js';
export type {
  Action,
  AddressOptions,
  CellAddress,
  Connection,
  ConnectionOptions,
  LinkBase,
  Transition,
  TransitionOptions,
  TransitionRule,
  TransitionRuleOptions,
} from './maps/links.js';
export {
  type CellEntry,
  type InvalidMapError,
  type MapProblem,
  type NavigationMap,
  NavigationMapBuilder,
} from './maps/map-builder.js';
export { mapFromOccupancy, type Occupancy, type Storey, type StoreyOptions } from './maps/occupancy.js';
export { type Diagonals, walkerDiagonals } from './movement/diagonal-layer.js';
export { type MapReport, NavigationWorld, type Usage, type WorldOptions } from './navigation-world.js';
export type { NavigatorStatus } from './navigators/mover.js';
export {
  type LinkEvent,
  Navigator,
  type NavigatorEvent,
  type NavigatorEvents,
  NavigatorGroup,
} from './navigators/navigator.js';
export type { GoalOptions, NavigatorGroupOptions, NavigatorOptions } from './navigators/options.js';
export type { AreaPolicy, AreaPolicyKey, AreaRule } from './publication/area-policy.js';
export type { CommitOptions } from './publication/catalog.js';
export type { CellReport } from './publication/live-map.js';
export type {
  EditOf,
  OverlayEdit,
  SetCellEdit,
  SetConnectionEdit,
  SetTransitionEdit,
  UnsetCellEdit,
  UnsetLinkEdit,
} from './publication/overlay.js';
export type { Receipt, RejectionReason } from './publication/receipt.js';
export { type AgentOptions, type AgentProfile, anchorOf } from './queries/agent.js';
export { DEFAULT_BUDGET, type WorkBudget } from './queries/budget.js';
export {
  type CellEndpoint,
  createPathQuery,
  type Endpoint,
  type EndpointResolution,
  type FlowFieldOptions,
  type FootEndpoint,
  type PathQuery,
  type PathQueryOptions,
} from './queries/path-query.js';
export type { Failure, FailureStatus, Success } from './queries/result.js';
export { joinMaps, separateMaps } from './seams/seams.js';
export type { FlowEdge, FlowField } from './search/flow-field.js';
export type { Route } from './search/route.js';
export type { MoveKind, Place, TransitionInstruction, Waypoint } from './search/waypoints.js';
export type { GridConfig, GridOptions, Topology } from './space/grid-config.js';
export { PhysicalGrid, type PhysicalGridOptions, type PhysicalState } from './space/physical-grid.js';
export type { Point } from './space/point.js';
