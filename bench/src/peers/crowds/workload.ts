import { type Point, seededRandom, type ThreatOptions } from '@navgym/hta';
import { pillars } from '../maps/generated.js';
import { distance, type GridMap, type Query, touchesWall } from '../maps/grid-map.js';

export const RADIUS = 0.75;
export const SPEED = 3;
export const DT = 0.05;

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

/** Random trips across pillars, among 64 standing threats. */
export function workload(agents: number, side = 512): Workload {
  const map = pillars(side);
  const random = seededRandom(4);
  const anyPoint = (): Point => ({ x: random() * map.width, y: random() * map.height });
  const threats = Array.from({ length: 64 }, () => ({ ...anyPoint(), radius: 5 }));
  const safePoint = (): Point => {
    for (;;) {
      const point = anyPoint();
      if (!touchesWall(map, point, 2) && threats.every((threat) => distance(threat, point) > threat.radius + 2))
        return point;
    }
  };
  return { map, threats, trips: Array.from({ length: agents }, () => ({ from: safePoint(), to: safePoint() })) };
}
