import type { Gym } from '@navgym/gym';
import type { PathResult, Point } from '@navgym/hta';
import type { Settings } from '../settings.js';

/** Searching again after edits takes at most this share of the time. */
const SEARCH_TIME_SHARE = 0.15;
/** A search slower than this would make the picture stutter if it followed the actors about. */
const QUICK_SEARCH_MS = 8;
const FOLLOW_ACTORS_EVERY_MS = 250;

/** The plain mode's two ends and the path between them, kept up with edits. */
export class PlainRoute {
  start: Point | null = null;
  goal: Point | null = null;
  result: PathResult | null = null;
  /** Whether the map or the settings have changed since the search. */
  stale = false;
  searchMs = 0;
  private searchedAt = 0;
  private searchedStep = 0;

  constructor(private readonly gym: Gym) {}

  isDue({ avoidColliders }: Settings): boolean {
    const waited = performance.now() - this.searchedAt;
    if (this.stale) return waited > this.searchMs / SEARCH_TIME_SHARE;
    const actorsMoved = avoidColliders && this.gym.actors.count > 0 && this.gym.steps !== this.searchedStep;
    return actorsMoved && this.searchMs < QUICK_SEARCH_MS && waited > FOLLOW_ACTORS_EVERY_MS;
  }

  /** Gives null while an end is missing. */
  search({ clearance, avoidColliders }: Settings): PathResult | null {
    if (!this.start || !this.goal) return null;
    const began = performance.now();
    this.result = this.gym.findPlainPath(this.start, this.goal, { clearance, colliders: avoidColliders });
    this.searchedAt = performance.now();
    this.searchMs = this.searchedAt - began;
    this.searchedStep = this.gym.steps;
    this.stale = false;
    return this.result;
  }
}
