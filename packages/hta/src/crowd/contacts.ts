import type { Gate } from '../steering/gate.js';
import type { DiscGrid } from '../storage/disc-grid.js';
import { NEGLIGIBLE, norm, SOME_DOUBLE, scratchPoint } from '../storage/geometry.js';
import { Nearby } from '../storage/nearby.js';
import type { Closeness } from './closeness.js';
import { type CrowdContext, CrowdPhase } from './context.js';
import type { Wishes } from './wishes.js';

/** In cells: the gap that bodies keep, so that rounding never makes them overlap. */
export const SKIN = 1e-6;
/** In cells: how much of that a step may use up in passing, or one between two others could never leave. */
const GRAZE = 1e-8;
/** The longest file of agents that step in order, the foremost first. */
const LONGEST_FILE = 64;
/** A slide that keeps less than this share of a step is not taken. */
const LEAST_SLIDE = 0.05;

const UNMOVED = 0;
const STEPPING = 1;
const MOVED = 2;

/**
 * Keeps bodies apart, whatever their courses. Steps are taken one at a time, each against where the others are by then,
 * and one that would touch a body slides along it or stops short.
 */
export class Contacts extends CrowdPhase {
  private states = new Uint8Array(0);
  private readonly found = Array.from({ length: LONGEST_FILE + 1 }, () => new Nearby());
  /** In cells. */
  private longestStep = SOME_DOUBLE;
  /** The step being tried, and the share of it that other bodies leave room for. */
  private readonly step = scratchPoint();
  private room = SOME_DOUBLE;

  constructor(
    context: CrowdContext,
    private readonly gate: Gate,
    private readonly bodies: DiscGrid,
    private readonly closeness: Closeness,
    private readonly wishes: Wishes,
  ) {
    super(context);
  }

  run(): void {
    const { count, serial, x, y } = this.agents;
    const { nextX, nextY } = this.steps;
    if (this.states.length < count) this.states = new Uint8Array(serial.length);
    const { states } = this;
    const { isClose } = this.closeness;
    let longestSq = 0;
    for (let id = 0; id < count; id++) {
      const lengthSq =
        isClose[id] === 0 ? 0 : (nextX[id] - x[id]) * (nextX[id] - x[id]) + (nextY[id] - y[id]) * (nextY[id] - y[id]);
      states[id] = lengthSq > 0 ? UNMOVED : MOVED;
      if (lengthSq > longestSq) longestSq = lengthSq;
    }
    this.longestStep = Math.sqrt(longestSq);
    for (let id = 0; id < count; id++) if (states[id] === UNMOVED) this.take(id, 0);
  }

  private take(id: number, depth: number): void {
    const { agents, steps, states, step, gate } = this;
    const found = this.found[depth];
    states[id] = STEPPING;
    if (this.gather(id, found)) {
      // One in the way may be about to leave, so it steps first.
      let blocker = -1;
      for (;;) {
        step.x = steps.nextX[id] - agents.x[id];
        step.y = steps.nextY[id] - agents.y[id];
        blocker = this.measureRoom(id, found);
        if (blocker < 0 || states[blocker] !== UNMOVED || depth === LONGEST_FILE) break;
        this.take(blocker, depth + 1);
      }
      if (blocker >= 0) this.shorten(id, blocker, found);
      else {
        // Others will count on its leaving.
        gate.step.bx = steps.nextX[id];
        gate.step.by = steps.nextY[id];
        if (!gate.admits(id)) this.stop(id);
      }
    }
    states[id] = MOVED;
  }

  /** Lists the bodies that it avoids and could touch. Returns whether there are any. */
  private gather(id: number, found: Nearby): boolean {
    const { x, y, radius } = this.agents;
    const reach = radius[id] + 2 * this.longestStep + SKIN;
    found.left = x[id] - reach;
    found.top = y[id] - reach;
    found.right = x[id] + reach;
    found.bottom = y[id] + reach;
    this.bodies.find(found);
    const { ids, count } = found;
    found.count = 0;
    for (let i = 0; i < count; i++) if (ids[i] !== id && this.context.avoids(id, ids[i])) ids[found.count++] = ids[i];
    return found.count > 0;
  }

  private shorten(id: number, blocker: number, found: Nearby): void {
    const { agents, steps, step } = this;
    const shortX = step.x * this.room;
    const shortY = step.y * this.room;
    const hasMoved = this.states[blocker] === MOVED;
    const toX = (hasMoved ? steps.nextX[blocker] : agents.x[blocker]) - agents.x[id];
    const toY = (hasMoved ? steps.nextY[blocker] : agents.y[blocker]) - agents.y[id];
    const length = norm(step.x, step.y);
    const distance = norm(toX, toY);
    const gap = Math.max(0, distance - agents.radius[id] - agents.radius[blocker] - 2 * SKIN);
    const excess = ((step.x * toX + step.y * toY) / distance - gap + SKIN) / distance;
    step.x -= toX * excess;
    step.y -= toY * excess;
    this.measureRoom(id, found);
    const share = Math.min(this.room, length / (norm(step.x, step.y) + NEGLIGIBLE));
    step.x *= share;
    step.y *= share;
    const slide = norm(step.x, step.y);
    if (slide > Math.max(LEAST_SLIDE * length, norm(shortX, shortY)) && this.tryStep(id)) return;
    step.x = shortX;
    step.y = shortY;
    if (this.tryStep(id)) return;
    this.stop(id);
    this.wishes.refuse(id, blocker);
  }

  private tryStep(id: number): boolean {
    const { agents, steps, step, gate } = this;
    gate.step.bx = agents.x[id] + step.x;
    gate.step.by = agents.y[id] + step.y;
    if (norm(step.x, step.y) < SKIN || !gate.admits(id)) return false;
    steps.nextX[id] = gate.step.bx;
    steps.nextY[id] = gate.step.by;
    steps.divert(id);
    return true;
  }

  private stop(id: number): void {
    this.steps.standStill(id);
    this.paths.hasStrayed[id] = 1;
  }

  /** Sets `room` for `step`, and returns the body that limits it, or -1. */
  private measureRoom(id: number, found: Nearby): number {
    const { x, y, radius } = this.agents;
    const { nextX, nextY } = this.steps;
    const { x: stepX, y: stepY } = this.step;
    const lengthSq = stepX * stepX + stepY * stepY;
    let blocker = -1;
    let room = 1;
    for (let i = 0; i < found.count; i++) {
      const other = found.ids[i];
      const hasMoved = this.states[other] === MOVED;
      const toX = (hasMoved ? nextX[other] : x[other]) - x[id];
      const toY = (hasMoved ? nextY[other] : y[other]) - y[id];
      const along = toX * stepX + toY * stepY;
      if (along <= 0) continue;
      // Two that overlap may stay as near as they were.
      const touch = radius[id] + radius[other];
      const apart = norm(x[other] - x[id], y[other] - y[id]);
      const width = apart <= touch ? apart : Math.max(touch, Math.min(touch + SKIN, apart - GRAZE));
      const discriminant = along * along - lengthSq * (toX * toX + toY * toY - width * width);
      if (discriminant <= 0) continue;
      const contact = Math.max(0, (along - Math.sqrt(discriminant)) / lengthSq);
      if (contact >= room) continue;
      room = contact;
      blocker = other;
    }
    this.room = room;
    return blocker;
  }
}
