import type { Point } from '@navgym/grid';
import { seededRandom } from '@navgym/hta';
import type { Cast } from './cast.js';
import { findMainland } from './level/mainland.js';
import type { GymSettings } from './settings.js';
import type { Terrain } from './terrain.js';

/** Where to spawn agents, and what they do. */
export interface SpawnOptions {
  /** Whether they roam. Default true. */
  roam?: boolean;
  /** A point that they must be able to reach. Default: the scene's agent, or else the part of the map that is its level. */
  around?: Point;
  /** How far from that point they may be, in world units. Default: any distance. */
  within?: number;
}

const SAFE_POINT_TRIES = 200;
const FLOOR_TRIES = 32;

/** Finds places for agents, on the true map. */
export class Scout {
  private readonly terrain: Terrain;
  private readonly cast: Cast;
  private readonly settings: GymSettings;
  private readonly random: () => number;

  constructor(terrain: Terrain, cast: Cast, settings: GymSettings, seed: number) {
    this.terrain = terrain;
    this.cast = cast;
    this.settings = settings;
    this.random = seededRandom(seed);
  }

  legalPoint(near: Point): Point | null {
    return this.terrain.survey.nearestLegalPoint(near, { radius: this.settings.radius });
  }

  /** A random point that can be reached from another and is outside every threat, if a fair search finds one. */
  safePoint(from: Point, within: number | undefined): Point | null {
    const { radius, threatMargin } = this.settings;
    for (let tries = 0; tries < SAFE_POINT_TRIES; tries++) {
      const point =
        this.floorPoint(from, within) ??
        this.terrain.survey.randomReachablePoint(from, this.random, { radius, within });
      if (point === null || this.cast.isSafe(point, radius + threatMargin)) return point;
    }
    return null;
  }

  /** Up to `count` safe points that connect to an anchor, or to the mainland. */
  spawnPoints(count: number, anchor: Point | undefined, within: number | undefined): Point[] {
    const points: Point[] = [];
    const from =
      count > 0 && (anchor ? this.legalPoint(anchor) : findMainland(this.terrain, this.settings.radius, this.random));
    while (from && points.length < count) {
      const point = this.safePoint(from, within);
      if (!point) break;
      points.push(point);
    }
    return points;
  }

  /** A random point of the level's floor, for whoever stands on that floor. */
  private floorPoint(from: Point, within = Infinity): Point | null {
    const { floor, survey } = this.terrain;
    const { radius } = this.settings;
    for (let tries = 0; floor?.has(from) && tries < FLOOR_TRIES; tries++) {
      const wanted = floor.randomPoint(this.random);
      const point = wanted && this.legalPoint(wanted);
      if (!point || !floor.has(point) || !isWithin(point, from, within)) continue;
      if (survey.isReachable(from, point, { radius })) return point;
    }
    return null;
  }
}

function isWithin(a: Point, b: Point, distance: number): boolean {
  const [dx, dy] = [a.x - b.x, a.y - b.y];
  return dx * dx + dy * dy <= distance * distance;
}
