import type { Point } from '@navgym/hta';
import type { GridMap, Query } from '../maps/grid-map.js';

/** One library, set up for one map. */
export interface Finder {
  /** The timed call. It gives the path's points, or none. */
  findPath(query: Query): Point[];
  /** Untimed work that must come before each query. */
  reset?(): void;
  /** Memory that the JavaScript heap does not show. */
  wasmBytes?(): number;
  free?(): void;
}

export interface Contender {
  name: string;
  /** Set if its paths must be the shortest that go to this many neighbours. */
  shortestIn?: Neighbours;
  /** Whether setting up for a map would take too long. */
  sitsOut?(map: GridMap): boolean;
  setUp(map: GridMap, sample: readonly Query[]): Finder;
}

export type Neighbours = 4 | 8;
