import type { Point } from '@navgym/hta';
import { crossesWall, distance, lengthOf, type Query } from '../maps/grid-map.js';
import type { QuerySet } from '../maps/query-sets.js';
import { liveBytes, sum, timed } from '../measure.js';
import type { Contender, Finder } from './finder.js';

const SET_UP_QUERIES = 3;
const FEWEST_QUERIES = 4;
/** A contender gets no more queries, and no more rounds, on a map that has taken it this long. */
const PATIENCE_MS = 400;
const MOST_ROUNDS = 7;

/** One contender on one map. */
export class Trial {
  setUpMs = Infinity;
  bytes = 0;
  /** The least time of each query that it was given. */
  readonly queryMs: number[] = [];
  /** The length of each answer; NaN unless it joins the query's ends without crossing a wall. */
  readonly lengths: number[] = [];
  private finder: Finder | null = null;
  private spentMs = 0;

  constructor(
    readonly contender: Contender,
    readonly set: QuerySet,
  ) {}

  setUp(): void {
    const { map, queries } = this.set;
    const before = liveBytes();
    for (let round = 0; round < 3 && (round === 0 || this.setUpMs < PATIENCE_MS); round++) {
      this.free();
      const [finder, ms] = timed(() => this.contender.setUp(map, queries.slice(0, SET_UP_QUERIES)));
      this.finder = finder;
      this.setUpMs = Math.min(this.setUpMs, ms);
    }
    this.bytes = this.finder?.wasmBytes?.() ?? liveBytes() - before;
  }

  /** `answersAll` is for those that a target is judged on, and for the baseline. */
  playRound(answersAll: boolean): void {
    const finder = this.finder as Finder;
    const isFirst = this.queryMs.length === 0;
    if (!isFirst && this.spentMs > (answersAll ? 3 : 1) * PATIENCE_MS) return;
    for (const [index, query] of this.set.queries.entries()) {
      if (isFirst && !answersAll && index >= FEWEST_QUERIES && this.spentMs > PATIENCE_MS) return;
      const [, resetMs] = timed(() => finder.reset?.());
      const [points, ms] = timed(() => finder.findPath(query));
      this.spentMs += resetMs + ms;
      this.queryMs[index] = Math.min(this.queryMs[index] ?? Infinity, ms);
      if (isFirst) this.lengths.push(this.arrives(points, query) ? lengthOf(points) : Number.NaN);
    }
  }

  /** How many times as fast as another it is, on the queries that it was given. */
  speedOver(other: Trial): number {
    return sum(other.queryMs.slice(0, this.queryMs.length)) / sum(this.queryMs);
  }

  free(): void {
    this.finder?.free?.();
    this.finder = null;
  }

  private arrives(points: Point[], { from, to }: Query): boolean {
    if (points.length === 0 || crossesWall(this.set.map, points)) return false;
    return distance(points[0], from) < 0.75 && distance(points[points.length - 1], to) < 0.75;
  }
}

/** The contenders take turns, so that a busy machine slows them all alike. The first is the baseline. */
export function compete(contenders: readonly Contender[], set: QuerySet): Trial[] {
  const trials = contenders.map((contender) => new Trial(contender, set));
  const players = trials.filter(({ contender }) => !contender.sitsOut?.(set.map));
  for (const trial of players) trial.setUp();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const trial of players)
      trial.playRound(trial === trials[0] || /^(navgym|Detour|l1)/.test(trial.contender.name));
  }
  for (const trial of trials) trial.free();
  return trials;
}
