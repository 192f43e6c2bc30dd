import type { DiscGrid } from '../storage/disc-grid.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import { Nearby } from '../storage/nearby.js';
import { BERTH, FORESIGHT } from './candidate.js';
import type { Closeness } from './closeness.js';
import type { Company } from './company.js';
import { BEAT, type CrowdContext, CrowdPhase, STANDSTILL } from './context.js';
import type { Decision } from './decision.js';
import type { Wishes } from './wishes.js';

/** The farthest that an agent looks: in its own widths, and in the distances that it walks within its foresight. */
const SIGHT_WIDTHS = 6;
const SIGHT_WALKS = 1.5;
/** With a clear view it looks again before two like it could close this share of its sight, and within four beats. */
const BLIND_SHARE = 0.45;
const LONGEST_BLIND_SHIFT = 2;
/** The cosine of a turn after which it looks again at once. */
const SAME_HEADING = 0.99;
/** With more than this many near, an agent takes its turn even if they all keep clear of it. */
const MOST_PASSED = 2;
const FLUENT = 0.9;

/** Outlooks: somebody may be near, nobody is in its way, or it has just set a course that holds for two beats. */
const CROWDED = 0;
const CLEAR = 1;
const SET = 2;

/** Finds the bodies that matter to an agent's course. */
export class Lookout extends CrowdPhase {
  private readonly found = new Nearby();

  constructor(
    context: CrowdContext,
    private readonly bodies: DiscGrid,
    private readonly closeness: Closeness,
    private readonly wishes: Wishes,
  ) {
    super(context);
  }

  gather(id: number, company: Company): void {
    const looksAhead = this.search(id);
    company.gather(id, this.found, looksAhead);
    const { outlook } = this.standing;
    for (let i = 0; i < company.nearCount; i++)
      if (outlook[company.ids[i]] === CLEAR) outlook[company.ids[i]] = CROWDED;
  }

  /** Whether an agent can have its wish without a turn, since nobody is in its way or heading for it. */
  findsWayClear(id: number): boolean {
    const { outlook } = this.standing;
    const isAlone = this.closeness.isClose[id] === 0 && this.wishes.hasWish(id);
    if (isAlone && outlook[id] === CLEAR && this.trustsLastLook(id)) return true;
    outlook[id] = CROWDED;
    return isAlone && this.look(id);
  }

  /** After an agent's turn. A course that is clear for longer than two beats need not be decided again at the next. */
  noteCourse({ id, company, best, isPressed }: Decision): void {
    const lastsTwoBeats = best.horizon > 2 * Math.max(BEAT, this.context.clock.dt) && this.agents.hasLimits[id] === 0;
    const isCalm = company.nearCount <= MOST_PASSED && !isPressed && this.standing.fluency[id] > FLUENT;
    this.standing.outlook[id] = isCalm && lastsTwoBeats && best.share === 1 ? SET : CROWDED;
  }

  /** Whether an agent goes on with its course for a second beat. */
  keepsCourse(id: number): boolean {
    const { outlook } = this.standing;
    const { courses } = this;
    if (outlook[id] !== SET) return false;
    outlook[id] = CROWDED;
    if (this.closeness.isClose[id] || courses.isUrgent[id] || !this.wishes.hasWish(id)) return false;
    return courses.isDetouring[id] === 1 || this.goesStraightOn(id);
  }

  private trustsLastLook(id: number): boolean {
    const { radius, speed, hasLimits } = this.agents;
    const meetingSeconds = Math.min((SIGHT_WIDTHS * radius[id]) / speed[id], (SIGHT_WALKS * FORESIGHT) / 2);
    const blindBeats = (BLIND_SHARE * meetingSeconds) / BEAT;
    if (this.context.hasTurn(id, blindBeats >= 4 ? LONGEST_BLIND_SHIFT : +(blindBeats >= 2))) return false;
    return !this.courses.isUrgent[id] && !hasLimits[id] && this.goesStraightOn(id);
  }

  private goesStraightOn(id: number): boolean {
    const { headings } = this.agents;
    const wishX = this.wishes.wishX[id];
    const wishY = this.wishes.wishY[id];
    return wishX * headings[2 * id] + wishY * headings[2 * id + 1] > SAME_HEADING * norm(wishX, wishY);
  }

  private look(id: number): boolean {
    const { found, context, wishes } = this;
    const { x, y, radius, speed } = this.agents;
    const { velocityX, velocityY, legSeconds, horizon } = wishes;
    const wishX = wishes.wishX[id];
    const wishY = wishes.wishY[id];
    const looksAhead = this.search(id);
    let nearCount = 0;
    for (let i = 0; i < found.count; i++) {
      const other = found.ids[i];
      if (other === id || !context.avoids(id, other)) continue;
      const dx = x[other] - x[id];
      const dy = y[other] - y[id];
      const distance = norm(dx, dy);
      const width = radius[id] + radius[other];
      if (distance - width < (speed[id] + norm(velocityX[other], velocityY[other])) * horizon[id]) {
        if (++nearCount > MOST_PASSED || !this.passes(id, other)) return false;
      } else if (!looksAhead || dx * wishX + dy * wishY < 0) continue;
      const closingX = wishX - velocityX[other];
      const closingY = wishY - velocityY[other];
      const along = dx * closingX + dy * closingY;
      if (along <= NEGLIGIBLE) continue;
      const speedSq = closingX * closingX + closingY * closingY;
      const discriminant = along * along - speedSq * (distance * distance - width * width * BERTH * BERTH);
      if (discriminant <= 0) continue;
      if ((along - Math.sqrt(discriminant)) / speedSq < Math.min(FORESIGHT, legSeconds[id], legSeconds[other]))
        return false;
    }
    if (nearCount === 0) this.standing.outlook[id] = CLEAR;
    return true;
  }

  /** Whether two near each other both walk freely, and neither would run into the other even if that one stopped. */
  private passes(id: number, other: number): boolean {
    const { fluency } = this.standing;
    const { wishSeconds, horizon } = this.wishes;
    if (fluency[id] < FLUENT || fluency[other] < FLUENT || wishSeconds[id] < horizon[id]) return false;
    return !this.context.isUrgent(other) && !this.headsInto(id, other) && !this.headsInto(other, id);
  }

  private headsInto(id: number, other: number): boolean {
    const { x, y, radius } = this.agents;
    const { wishX, wishY, horizon } = this.wishes;
    const dx = x[other] - x[id];
    const dy = y[other] - y[id];
    const along = dx * wishX[id] + dy * wishY[id];
    const seconds = along <= 0 ? 0 : Math.min(horizon[id], along / (wishX[id] * wishX[id] + wishY[id] * wishY[id]));
    return norm(dx - wishX[id] * seconds, dy - wishY[id] * seconds) < BERTH * (radius[id] + radius[other]);
  }

  /** Fills `found`, and returns whether that includes the bodies some way ahead. */
  private search(id: number): boolean {
    const { found, agents, wishes } = this;
    const radius = agents.radius[id];
    // One in a standstill has no use for what is further off.
    const looksAhead = this.standing.fluency[id] > STANDSTILL && wishes.pusher[id] < 0;
    const sight = +looksAhead * Math.min(2 * SIGHT_WIDTHS * radius, SIGHT_WALKS * FORESIGHT * agents.speed[id]);
    const near = radius + agents.speed[id] * wishes.horizon[id] + wishes.longestClaim;
    // One at rest looks all round, for bodies that will not avoid it.
    const reach = wishes.hasWish(id) ? near : near + sight;
    const scale = sight / (norm(wishes.wishX[id], wishes.wishY[id]) + NEGLIGIBLE);
    const aheadX = agents.x[id] + wishes.wishX[id] * scale;
    const aheadY = agents.y[id] + wishes.wishY[id] * scale;
    found.left = Math.min(agents.x[id], aheadX) - reach;
    found.top = Math.min(agents.y[id], aheadY) - reach;
    found.right = Math.max(agents.x[id], aheadX) + reach;
    found.bottom = Math.max(agents.y[id], aheadY) + reach;
    this.bodies.find(found);
    return looksAhead;
  }
}
