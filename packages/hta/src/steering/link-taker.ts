import { CROSSING, IDLE } from '../agents/modes.js';
import type { Hop } from '../map/hops.js';
import type { Body } from '../planning/body.js';
import { ENDS_AT_LINK } from '../routing/paths.js';
import { REFINE, ROUTE } from '../routing/plan-queue.js';
import { CORRIDOR_ROOM } from '../routing/routes.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { nodeOf } from '../storage/node-list.js';
import { appointAllGuards } from '../threats/guards.js';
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
  private readonly waiting: number[] = [];
  /** By link id: how many are on it. */
  private readonly loads = new Map<number, number>();

  constructor(
    context: SteeringContext,
    private readonly mover: Mover,
  ) {
    super(context);
  }

  /** After the steps of a tick. */
  takeLinks(keeper: ExitKeeper | null): void {
    const { agents, context, waiting, loads } = this;
    const { mode } = this.modes;
    const { link, secondsWaited } = context.crossings;
    if (loads.size > 0) loads.clear();
    for (let id = 0; id < agents.count; id++) {
      if (mode[id] === CROSSING) this.cross(id, keeper);
      // A link is a tick's whole step, so that the host sees the agent on the entry first.
      else if (this.standsBeforeLink(id)) waiting.push(id);
      if (mode[id] === CROSSING) loads.set(link[id], (loads.get(link[id]) ?? 0) + 1);
    }
    if (waiting.length > 1) waiting.sort((a, b) => secondsWaited[a] - secondsWaited[b] || b - a);
    while (waiting.length > 0) this.enter(waiting.pop() as number, keeper);
  }

  /** After an edit. An agent whose link has gone is back where it got on. */
  checkCrossing(id: number): void {
    if (this.hopOf(id) === undefined) this.getOff(id, ROUTE);
  }

  /** Whether it stands still with at most the last leg to a link left, which other bodies may keep it from finishing. */
  private standsBeforeLink(id: number): boolean {
    const { paths } = this;
    const { velocities } = this.agents;
    if (paths.end[id] !== ENDS_AT_LINK || paths.at[id] + 1 < paths.length[id] || this.routes.corridorLength[id] === 0)
      return false;
    return velocities[2 * id] === 0 && velocities[2 * id + 1] === 0;
  }

  private enter(id: number, keeper: ExitKeeper | null): void {
    const { loads, context } = this;
    const { crossings } = context;
    const hop = this.propose(id);
    if (hop === null) return;
    const { link } = hop;
    const isInstant = link.duration === 0 && !link.manual;
    const load = loads.get(link.id) ?? 0;
    crossings.secondsWaited[id] += context.clock.dt;
    if (isInstant ? keeper?.claim(id, this.body) === false : load >= link.capacity) return;
    crossings.secondsWaited[id] = crossings.secondsOn[id] = 0;
    this.paths.drop(id);
    this.modes.enterLink(id, link);
    if (isInstant) {
      this.comeOut(id, hop);
      return;
    }
    loads.set(link.id, load + 1);
    crossings.link[id] = link.id;
    crossings.isAway[id] = +(link.capacity > 1);
    crossings.isBackwards[id] = +(this.body.view.hops.all.find((other) => other.link === link) !== hop);
    crossings.secondsNeeded[id] = link.manual ? Infinity : link.duration;
  }

  /** When its time is up, it comes out as soon as the exit is free, or turns back from a threat that stands there. */
  private cross(id: number, keeper: ExitKeeper | null): void {
    const { crossings, clock } = this.context;
    crossings.secondsOn[id] += clock.dt;
    if (crossings.secondsOn[id] < crossings.secondsNeeded[id] - NEGLIGIBLE) return;
    const hop = this.hopOf(id);
    const body = this.agents.embody(id, this.body);
    if (hop !== undefined && this.proposeExit(id, hop.exit)) {
      if (keeper?.claim(id, body) !== false) this.comeOut(id, hop);
    } else if (!body.keepOuts.anyIsMoving()) {
      appointAllGuards(body.keepOuts);
      this.getOff(id, ROUTE);
    }
  }

  private hopOf(id: number): Hop | undefined {
    const { link, isBackwards } = this.context.crossings;
    return this.agents.views[id].hops.all.filter((hop) => hop.link.id === link[id])[isBackwards[id]];
  }

  /** Proposes the link's exit as the agent's next position, if it can go there now. */
  private propose(id: number): Hop | null {
    const { routes, context } = this;
    const body = this.agents.embody(id, this.body);
    const { view, keepOuts } = body;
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
    if (this.proposeExit(id, exit)) return hop;
    // A threat that stays on the exit is in the way like any other.
    appointAllGuards(keepOuts);
    context.retry(id, ROUTE);
    return null;
  }

  /** Puts `body` and the agent's next position on a node, and returns whether it may stand there. */
  private proposeExit(id: number, exit: number): boolean {
    const { body, steps } = this;
    const { view, keepOuts, sight } = body;
    body.x = steps.nextX[id] = view.grid.x(exit);
    body.y = steps.nextY[id] = view.grid.y(exit);
    keepOuts.gatherAround(body, 0);
    return sight.fits(body) && !keepOuts.contains(body);
  }

  private comeOut(id: number, hop: Hop): void {
    const { routes } = this;
    this.mover.place(id);
    // A new order may have taken its corridor away meanwhile.
    if (routes.corridorLength[id] > 0) routes.behind[id] = ++routes.aim[id];
    this.getOff(id, REFINE);
    this.context.world.events.add('link', id, hop.link);
  }

  private getOff(id: number, plan: number): void {
    const { context, modes } = this;
    modes.returnToRoute(id);
    this.steps.forgetThreats(id);
    this.agents.isUnchecked[id] = 1;
    if (modes.status[id] === IDLE) context.settleHere(id);
    else context.queue.request(id, plan);
  }
}
