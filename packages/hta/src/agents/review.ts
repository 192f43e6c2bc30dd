import type { Sweep } from '@navgym/grid';
import { BLOCK_SHIFT } from '../map/layout.js';
import { nodeOf } from '../planning/lists.js';
import { type AgentTable, BLOCKED, CORRIDOR_ROOM, ENDS_AT_TARGET, ON_GOAL, PATH_ROOM } from './agent-table.js';
import type { AgentContext } from './context.js';
import { REFINE, ROUTE } from './plan-queue.js';

export const REVIEW_SECONDS = 0.5;
/** How much longer than a re-probe an agent that is on its way waits before it looks for a new shortcut. */
const SHORTCUT_DELAY_SECONDS = 1.5;
/** Past this many, sweeping the body along the line is quicker. */
const MOST_BLOCKS_SCANNED = 64;

/** Twice a second, checks an agent's plan against what has changed, and asks for a new one only if it must. */
export class Review {
  private readonly agents: AgentTable;

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
  }

  run(id: number): void {
    const { agents } = this;
    const { map, clock, queue } = this.context;
    agents.reviewAt[id] = clock.now + REVIEW_SECONDS;
    if (agents.request[id] === ROUTE || agents.escapeUntil[id] > clock.now) return;
    if (this.mayDoBetter(id)) {
      // A field knows nothing of threats, and would lead its follower back to the guard that it has turned from.
      if (agents.field[id] !== 0 && agents.outcome[id] !== ON_GOAL && !agents.isThreatBound[id])
        agents.isOnField[id] = 1;
      agents.isProbing[id] = 1;
      queue.request(id, ROUTE);
    } else if (this.sensesThreatAhead(id)) queue.request(id, ROUTE);
    else if (agents.hasPath(id) && agents.checkedVersion[id] !== map.versions.any) {
      if (!this.corridorHolds(id)) queue.request(id, ROUTE);
      else if (map.versions.costs > agents.checkedVersion[id] || !this.pathHolds(id)) queue.request(id, REFINE);
      agents.checkedVersion[id] = map.versions.any;
    }
  }

  private mayDoBetter(id: number): boolean {
    const { agents } = this;
    const { map, clock, threats } = this.context;
    if (clock.now < agents.reprobeAt[id] || (clock.now < agents.committedUntil[id] && agents.hasPath(id))) return false;
    const mayBeShorter = map.versions.shortcuts > agents.routeVersion[id];
    if (agents.outcome[id] !== ON_GOAL) {
      if (agents.status[id] === BLOCKED && agents.goalDrift[id] > 0) return true;
      return (
        mayBeShorter || (agents.isThreatBound[id] === 1 && threats.table.version !== agents.routeThreatVersion[id])
      );
    }
    if (!mayBeShorter || !agents.hasPath(id) || clock.now < agents.reprobeAt[id] + SHORTCUT_DELAY_SECONDS) return false;
    return agents.isRoundabout[id] === 1 || map.links.length > 0;
  }

  /** A straight walk to the goal has no corridor to scout, so standing threats that it comes to sense are noticed here. */
  private sensesThreatAhead(id: number): boolean {
    const { agents } = this;
    const { threats } = this.context;
    const isStraight =
      agents.corridorLength[id] === 0 && agents.pathEnd[id] === ENDS_AT_TARGET && !agents.isOnField[id];
    if (threats.table.count === 0 || !isStraight || !agents.hasPath(id)) return false;
    const { sight, body, keepOuts } = this.context.focus(id);
    const { line } = sight.from(body);
    line.bx = agents.targetX[id];
    line.by = agents.targetY[id];
    keepOuts.gatherAlong(line);
    keepOuts.keepWithin(threats.senseRadius, 0);
    return keepOuts.obstructs(line);
  }

  private corridorHolds(id: number): boolean {
    const { agents } = this;
    const { layout, blockVersions, versions } = this.context.map;
    const { graph } = this.context.views[id];
    const since = agents.routeVersion[id];
    const first = id * CORRIDOR_ROOM + agents.behind[id] + 1;
    const end = id * CORRIDOR_ROOM + agents.corridorLength[id];
    const { corridors } = agents;
    let wasEdited = first < end && blockVersions[layout.blockOf(nodeOf(corridors[first - 1]))] > since;
    for (let at = first; at < end; at++) {
      const to = corridors[at];
      const isEdited = blockVersions[layout.blockOf(nodeOf(to))] > since;
      if (wasEdited || isEdited) {
        if (to < 0 || versions.costs > since || !graph.adjoins(nodeOf(corridors[at - 1]), to)) return false;
      }
      wasEdited = isEdited;
    }
    return true;
  }

  private pathHolds(id: number): boolean {
    const { paths, pathAt, pathLength } = this.agents;
    const { sight, body } = this.context.focus(id);
    const { line } = sight.to(body);
    for (let at = 2 * (id * PATH_ROOM + pathAt[id]); at < 2 * (id * PATH_ROOM + pathLength[id]); at += 2) {
      line.ax = line.bx;
      line.ay = line.by;
      line.bx = paths[at];
      line.by = paths[at + 1];
      if (this.mayBeEdited(id, line) && !sight.isClear()) return false;
    }
    return true;
  }

  /** False only if nothing in a line's bounding box has been edited since the agent's last check. */
  private mayBeEdited(id: number, { ax, ay, bx, by }: Sweep): boolean {
    const { layout, blockVersions } = this.context.map;
    const since = this.agents.checkedVersion[id];
    const left = layout.nearestCol(Math.min(ax, bx)) >> BLOCK_SHIFT;
    const right = layout.nearestCol(Math.max(ax, bx)) >> BLOCK_SHIFT;
    const top = layout.nearestRow(Math.min(ay, by)) >> BLOCK_SHIFT;
    const bottom = layout.nearestRow(Math.max(ay, by)) >> BLOCK_SHIFT;
    if ((right - left + 1) * (bottom - top + 1) > MOST_BLOCKS_SCANNED) return true;
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) if (blockVersions[row * layout.blockCols + col] > since) return true;
    }
    return false;
  }
}
