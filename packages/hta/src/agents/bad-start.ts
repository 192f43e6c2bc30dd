import type { Point } from '@navgym/grid';
import { norm } from '../map/layout.js';
import { approach } from '../planning/anchor.js';
import type { NodeFilter } from '../planning/nearest-node.js';
import { type AgentTable, ARRIVED, BLOCKED, ENDS_SHORT, IDLE, MOVING } from './agent-table.js';
import type { AgentContext } from './context.js';
import { REFINE, ROUTE } from './plan-queue.js';

/** In cells: threats this near an agent in a wall are kept clear of on its way out. */
const THREAT_REACH = 16;

/** Notices agents that overlap a wall, and leads them out by the shortest way. */
export class BadStarts implements NodeFilter {
  private readonly agents: AgentTable;
  private readonly exit: Point = { x: 0.5, y: 0.5 };

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
  }

  /** For an agent that is in a wall, has been placed by the host, or stands near an edit. */
  check(id: number, mapChanged: boolean): void {
    const { agents, context } = this;
    const { sight, body } = context.focus(id);
    const wasInWall = agents.isInWall[id] === 1;
    const wasPlaced = agents.isUnchecked[id] === 1;
    agents.isInWall[id] = +!sight.fits(body);
    agents.isUnchecked[id] = 0;
    if (agents.isInWall[id]) {
      if (!wasInWall) context.emit('badStart', id);
      if (!wasInWall || wasPlaced || mapChanged || agents.hasStrayed[id]) this.planExit(id);
    } else if (wasInWall) {
      agents.dropPath(id);
      if (agents.status[id] === IDLE) agents.settleHere(id);
      else context.queue.request(id, agents.status[id] === ARRIVED ? ROUTE : REFINE);
    }
  }

  accepts(node: number): boolean {
    const { sight, keepOuts, body } = this.context.toolkit;
    return !keepOuts.obstructs(sight.from(body).toNode(node).line);
  }

  private planExit(id: number): void {
    const { agents, context, exit } = this;
    const { sight, body, nearest, view, points, keepOuts } = context.toolkit;
    keepOuts.gatherAround(body, THREAT_REACH);
    const node = nearest.find(view, body, -1, keepOuts.count > 0 ? this : null);
    agents.dropPath(id);
    agents.isResting[id] = agents.hasStrayed[id] = 0;
    if (node < 0) {
      if (agents.status[id] !== MOVING) return;
      agents.status[id] = BLOCKED;
      context.emit('blocked', id);
      return;
    }
    keepOuts.count = 0;
    approach(node, body, sight, exit);
    if (norm(exit.x - body.x, exit.y - body.y) === 0) return;
    points.push(body);
    points.push(exit);
    context.adoptPath(id, ENDS_SHORT);
  }
}
