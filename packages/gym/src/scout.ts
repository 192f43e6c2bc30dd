import type { Point } from '@navgym/grid';
import { seededRandom } from '@navgym/hta';
import type { Cast } from './cast.js';
import type { GymSettings } from './settings.js';
import type { Terrain } from './terrain.js';

/** Where to spawn agents, and what they do. */
export interface SpawnOptions {
  /** Whether they roam. Default true. */
  roam?: boolean;
  /** A point that they must be able to reach. Default: the scene's agent, or else the largest part of the map. */
  around?: Point;
  /** How far from that point they may be, in world units. Default: any distance. */
  within?: number;
}

const SAFE_POINT_TRIES = 200;
/** Open cells that vote on which part of the map is the largest. */
const MAINLAND_VOTERS = 24;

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
      const point = this.terrain.survey.randomReachablePoint(from, this.random, { radius, within });
      if (point === null || this.cast.isSafe(point, radius + threatMargin)) return point;
    }
    return null;
  }

  /** Up to `count` safe points that connect to an anchor, or to the mainland. */
  spawnPoints(count: number, anchor: Point | undefined, within: number | undefined): Point[] {
    const points: Point[] = [];
    const from = count > 0 && (anchor ? this.legalPoint(anchor) : this.mainland());
    while (from && points.length < count) {
      const point = this.safePoint(from, within);
      if (!point) break;
      points.push(point);
    }
    return points;
  }

  /** A legal point in what is very likely the largest connected part of the map. */
  private mainland(): Point | null {
    const { radius } = this.settings;
    const voters = this.spreadOpenCells().flatMap((point) => this.legalPoint(point) ?? []);
    const votes = voters.map(
      (from) => voters.filter((to) => this.terrain.survey.isReachable(from, to, { radius })).length,
    );
    return voters[votes.indexOf(Math.max(...votes))] ?? null;
  }

  private spreadOpenCells(): Point[] {
    const { blocked, width } = this.terrain.grid;
    const spacing = Math.ceil(blocked.reduce((open, value) => (value ? open : open + 1), 0) / MAINLAND_VOTERS);
    const points: Point[] = [];
    let skip = 0;
    for (let cell = 0, passed = 0; cell < blocked.length; cell++) {
      if (blocked[cell]) continue;
      // One at random from each run of open cells, because a fixed stride can keep hitting the same column.
      if (passed % spacing === 0) skip = Math.floor(this.random() * spacing);
      if (passed++ % spacing === skip)
        points.push(this.terrain.walls.cellCenter(cell % width, Math.floor(cell / width)));
    }
    return points;
  }
}
