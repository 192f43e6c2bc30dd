import { LANDMARK_COUNT, type Landmarks } from '../coarse/landmarks.js';
import type { Hop } from '../map/hops.js';
import { BLOCK_SIZE, type Layout, octile } from '../map/layout.js';
import { norm } from '../storage/geometry.js';
import type { BodyView } from '../views/body-view.js';

/** In cells. Shorter trips do without landmarks, so a world that only has those never measures them. */
const LANDMARKS_FROM = 32;
const LANDMARKS_USED = 4;
/** A trip that no landmark shows to be this many times the straight distance counts as over open ground. */
const OPEN_GROUND = 1.02;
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
  private straightness = 0;
  /** The landmarks that say most about this trip, and the goal's distance from each. */
  private readonly chosen = new Uint8Array(LANDMARKS_USED);
  private readonly atGoal = new Float32Array(LANDMARKS_USED);
  private readonly bounds = new Float32Array(LANDMARK_COUNT);
  private hops: readonly Hop[] = [];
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
    this.straightness = 0;
    this.hops = view.hops.all;
    this.afterLink = Infinity;
    for (const { exit, cost } of this.hops) {
      this.afterLink = Math.min(
        this.afterLink,
        cost + leastCost * octile(layout.col(exit) - col, layout.row(exit) - row),
      );
    }
  }

  /** Makes the estimate guide a search from `start` better, at the price of no longer being a strict lower bound. */
  sharpen(view: BodyView, start: number): void {
    const { layout, goalCol, goalRow, atGoal, bounds, chosen } = this;
    const straight = octile(layout.col(start) - goalCol, layout.row(start) - goalRow);
    this.straightness = STRAIGHTNESS;
    const landmarks = view.hops.length > 0 || straight < LANDMARKS_FROM ? null : view.landmarks.table(view.graph);
    if (landmarks === null) return;
    const { distances } = landmarks;
    const goalFirst = landmarks.rowOf(layout.node(goalCol, goalRow));
    const startFirst = landmarks.rowOf(start);
    for (let i = 0; i < LANDMARK_COUNT; i++) bounds[i] = Math.abs(distances[startFirst + i] - distances[goalFirst + i]);
    for (let slot = 0; slot < LANDMARKS_USED; slot++) {
      let best = 0;
      for (let i = 1; i < LANDMARK_COUNT; i++) if (bounds[i] > bounds[best]) best = i;
      // On open ground they know nothing that the straight line does not.
      if (slot === 0 && bounds[best] < OPEN_GROUND * straight + BLOCK_SIZE) return;
      chosen[slot] = best;
      atGoal[slot] = distances[goalFirst + best];
      bounds[best] = -1;
    }
    this.landmarks = landmarks;
  }

  measure(node: number): void {
    const { layout, landmarks, atGoal, chosen } = this;
    const cols = layout.col(node) - this.goalCol;
    const rows = layout.row(node) - this.goalRow;
    let cells = octile(cols, rows);
    if (landmarks !== null) {
      const { distances } = landmarks;
      const first = landmarks.rowOf(node);
      for (let slot = 0; slot < LANDMARKS_USED; slot++) {
        const bound = Math.abs(distances[first + chosen[slot]] - atGoal[slot]);
        if (bound > cells) cells = bound;
      }
    }
    this.value = (cells + this.straightness * norm(cols, rows)) * this.leastCost;
    if (this.afterLink < this.value) this.considerLinks(node);
  }

  private considerLinks(node: number): void {
    const { layout } = this;
    for (const { entry } of this.hops) {
      const cells = octile(layout.col(entry) - layout.col(node), layout.row(entry) - layout.row(node));
      this.value = Math.min(this.value, cells * this.leastCost + this.afterLink);
    }
  }
}
