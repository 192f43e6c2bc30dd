import type { Point } from '@navgym/grid';
import { norm } from '../map/layout.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { NodeFilter } from '../planning/nearest-node.js';
import { Squeeze } from '../planning/squeeze.js';
import { type AgentTable, ARRIVED, BLOCKED, ENDS_SHORT, IDLE, MOVING } from './agent-table.js';
import type { AgentContext } from './context.js';
import { REFINE, ROUTE } from './plan-queue.js';

/** In cells: threats this near an agent in a wall are kept clear of on its way out. */
const THREAT_REACH = 16;

/** Notices agents that overlap a wall, and leads them out by the shortest way. */
export class BadStarts implements NodeFilter {
  private readonly agents: AgentTable;
  private readonly exit: Point = { x: 0.5, y: 0.5 };
  private readonly squeeze = new Squeeze();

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
    // Known from the start, since it may be pushed into a pocket before it has ever planned a route.
    if (agents.lastStart[id] === 0) agents.lastStart[id] = anchorOf(body, sight, false) + 1;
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

  /** Whether it is only on impassable ground, and so must go round a wall that stands before the exit. */
  private isWalledOff(): boolean {
    const { sight, body, view } = this.context.toolkit;
    const { walls } = view.grid;
    return sight.from(body).to(body).line.clears(walls) && !sight.to(this.exit).line.clears(walls);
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
    if (!this.isWalledOff() || !this.squeeze.run(context.toolkit, -1, true)) {
      points.push(body);
      points.push(exit);
    }
    context.adoptPath(id, ENDS_SHORT);
  }
}
