import { COST_RESOLUTION } from '../fixed-point.js';
import type { Medium } from '../maps/cell.js';
import type { Layer, State } from '../movement/layer.js';
import type { StateSpace } from '../movement/state-space.js';
import { UNSUPPORTED, WALL } from '../movement/traveller.js';
import type { Endpoint } from '../queries/path-query.js';
import { EndpointResolver, requestedCell } from '../search/endpoints.js';
import { appendMove, type Waypoint } from '../search/waypoints.js';
import { distance, type Point, raised } from '../space/point.js';
import { everySweptCell } from '../space/sweep.js';

/** In cells: how far a body goes without a route, to get out of a wall or back to where it may be. */
const RESCUE_REACH = 4;
/** In cells: how far a goal that cannot be stood on is moved. */
const GOAL_REACH = 2;

/** How a body that has no route stands. */
export interface Footing {
  /** The way to somewhere that a route can start from. Empty if it is there, and missing if there is none. */
  readonly way: readonly Waypoint[] | undefined;
  readonly inWall: boolean;
}

function cellSizeOf({ atlas }: StateSpace): number {
  return atlas.sheets.reduce((most, { geometry }) => Math.max(most, geometry.config.cellSize), 0);
}

/** The states that hold a foot, one for each sheet that does. */
function statesAt(space: StateSpace, foot: Point, medium: Medium): State[] {
  return space.atlas.sheets.flatMap((sheet) => {
    const cell = requestedCell({ foot }, sheet, medium, space.traveller.agent.height);
    return sheet.geometry.contains(cell)
      ? { layer: space.layerOf(sheet, medium), index: sheet.geometry.indexOf(cell) }
      : [];
  });
}

/** Whether the body meets no blocked cell between two foot positions. */
function isClear(layer: Layer, from: Point, to: Point): boolean {
  const { geometry } = layer;
  const { radius } = layer.traveller.agent;
  // A body with no height would touch the floor that it stands on.
  const height = Math.max(layer.traveller.agent.height, geometry.config.cellHeight / 256);
  const body = { from: raised(from, height / 2), to: raised(to, height / 2), radius, height };
  return everySweptCell(
    geometry,
    body,
    (cell) => !geometry.contains(cell) || layer.termAt(geometry.indexOf(cell)) !== WALL,
  );
}

function wayTo({ layer, index }: State, foot: Point): Waypoint[] {
  const { geometry } = layer;
  const way: Waypoint[] = [];
  appendMove(
    way,
    layer,
    { index: geometry.indexOf(geometry.locate(foot)), foot },
    { index, foot: layer.anchorAt(index) },
  );
  return way;
}

/** Whether a route can start from the very place. A body that is wider than a cell may lean into a step there. */
export function isAtRest(space: StateSpace, foot: Point, medium: Medium): boolean {
  const [start] = new EndpointResolver(space, 'end', { foot }, [medium]).resolve();
  return start !== undefined && distance(foot, start.exact ?? start.layer.anchorAt(start.index)) <= 2 * COST_RESOLUTION;
}

/** A body goes to the middle of its column and falls, however far. Where it cannot, it makes for the nearest anchor. */
export function footingOf(space: StateSpace, foot: Point, medium: Medium): Footing {
  if (isAtRest(space, foot, medium)) return { way: [], inWall: false };
  const states = statesAt(space, foot, medium);
  const inWall = states.some(({ layer }) => !isClear(layer, foot, foot));
  for (const { layer, index } of states) {
    let ground = index;
    while (layer.termAt(ground) === UNSUPPORTED) ground -= layer.geometry.strideZ;
    if (layer.fits(ground)) return { way: wayTo({ layer, index: ground }, foot), inWall };
  }
  const isOpen = (state: State): boolean =>
    wayTo(state, foot).every((waypoint, at, way) => isClear(state.layer, way[at - 1]?.foot ?? foot, waypoint.foot));
  const near: Endpoint = { foot, resolution: 'nearest', maxDistance: RESCUE_REACH * cellSizeOf(space) };
  const [refuge] = new EndpointResolver(space, 'start', near, [medium]).resolve(inWall ? undefined : isOpen);
  return { way: refuge && wayTo(refuge, foot), inWall };
}

/** The end for a goal: the very point if there is room, or else the middle of its cell, or else an anchor nearby. */
export function endpointFor(space: StateSpace, goal: Point, media: readonly Medium[]): Endpoint {
  if (new EndpointResolver(space, 'end', { foot: goal }, media).resolve().length > 0) return { foot: goal };
  const own = media.flatMap((medium) => statesAt(space, goal, medium)).find(({ layer, index }) => layer.fits(index));
  if (own) return { foot: own.layer.anchorAt(own.index) };
  return { foot: goal, resolution: 'nearest', maxDistance: GOAL_REACH * cellSizeOf(space) };
}
