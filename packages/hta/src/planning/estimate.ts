import { LANDMARK_COUNT, type Landmarks } from '../coarse/landmarks.js';
import type { BodyView } from '../map/body-view.js';
import { type Layout, norm, octile } from '../map/layout.js';
import type { Jump } from '../map/links.js';

/** In cells. Shorter trips do without landmarks, so a world that only has those never measures them. */
const LANDMARKS_FROM = 32;
/** How much a region off the straight line to the goal is put back, which picks the straightest of equal routes. */
const STRAIGHTNESS = 0.05;

/** Estimates the cost from a node to one goal. */
export class Estimate {
  /** The result of the last `measure`. */
  value = 0;
  private layout!: Layout;
  private goalCol = 0;
  private goalRow = 0;
  private leastCost = 1;
  private landmarks: Landmarks | null = null;
  private readonly atGoal = new Float32Array(LANDMARK_COUNT);
  private jumps: readonly Jump[] = [];
  /** No trip that takes a link costs less than this from the first link on. */
  private afterLink = Infinity;

  /** Aims at the cell (`col`, `row`), which need not be open. The estimate never exceeds the true cost. */
  aim(view: BodyView, col: number, row: number): void {
    const { layout, leastCost } = view.grid;
    this.layout = layout;
    this.goalCol = col;
    this.goalRow = row;
    this.leastCost = leastCost;
    this.landmarks = null;
    this.jumps = view.jumps;
    this.afterLink = Infinity;
    for (const { exit, cost } of view.jumps) {
      this.afterLink = Math.min(
        this.afterLink,
        cost + leastCost * octile(layout.col(exit) - col, layout.row(exit) - row),
      );
    }
  }

  /** Sharpens the estimate with landmarks. It then guides well, but is no longer a strict lower bound. */
  useLandmarks(view: BodyView, start: number): void {
    const { layout, goalCol, goalRow } = this;
    if (view.jumps.length > 0 || octile(layout.col(start) - goalCol, layout.row(start) - goalRow) < LANDMARKS_FROM)
      return;
    this.landmarks = view.map.landmarks.table(view.grid.size);
    if (this.landmarks === null) return;
    const first = this.landmarks.graph.regionOf(layout.node(goalCol, goalRow)) * LANDMARK_COUNT;
    for (let i = 0; i < LANDMARK_COUNT; i++) this.atGoal[i] = this.landmarks.distances[first + i];
  }

  measure(node: number): void {
    const { layout, landmarks, atGoal } = this;
    const cols = layout.col(node) - this.goalCol;
    const rows = layout.row(node) - this.goalRow;
    let cells = octile(cols, rows);
    if (landmarks !== null) {
      const { distances } = landmarks;
      const first = landmarks.graph.regionOf(node) * LANDMARK_COUNT;
      for (let i = 0; i < LANDMARK_COUNT; i++) {
        const bound = Math.abs(distances[first + i] - atGoal[i]);
        if (bound > cells) cells = bound;
      }
      cells += STRAIGHTNESS * norm(cols, rows);
    }
    this.value = cells * this.leastCost;
    if (this.afterLink < this.value) this.considerLinks(node);
  }

  private considerLinks(node: number): void {
    const { layout } = this;
    for (const { entry } of this.jumps) {
      const cells = octile(layout.col(entry) - layout.col(node), layout.row(entry) - layout.row(node));
      this.value = Math.min(this.value, cells * this.leastCost + this.afterLink);
    }
  }
}
