import { type Point, seededRandom, type ThreatOptions } from '@navgym/hta';
import { pillars } from '../maps/generated.js';
import { distance, type GridMap, type Query, touchesWall } from '../maps/grid-map.js';

export const RADIUS = 0.75;
export const SPEED = 3;
export const DT = 0.05;
/** In cells: an agent this near its goal has arrived. */
export const ARRIVAL_DISTANCE = 2;
/** Two that are nearer than this overlap by over a tenth of their width. */
export const OVERLAP_DISTANCE = 1.8 * RADIUS;

export interface Workload {
  map: GridMap;
  threats: ThreatOptions[];
  trips: Query[];
}

/** One library's agents, standing on their starts. */
export interface Crowd {
  /** Sends each agent to its goal. */
  order(): void;
  send(agent: number, goal: Point): void;
  tick(dt: number): void;
  positions(): Point[];
  free?(): void;
}

function anyPoint({ width, height }: GridMap, random: () => number): Point {
  return { x: random() * width, y: random() * height };
}

/** A random point two cells clear of walls and threats. */
export function openPoint(map: GridMap, random: () => number, threats: ThreatOptions[] = []): Point {
  for (;;) {
    const point = anyPoint(map, random);
    if (!touchesWall(map, point, 2) && threats.every((threat) => distance(threat, point) > threat.radius + 2))
      return point;
  }
}

/** Random trips across pillars, among 64 standing threats. */
export function workload(agents: number, side = 512): Workload {
  const map = pillars(side);
  const random = seededRandom(4);
  const threats = Array.from({ length: 64 }, () => ({ ...anyPoint(map, random), radius: 5 }));
  const safePoint = (): Point => openPoint(map, random, threats);
  return { map, threats, trips: Array.from({ length: agents }, () => ({ from: safePoint(), to: safePoint() })) };
}
