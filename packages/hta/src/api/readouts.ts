import type { Point } from '@navgym/grid';
import type { AgentContext } from '../agents/context.js';
import { CROSSING } from '../agents/modes.js';
import type { Link } from '../map/links.js';
import type { RoutingContext } from '../routing/context.js';
import { CORRIDOR_ROOM } from '../routing/routes.js';
import type { SteeringContext } from '../steering/context.js';
import { nodeOf } from '../storage/node-list.js';

/** Every navigator's state, indexed by its `id`. The arrays are live and must not be written to. */
export interface BulkState {
  /** One more than the highest id in use. The arrays may be longer. */
  count: number;
  /** x, y pairs in world units. */
  positions: Float64Array;
  /** x, y pairs in world units a second. */
  velocities: Float64Array;
  /** x, y pairs of unit length. */
  facings: Float64Array;
  /** Indexes into `STATUS_NAMES`; 0 where there is no navigator. */
  statuses: Uint8Array;
}

export function bulkOf(context: AgentContext | undefined): BulkState {
  if (!context)
    return {
      count: 0,
      positions: new Float64Array(0),
      velocities: new Float64Array(0),
      facings: new Float64Array(0),
      statuses: new Uint8Array(0),
    };
  const { count, positions, velocities, facings } = context.agents;
  return { count, positions, velocities, facings, statuses: context.modes.status };
}

/** A navigator's time on a link. */
export interface Crossing {
  /** The link that it is on. */
  link: Link;
  /** The share of the link's `duration` that has passed, from 0 to 1. It stays 0 on a manual link that has none. */
  progress: number;
}

export function crossingOf({ modes, crossings, map }: SteeringContext, id: number): Crossing | null {
  const link = modes.mode[id] === CROSSING && map.links.find((candidate) => candidate.id === crossings.link[id]);
  return link ? { link, progress: link.duration > 0 ? Math.min(1, crossings.secondsOn[id] / link.duration) : 0 } : null;
}

/** An agent's waypoints, in world units. */
export function pathOf({ paths, map }: RoutingContext, id: number): Point[] {
  const waypoints: Point[] = [];
  for (let at = paths.firstIndex(id); at < paths.endIndex(id); at += 2)
    waypoints.push(map.layout.toWorld(paths.points[at], paths.points[at + 1]));
  return waypoints;
}

/** The rest of an agent's corridor, in world units. */
export function corridorOf({ agents, routes }: RoutingContext, id: number): Point[] {
  const { grid } = agents.views[id];
  const first = id * CORRIDOR_ROOM;
  const entries = routes.corridors.subarray(first + routes.aim[id], first + routes.corridorLength[id]);
  return Array.from(entries, (entry) => grid.layout.toWorld(grid.x(nodeOf(entry)), grid.y(nodeOf(entry))));
}
