import type { Hop } from '../map/hops.js';
import type { Body } from '../planning/body.js';
import { REFINE, ROUTE } from '../routing/plan-queue.js';
import { CORRIDOR_ROOM } from '../routing/routes.js';
import { norm } from '../storage/geometry.js';
import { nodeOf } from '../storage/node-list.js';
import { type SteeringContext, SteeringPhase } from './context.js';
import type { Mover } from './mover.js';

/** In cells: how near a link's entry is near enough, for an agent that physics or a crowd has nudged. */
const LINK_REACH = 0.3;

/** Has a say in where an agent comes out of a link. */
export interface ExitKeeper {
  /** Whether there is room at the exit in `nextX` and `nextY`, on which `body` stands. It may move them. */
  claim(id: number, body: Body): boolean;
}

/** Takes agents that stand at a link's entry to its exit. */
export class LinkTaker extends SteeringPhase {
  private readonly body = this.context.world.newBody();

  constructor(
    context: SteeringContext,
    private readonly mover: Mover,
  ) {
    super(context);
  }

  /** After the steps of a tick. */
  takeLinks(keeper: ExitKeeper | null): void {
    const { agents, context } = this;
    for (let id = 0; id < agents.count; id++) {
      // A link is a tick's whole step, so that the host sees the agent on the entry first.
      if (!context.waitsAtLink(id) || agents.velocities[2 * id] !== 0 || agents.velocities[2 * id + 1] !== 0) continue;
      const hop = this.propose(id);
      if (hop !== null && (keeper === null || keeper.claim(id, this.body))) this.take(id, hop);
    }
  }

  /** Proposes the link's exit as the agent's next position, if it can go there now. */
  private propose(id: number): Hop | null {
    const { routes, steps, context } = this;
    const body = this.agents.embody(id, this.body);
    const { view, keepOuts, sight } = body;
    const { grid } = view;
    const at = id * CORRIDOR_ROOM + routes.aim[id];
    const entry = nodeOf(routes.corridors[at]);
    const exit = nodeOf(routes.corridors[at + 1]);
    if (norm(body.x - grid.x(entry), body.y - grid.y(entry)) > LINK_REACH) return null;
    const hop = view.hops.between(entry, exit);
    if (hop === null) {
      context.queue.request(id, ROUTE);
      return null;
    }
    body.x = steps.nextX[id] = grid.x(exit);
    body.y = steps.nextY[id] = grid.y(exit);
    keepOuts.gatherAround(body, 0);
    if (sight.fits(body) && !keepOuts.contains(body)) return hop;
    // A threat that stays on the exit is in the way like any other.
    keepOuts.appointAllGuards();
    context.retry(id, ROUTE);
    return null;
  }

  private take(id: number, hop: Hop): void {
    const { routes, context } = this;
    this.mover.place(id);
    this.paths.drop(id);
    routes.behind[id] = ++routes.aim[id];
    this.steps.forgetThreats(id);
    context.queue.request(id, REFINE);
    context.world.events.add('link', id, hop.link);
  }
}
