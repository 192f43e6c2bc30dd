import type { Point } from '@navgym/grid';
import { norm } from '../map/layout.js';
import { jumpBetween } from '../map/links.js';
import { nodeOf } from '../planning/lists.js';
import { pullString } from '../planning/string-pull.js';
import { NEAR_STANDING } from '../threats/threat-field.js';
import { type AgentTable, CORRIDOR_ROOM, ENDS_AT_ENTRY, ENDS_AT_LINK, ENDS_AT_TARGET } from './agent-table.js';
import type { AgentContext } from './context.js';

/** Corridor entries that the first local path covers, and that each later one adds. */
const FIRST_STRIDE = 4;
const STRIDE = 3;
/** Entries before the old aim that the agent may not have passed yet. */
const LAG = 2;

export type Refinement =
  /** The agent has a new local path. */
  | 'done'
  /** The corridor is used up, or does not fit the map or the agent's position any more. */
  | 'stale'
  /** Threats bar the way; they are left in `toolkit.keepOuts`. */
  | 'barred';

/** Turns the next few entries of an agent's corridor into a local path. */
export class Refiner {
  private readonly agents: AgentTable;
  private readonly end: Point = { x: 0.5, y: 0.5 };

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
  }

  /** The toolkit must be focused on the agent. With `advance` the path reaches further along than the last one did. */
  refine(id: number, start: number, advance: boolean): Refinement {
    const { agents, end } = this;
    const { view, window, keepOuts, sight, points, body } = this.context.toolkit;
    const { grid } = view;
    const { corridors } = agents;
    const base = id * CORRIDOR_ROOM;
    const last = agents.corridorLength[id] - 1;
    const behind = advance ? Math.max(agents.behind[id], agents.aim[id] - LAG) : agents.behind[id];
    let aim = agents.aim[id];
    for (let left = !advance ? 0 : aim === behind ? FIRST_STRIDE : STRIDE; left > 0 && this.goesOn(id, aim); left--)
      aim++;

    for (; ; aim++) {
      if (!window.frame(grid, start, corridors, base + behind, base + aim))
        return keepOuts.count > 0 ? 'barred' : 'stale';
      window.gather(grid, start, keepOuts);
      const node = nodeOf(corridors[base + aim]);
      if (!keepOuts.closes(grid, node)) break;
      if (!this.goesOn(id, aim)) return aim === last ? 'stale' : 'barred';
    }
    const isFinal = aim === last && agents.isCorridorWhole[id] === 1;
    const goal = nodeOf(corridors[base + aim]);
    if ((aim === last && (!isFinal || agents.goalDrift[id] > 0)) || view.graph.regionOf(goal) < 0) return 'stale';
    end.x = isFinal ? agents.targetX[id] : grid.x(goal);
    end.y = isFinal ? agents.targetY[id] : grid.y(goal);

    if (isFinal && !this.targetHolds(id, goal)) return 'stale';
    const beyond = aim < last ? corridors[base + aim + 1] : 0;
    if (beyond < 0 && jumpBetween(view.jumps, goal, nodeOf(beyond)) === null) return 'stale';

    points.count = 0;
    points.push(body);
    if (sight.from(body).to(end).isBest()) points.push(end);
    else if (window.run(view, start, goal, keepOuts)) {
      points.pushTurns(grid, window.path.nodes, 0, window.path.count - 1);
      if (isFinal) points.push(end);
      pullString(points, sight);
    } else return keepOuts.count > 0 ? 'barred' : 'stale';

    agents.aim[id] = aim;
    agents.behind[id] = behind;
    this.context.adoptPath(id, isFinal ? ENDS_AT_TARGET : this.goesOn(id, aim) ? ENDS_AT_ENTRY : ENDS_AT_LINK);
    return 'done';
  }

  /**
   * Looks along the corridor, beyond the local path but within the sensing radius, for standing threats that leave no way
   * through. Returns whether it has made guards of any.
   */
  findsGuards(id: number): boolean {
    const { agents } = this;
    const { threats, map, toolkit } = this.context;
    const { view, body, window, keepOuts, sight } = toolkit;
    const { grid } = view;
    const { corridors } = agents;
    const base = id * CORRIDOR_ROOM;
    if (threats.table.count === 0) return false;
    threats.markBlocks(map.largestBody);
    for (let from = Math.max(agents.aim[id], agents.scouted[id]); this.goesOn(id, from); agents.scouted[id] = from) {
      const start = nodeOf(corridors[base + from]);
      if (norm(grid.x(start) - body.x, grid.y(start) - body.y) > threats.senseRadius) break;
      const first = from++;
      while (this.goesOn(id, from) && threats.flagsOf(grid.layout.blockOf(corridors[base + from])) & NEAR_STANDING)
        from++;
      // The goal's own surroundings are the router's business.
      if (from === first + 1 || !this.goesOn(id, from)) continue;
      const fits = window.frame(grid, start, corridors, base + first, base + from);
      window.gather(grid, start, keepOuts);
      keepOuts.keepWithin(threats.senseRadius, 0);
      if (
        keepOuts.count === 0 ||
        sight
          .fromNode(start)
          .toNode(corridors[base + from])
          .isClear()
      )
        continue;
      if (!(fits && window.run(view, start, corridors[base + from], keepOuts)) && keepOuts.appointAllGuards())
        return true;
    }
    return false;
  }

  /** Whether the target is still a place to stop, after what has changed since it was chosen. */
  private targetHolds(id: number, lastNode: number): boolean {
    const { sight, keepOuts } = this.context.toolkit;
    const threatsChanged = this.context.threats.table.version !== this.agents.routeThreatVersion[id];
    return !(threatsChanged && keepOuts.contains(this.end)) && sight.fromNode(lastNode).to(this.end).isWalkable();
  }

  /** Whether the corridor can be walked on from an entry. */
  private goesOn(id: number, entry: number): boolean {
    return entry + 1 < this.agents.corridorLength[id] && this.agents.corridors[id * CORRIDOR_ROOM + entry + 1] >= 0;
  }
}
