import { CROWDED_OUT, DRIVEN, LEAVING_WALL, MAKING_WAY, MOVING, ON_GOAL, RESTING } from '../agents/modes.js';
import { ROUTE } from '../routing/plan-queue.js';
import { WallExits } from '../routing/wall-exits.js';
import { norm } from '../storage/geometry.js';
import { BEAT, type CrowdContext, CrowdPhase, STUCK_SECONDS } from './context.js';
import type { Gatherings } from './gatherings.js';
import type { Occupancy } from './occupancy.js';
import type { Swaps } from './swaps.js';
import { Vacancies } from './vacancies.js';
import type { Wishes } from './wishes.js';

/** Seconds for which one that has reached its pile still slides into a gap, and for which one outside it tries to get in. */
const JOINING_SECONDS = 0.15;
const PATIENCE_SECONDS = 2;
/** The same behind one that has given that up. */
const OVERFLOW_SECONDS = 0.7;
/** An agent that makes less than this share of its wish gets nowhere. */
const CRAWL = 0.2;
/** For how long it remembers how freely it has moved, and that it has met a stream. */
const FLUENCY_SECONDS = 1;
const OPPOSITION_SECONDS = 8;
/** Deadlocks after which an agent stops trying to pass: one at rest by its spot, any other at rest, and one on a trip. */
const REMEDIES_BY_SPOT = 2;
const REMEDIES_IN_PASSAGE = 6;
const REMEDIES_FOR_RESTING = 16;
const MOST_REMEDIES = 30;
/** Each may take a search, so one beat undoes only this many, and one more for every 128 agents. The rest wait. */
const LEAST_REMEDIES_IN_A_BEAT = 8;
/** Between two on a trip, every third deadlock is undone by changing places, and the others by changing ranks. */
const SWAP_EVERY = 3;

/** Watches who gets nowhere, and undoes the deadlock or ends the trip. */
export class Holdups extends CrowdPhase {
  private readonly vacancies: Vacancies;
  private remediesLeft = 0;
  private readonly wallExits = new WallExits(this.context);

  constructor(
    context: CrowdContext,
    private readonly wishes: Wishes,
    private readonly gatherings: Gatherings,
    private readonly swaps: Swaps,
    private readonly occupancy: Occupancy,
  ) {
    super(context);
    this.vacancies = new Vacancies(context, gatherings, swaps);
  }

  /** After the steps of a tick with a beat. */
  run(): void {
    const { agents, wishes, modes } = this;
    const { stuckFor, hinderedFor, fluency, opposition } = this.standing;
    const seconds = Math.max(BEAT, this.context.clock.dt);
    this.remediesLeft = LEAST_REMEDIES_IN_A_BEAT + (agents.count >> 7);
    for (let id = 0; id < agents.count; id++) {
      if (agents.serial[id] === 0 || modes.mode[id] >= DRIVEN) continue;
      const share = wishes.shareGranted(id);
      const isHeld = share < CRAWL;
      opposition[id] = Math.max(0, opposition[id] - seconds / OPPOSITION_SECONDS);
      if (wishes.hasWish(id))
        fluency[id] +=
          ((wishes.pusher[id] < 0 ? Math.max(0, Math.min(1, share)) : 0) - fluency[id]) *
          Math.min(1, seconds / FLUENCY_SECONDS);
      stuckFor[id] = isHeld
        ? Math.min(2 * PATIENCE_SECONDS, stuckFor[id] + seconds)
        : Math.max(0, stuckFor[id] - 2 * seconds);
      if (!isHeld && modes.status[id] === MOVING) hinderedFor[id] = Math.max(0, hinderedFor[id] - share * seconds);
      if (wishes.isParting[id]) hinderedFor[id] += isHeld ? seconds / 2 : 0;
      else if (modes.mode[id] === LEAVING_WALL) {
        if (stuckFor[id] < STUCK_SECONDS || this.remediesLeft === 0) continue;
        this.remediesLeft--;
        stuckFor[id] = 0;
        this.wallExits.planRound(id, this.occupancy);
      } else if (modes.mode[id] === MAKING_WAY) this.swaps.review(id);
      else if (modes.mode[id] === RESTING) {
        if (this.routes.outcome[id] === CROWDED_OUT) this.vacancies.watch(id);
      } else if (isHeld && wishes.blocker[id] >= 0 && !this.context.isUrgent(id)) this.meet(id, wishes.blocker[id]);
    }
  }

  private meet(id: number, blocker: number): void {
    const { gatherings, modes, wishes, standing } = this;
    if (modes.status[blocker] !== MOVING) {
      const isPile = gatherings.areMates(id, blocker);
      if (isPile || modes.status[id] !== MOVING) standing.hinderedFor[id] += Math.max(BEAT, this.context.clock.dt);
      if (isPile) {
        this.meetPile(id, blocker);
        return;
      }
    }
    if (standing.stuckFor[id] < STUCK_SECONDS || wishes.pusher[id] >= 0 || this.remediesLeft === 0) return;
    if (!gatherings.isGoalStill(id) && gatherings.areMates(id, blocker)) return;
    const wasAsked = wishes.pusher[blocker] >= 0 && wishes.patron[blocker] === wishes.patron[id];
    // Otherwise it is waiting its turn, and whoever has the right of way sees to any deadlock.
    if (wasAsked || wishes.isInRing[id] || !wishes.hasWish(blocker)) this.undoDeadlock(id, blocker);
  }

  private meetPile(id: number, member: number): void {
    const { goals, routes, gatherings, standing } = this;
    const isKeptOut = routes.outcome[id] === ON_GOAL && (goals.range[id] > 0 || routes.outcome[member] === CROWDED_OUT);
    const hasJoined = !isKeptOut && gatherings.joins(id, member);
    const patience = hasJoined ? JOINING_SECONDS : standing.hasGivenUp[member] ? OVERFLOW_SECONDS : PATIENCE_SECONDS;
    if (standing.hinderedFor[id] < patience || !gatherings.isGoalStill(id)) return;
    if (goals.field[id] !== 0) goals.givenGoals.copyWithin(2 * id, 2 * member, 2 * member + 2);
    standing.hasGivenUp[id] = +!hasJoined;
    standing.hinderedFor[id] = 0;
    if (isKeptOut) this.vacancies.crowdOut(id, member);
    else this.context.makeDo(id);
  }

  private undoDeadlock(id: number, blocker: number): void {
    const { standing, modes, context } = this;
    if (context.holdsLink(blocker) || (modes.isOffRoute(blocker) && modes.mode[blocker] !== DRIVEN)) return;
    const isTravelling = modes.status[blocker] === MOVING;
    const tries = standing.remedies[id];
    standing.remedies[id] = Math.min(0xff, tries + 1);
    standing.stuckFor[id] = 0;
    this.remediesLeft--;
    if (!isTravelling && this.makesDo(id, blocker, tries)) context.makeDo(id);
    else if (tries >= (isTravelling ? MOST_REMEDIES : REMEDIES_FOR_RESTING)) this.vacancies.crowdOut(id, blocker);
    else if (context.isFixed(blocker)) context.queue.request(id, ROUTE);
    else if (this.wishes.isInRing[id] && tries % SWAP_EVERY < SWAP_EVERY - 1)
      standing.promote(id, this.wishes.patron[id]);
    else this.letPass(id, blocker, tries);
  }

  /** Has two change places at a fork, or else gives the blocker the right of way, since it may be in a dead end. */
  private letPass(id: number, blocker: number, tries: number): void {
    const { agents, swaps } = this;
    const isInPassage = this.gatherings.isInPassage(blocker, id);
    const mustSwap =
      this.modes.status[blocker] === MOVING
        ? tries % SWAP_EVERY === SWAP_EVERY - 1 || agents.priority[blocker] < agents.priority[id]
        : isInPassage || tries > 0;
    const siding = mustSwap || isInPassage ? swaps.search(id, blocker) : 'unknown';
    if (siding === 'none') this.vacancies.crowdOut(id, blocker);
    else if (siding === 'found' && mustSwap) swaps.begin();
    else this.standing.promote(blocker, this.wishes.patron[id]);
  }

  /** Whether an agent that one at rest keeps from its spot should end its trip where it is. */
  private makesDo(id: number, blocker: number, tries: number): boolean {
    const { gatherings, modes } = this;
    const isHoming = modes.status[id] !== MOVING;
    if (this.goals.range[id] > 0 || !this.isBySpot(id, blocker)) return false;
    if (isHoming && modes.mode[blocker] === RESTING && gatherings.coversTarget(blocker, id)) return true;
    return tries >= (gatherings.isInPassage(blocker, id) ? REMEDIES_IN_PASSAGE : isHoming ? 0 : REMEDIES_BY_SPOT);
  }

  /** Whether only the last steps of its trip are left, or only its own group stands between it and its spot. */
  private isBySpot(id: number, blocker: number): boolean {
    const { x, y, radius } = this.agents;
    const { targetX, targetY } = this.routes;
    const { group } = this.goals;
    if (group[id] !== 0 && group[id] === group[blocker]) return true;
    return norm(targetX[id] - x[id], targetY[id] - y[id]) < 2 * (radius[id] + radius[blocker]);
  }
}
