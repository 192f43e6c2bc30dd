import { COST_RESOLUTION } from '../fixed-point.js';
import type { Medium } from '../maps/cell.js';
import { nodeOf, type StateSpace } from '../movement/state-space.js';
import type { Terminal } from '../search/endpoints.js';
import { Heuristic, inRuns } from '../search/heuristic.js';
import { distance, type Point } from '../space/point.js';

/** A state in which a route may end. */
export interface Target extends Terminal {
  /** Which of the ends it serves. */
  readonly endIndex: number;
}

/** Every state, in one of `media`, whose anchor is within `range` of one of `points`. There is a point for each end. */
export interface Vicinity {
  readonly points: readonly Point[];
  readonly range: number;
  readonly media: readonly Medium[];
}

/** Where a search may stop: some states, and perhaps all that are near some points. */
export class Targets {
  readonly listed = new Map<number, Target>();
  readonly heuristic: Heuristic;

  constructor(
    private readonly space: StateSpace,
    listed: readonly Target[],
    readonly vicinity?: Vicinity,
  ) {
    for (const target of listed) if (!this.listed.has(nodeOf(target))) this.listed.set(nodeOf(target), target);
    const anchors = listed.map(({ layer, index }) => layer.anchorAt(index));
    const range = vicinity ? vicinity.range + COST_RESOLUTION : 0;
    this.heuristic = new Heuristic(space, inRuns([...anchors, ...(vicinity?.points ?? [])]), range);
  }

  /** A lower bound on the ticks from a node to any target. */
  estimate(node: number): number {
    const layer = this.space.layerAt(node);
    return this.heuristic.estimate(layer, node - layer.base);
  }

  at(node: number): Target | undefined {
    const { vicinity } = this;
    if (!vicinity || this.estimate(node) > 0) return this.listed.get(node);
    const state = this.space.stateOf(node);
    const anchor = state.layer.anchorAt(state.index);
    const endIndex = vicinity.points.findIndex((point) => distance(anchor, point) <= vicinity.range + COST_RESOLUTION);
    return endIndex >= 0 && vicinity.media.includes(state.layer.medium)
      ? { ...state, endIndex }
      : this.listed.get(node);
  }
}
