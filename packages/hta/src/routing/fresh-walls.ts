import { type BitGrid, Sweep } from '@navgym/grid';
import type { AgentTable } from '../agents/agent-table.js';
import type { EditListener, WorldMap } from '../map/world-map.js';
import { ColumnSet } from '../storage/columns.js';
import { NodeList } from '../storage/node-list.js';

/**
 * Remembers the walls that have been put up over agents, for as long as anyone is in a wall. An agent leaves through those,
 * and through no wall that was there before.
 */
export class FreshWalls extends ColumnSet implements EditListener {
  /** For an agent in a wall: the map's version when it was last outside, or Infinity if it started in a wall that was there. */
  freeAt = this.column('freeAt', Float64Array, { initial: Infinity });
  /** By node: the map's version when it was blocked. */
  readonly versions = new Map<number, number>();
  private readonly stance = new Sweep();
  private readonly lifted = new NodeList();

  constructor(
    private readonly map: WorldMap,
    private readonly agents: AgentTable,
  ) {
    super();
    map.listeners.push(this);
  }

  onEdit(col: number, row: number): void {
    const { versions, layout, walls } = this.map;
    // Only an edit of the walls has been given the latest version as theirs.
    if (this.agents.count > 0 && versions.walls === versions.any && walls.bits.get(col, row))
      this.versions.set(layout.node(col, row), versions.any);
  }

  onWallEdit(): void {}

  onLinkEdit(): void {}

  /** For an agent that has been found in a wall. `version` is the map's at the last tick. */
  enter(id: number, version: number): void {
    this.freeAt[id] = version;
    if (!this.allows(id, this.stanceOf(id))) this.freeAt[id] = Infinity;
  }

  /** One that only impassable ground still holds may pass no wall that stands now. Returns whether that is news. */
  noteIfClear(id: number): boolean {
    const version = this.map.versions.any;
    if (this.freeAt[id] === version || !this.stanceOf(id).clears(this.agents.views[id].grid.walls)) return false;
    this.freeAt[id] = version;
    return true;
  }

  /** Whether an agent began in a wall that was there before, and so has no side of it to keep to. */
  isBadStart(id: number): boolean {
    return this.freeAt[id] === Infinity;
  }

  /** Whether a line of an agent that is in a wall meets only walls that are newer than its trouble. */
  allows(id: number, line: Sweep): boolean {
    const { lifted, versions } = this;
    const { layout } = this.map;
    const { walls } = this.agents.views[id].grid;
    if (this.isBadStart(id)) return true;
    const lastCol = layout.nearestCol(Math.max(line.ax, line.bx) + line.radius);
    const lastRow = layout.nearestRow(Math.max(line.ay, line.by) + line.radius);
    lifted.count = 0;
    for (let row = layout.nearestRow(Math.min(line.ay, line.by) - line.radius); row <= lastRow; row++) {
      for (let col = layout.nearestCol(Math.min(line.ax, line.bx) - line.radius); col <= lastCol; col++) {
        if (walls.get(col, row) && (versions.get(layout.node(col, row)) ?? 0) > this.freeAt[id])
          lifted.push(layout.node(col, row));
      }
    }
    this.setLifted(walls, false);
    const isClear = line.clears(walls);
    this.setLifted(walls, true);
    return isClear;
  }

  /** Forgets the walls that were there by a version. */
  forgetUpTo(version: number): void {
    if (this.versions.size > 0)
      for (const [node, since] of this.versions) if (since <= version) this.versions.delete(node);
  }

  private stanceOf(id: number): Sweep {
    const { stance, agents } = this;
    stance.ax = stance.bx = agents.x[id];
    stance.ay = stance.by = agents.y[id];
    stance.radius = agents.radius[id];
    return stance;
  }

  private setLifted(walls: BitGrid, blocked: boolean): void {
    const { layout } = this.map;
    const { nodes, count } = this.lifted;
    for (let i = 0; i < count; i++) walls.set(layout.col(nodes[i]), layout.row(nodes[i]), blocked);
  }
}
