import { type Point, Sweep } from '@navgym/grid';
import { norm } from '../map/layout.js';
import type { NodeGrid } from '../map/node-grid.js';
import type { KeepOuts } from '../threats/keep-outs.js';
import type { PointList } from './lists.js';
import { TerrainTrace } from './terrain-trace.js';

/** Counts planning work in units of about one node expansion. Budgets are set in these, never in time. */
export interface WorkMeter {
  work: number;
}

/** Tests whether a body may walk a straight line: past walls, terrain and the keep-outs gathered so far. */
export class Sightline {
  readonly line = new Sweep();
  /** Describes the last clear line, when the grid has terrain. */
  readonly trace = new TerrainTrace();
  grid!: NodeGrid;

  constructor(
    readonly keepOuts: KeepOuts,
    private readonly meter: WorkMeter,
  ) {}

  from(point: Point): this {
    this.line.ax = point.x;
    this.line.ay = point.y;
    return this;
  }

  to(point: Point): this {
    this.line.bx = point.x;
    this.line.by = point.y;
    return this;
  }

  fromNode(node: number): this {
    this.line.ax = this.grid.x(node);
    this.line.ay = this.grid.y(node);
    return this;
  }

  toNode(node: number): this {
    this.line.bx = this.grid.x(node);
    this.line.by = this.grid.y(node);
    return this;
  }

  between(points: PointList, first: number, second: number): this {
    this.line.ax = points.xs[first];
    this.line.ay = points.ys[first];
    this.line.bx = points.xs[second];
    this.line.by = points.ys[second];
    return this;
  }

  isClear(): boolean {
    return this.isWalkable() && !(this.keepOuts.count > 0 && this.keepOuts.obstructs(this.line));
  }

  /** Whether the line is clear, threats aside. */
  isWalkable(): boolean {
    const { line, grid } = this;
    this.meter.work += 2;
    return line.clears(grid.walls) && (!grid.hasTerrain || this.trace.follow(grid, line));
  }

  /** Whether the line is clear and no other way could cost less. */
  isBest(): boolean {
    const { line, grid } = this;
    if (!this.isClear()) return false;
    return !grid.isWeighted || this.trace.cost <= norm(line.bx - line.ax, line.by - line.ay) * grid.leastCost + 1e-9;
  }

  /** Whether the body can stand at a point, threats aside. */
  fits(point: Point): boolean {
    return this.from(point).to(point).isWalkable();
  }
}
