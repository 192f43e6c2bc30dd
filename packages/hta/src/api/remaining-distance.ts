import type { Point } from '@navgym/grid';
import { RESTING, WALKING } from '../agents/modes.js';
import { NOWHERE } from '../flow/field-layer.js';
import { anchorOf } from '../planning/anchor.js';
import { findPath } from '../queries/find-path.js';
import type { RoutingContext } from '../routing/context.js';
import { ENDS_AT_TARGET } from '../routing/paths.js';
import { ROUTE } from '../routing/plan-queue.js';
import { CORRIDOR_ROOM } from '../routing/routes.js';
import { norm } from '../storage/geometry.js';
import { nodeOf } from '../storage/node-list.js';

/** In world units: the length of an agent's path, and of the way on from there. */
export function remainingDistanceOf(context: RoutingContext, id: number): number {
  const { agents, modes, paths, map } = context;
  if (modes.mode[id] === RESTING || modes.isDriven[id]) return 0;
  const odometer = new Odometer(agents.x[id], agents.y[id]);
  for (let at = paths.firstIndex(id); at < paths.endIndex(id); at += 2)
    odometer.walkTo(paths.points[at], paths.points[at + 1]);
  if (!paths.has(id) || paths.end[id] !== ENDS_AT_TARGET) {
    if (context.routes.isOnField[id]) followField(context, id, odometer);
    else if (!followCorridor(context, id, odometer)) searchOn(context, id, odometer);
  }
  return odometer.length * map.layout.cellSize;
}

class Odometer implements Point {
  length = 0;

  constructor(
    public x: number,
    public y: number,
  ) {}

  /** A link adds nothing. */
  walkTo(x: number, y: number, isByLink = false): void {
    if (!isByLink) this.length += norm(x - this.x, y - this.y);
    this.x = x;
    this.y = y;
  }
}

function followField({ agents, goals, world }: RoutingContext, id: number, odometer: Odometer): void {
  const { sight, view } = agents.embody(id, world.queryBody);
  const layer = world.fields.get(goals.field[id])?.layers.find((candidate) => candidate.view === view);
  view.repair();
  const start = anchorOf(odometer, sight, false);
  if (!layer || start < 0) return;
  for (let node = layer.next(start); node !== NOWHERE; node = layer.next(nodeOf(node)))
    odometer.walkTo(view.grid.x(nodeOf(node)), view.grid.y(nodeOf(node)), node < 0);
}

/** Returns whether the corridor led all the way. */
function followCorridor({ agents, routes, modes, queue }: RoutingContext, id: number, odometer: Odometer): boolean {
  const { grid } = agents.views[id];
  const last = routes.corridorLength[id] - 1;
  if (last < 0 || modes.mode[id] !== WALKING || queue.awaited[id] === ROUTE) return false;
  for (let at = routes.aim[id] + 1; at <= last; at++) {
    const entry = routes.corridors[id * CORRIDOR_ROOM + at];
    odometer.walkTo(grid.x(nodeOf(entry)), grid.y(nodeOf(entry)), entry < 0);
  }
  if (routes.isCorridorWhole[id]) odometer.walkTo(routes.targetX[id], routes.targetY[id]);
  return routes.isCorridorWhole[id] === 1;
}

/** For the part of the way that it has no plan for yet. */
function searchOn({ agents, goals, map, world }: RoutingContext, id: number, odometer: Odometer): void {
  const { layout, terrain } = map;
  const body = {
    radius: agents.givenBodies[2 * id],
    costs: terrain.profiles[agents.profile[id] - 1],
    category: agents.category[id],
  };
  const from = layout.toWorld(odometer.x, odometer.y);
  const goal = layout.toWorld(goals.goalX[id], goals.goalY[id]);
  const length = agents.isFlying[id]
    ? norm(goal.x - from.x, goal.y - from.y)
    : findPath(world, from, goal, body).length;
  odometer.length += Math.max(0, length / layout.cellSize - goals.range[id]);
}
