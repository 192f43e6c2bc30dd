import { Sweep } from '@navgym/grid';
import { LEAVING_WALL } from '../agents/modes.js';
import { ALL_MOVES } from '../map/layout.js';
import type { NodeGrid } from '../map/node-grid.js';
import { TerrainTrace } from '../map/terrain-trace.js';
import { nearestShare, norm } from '../storage/geometry.js';
import { Nearby } from '../storage/nearby.js';
import { SHELL_SLACK } from '../threats/keep-outs.js';
import { Subject } from '../threats/subject.js';
import { SteeringPhase } from './context.js';

/** In cells. A step is part of a segment that was found clear, and rounding must not make the part fail. */
const ROUNDING = 1e-10;

/** Alone decides whether a step happens. Whatever proposes steps may ask it beforehand. */
export class Gate extends SteeringPhase {
  /** Set `bx` and `by` to the end of the step before calling `admits`. */
  readonly step = new Sweep();
  private readonly nearby = new Nearby();
  private readonly subject = new Subject(false);
  private readonly trace = new TerrainTrace();

  admits(id: number): boolean {
    const { agents, step } = this;
    step.ax = agents.x[id];
    step.ay = agents.y[id];
    step.radius = agents.radius[id] - ROUNDING;
    const { grid } = agents.views[id];
    const isInWall = this.modes.mode[id] === LEAVING_WALL;
    if (!(this.isInTheOpen(grid) || step.clears(grid.walls) || (isInWall && this.context.freshWalls.allows(id, step))))
      return false;
    if (grid.hasTerrain && !isInWall && !this.trace.follow(grid, step)) return false;
    if (this.modes.isDriven[id]) return true;
    const reach =
      Math.abs(step.bx - step.ax) + Math.abs(step.by - step.ay) + agents.radius[id] + this.context.threats.margin;
    return this.steps.threatGap[id] > reach + SHELL_SLACK || this.respectsThreats(id);
  }

  /** Judges every proposed step that is plainly safe, in one quick loop. `admits` would say the same of each. */
  waveThrough(): void {
    const { count, serial, x, y, radius, views } = this.agents;
    const { nextX, nextY, threatGap, isWavedThrough } = this.steps;
    const { layout } = this.context.map;
    // Not `layout.contains` and `layout.node`, which would read these again for every agent.
    const { width, height, shift } = layout;
    const { margin } = this.context.threats;
    let view = this.context.viewsInUse[0];
    if (view === undefined) return;
    let { moves, centre, hasTerrain } = view.grid;
    for (let id = 0; id < count; id++) {
      if (serial[id] === 0) continue;
      if (views[id] !== view) {
        view = views[id];
        ({ moves, centre, hasTerrain } = view.grid);
      }
      const across = Math.abs(nextX[id] - x[id]);
      const down = Math.abs(nextY[id] - y[id]);
      const col = (x[id] + 0.5 - centre) | 0;
      const row = (y[id] + 0.5 - centre) | 0;
      const isShort = +(across + down > 0) & +(across <= 0.5) & +(down <= 0.5);
      const isFarFromThreats = +(threatGap[id] > across + down + radius[id] + margin + SHELL_SLACK);
      // The nine nodes about one in the open are passable, but a ledge may lie between two of the others.
      const isLevelGround =
        col >= 0 &&
        row >= 0 &&
        col < width &&
        row < height &&
        !(hasTerrain && view.costs.hasLedge(layout.blockAt(col, row)));
      // No branch waits for `moves`, so that a large crowd's reads of the map overlap.
      isWavedThrough[id] = isLevelGround
        ? isShort & isFarFromThreats & +(moves[(row << shift) | col] === ALL_MOVES)
        : 0;
    }
  }

  /** A node that can be left in every direction has a free cell all round its footprint, which holds any short step. */
  private isInTheOpen({ layout, moves, centre }: NodeGrid): boolean {
    const { ax, ay, bx, by } = this.step;
    if (!(Math.abs(bx - ax) <= 0.5 && Math.abs(by - ay) <= 0.5)) return false;
    const col = (ax + 0.5 - centre) | 0;
    const row = (ay + 0.5 - centre) | 0;
    return layout.contains(col, row) && moves[layout.node(col, row)] === ALL_MOVES;
  }

  /**
   * A step that starts outside every shell touches none. One that starts inside may not add to the total depth over all
   * of them, at its end or on the way: one shell can be left but not crossed, and two cannot each veto the only way out
   * of the other. The true discs are held to the same rule, and a new one is never entered.
   */
  private respectsThreats(id: number): boolean {
    const { step, nearby, agents } = this;
    const { threats } = this.context;
    const { x, y, radius } = threats.table;
    const padding = agents.radius[id] + threats.margin / 2 + SHELL_SLACK;
    nearby.left = Math.min(step.ax, step.bx) - padding;
    nearby.top = Math.min(step.ay, step.by) - padding;
    nearby.right = Math.max(step.ax, step.bx) + padding;
    nearby.bottom = Math.max(step.ay, step.by) + padding;
    agents.describe(id, this.subject);
    threats.find(nearby, this.subject);
    const dx = step.bx - step.ax;
    const dy = step.by - step.ay;
    const lengthSq = dx * dx + dy * dy;
    let shellGain = 0;
    let discGain = 0;
    for (let i = 0; i < nearby.count; i++) {
      const threat = nearby.ids[i];
      const toX = x[threat] - step.ax;
      const toY = y[threat] - step.ay;
      const along = toX * dx + toY * dy;
      const share = along > 0 ? nearestShare(along, lengthSq) : 1;
      const before = norm(toX, toY);
      // The nearest approach for a threat that the step heads towards, else the distance at its end.
      const after = norm(toX - share * dx, toY - share * dy);
      const disc = radius[threat];
      if (before >= disc && after < before && after < disc + SHELL_SLACK / 2) return false;
      shellGain += Math.max(0, disc + padding - after) - Math.max(0, disc + padding - before);
      discGain += Math.max(0, disc - after) - Math.max(0, disc - before);
    }
    return shellGain <= 0 && discGain <= 0;
  }
}
