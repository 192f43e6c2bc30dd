import { MOVING, WALKING } from '../agents/modes.js';
import { Sighting } from '../map/traffic.js';
import { CORRIDOR_ROOM } from '../routing/routes.js';
import { nodeOf } from '../storage/node-list.js';
import { scramble } from '../storage/seeded-random.js';
import { BEAT, type CrowdContext, CrowdPhase } from './context.js';
import type { Wishes } from './wishes.js';

/** Seconds between an agent's looks for a way round traffic. */
const LOOK_SECONDS = 2;
const LOOK_SECONDS_FOR_AN_ENTRY = 0.15;
/** How many entries of its corridor it looks along, and how many bodies held up there make it plan again. */
const ENTRIES_SEEN = 4;
/** Further on, it takes this many. */
const DISTANT_JAM = 4;
const JAM = 0.8;
/** An agent that makes less than this share of its wish is held up. */
const HELD_UP = 0.5;

/** Tells the traffic map how agents are getting on, and has those that are heading into a jam plan again. */
export class TrafficWatch extends CrowdPhase {
  private readonly sighting = new Sighting();

  constructor(
    context: CrowdContext,
    private readonly wishes: Wishes,
  ) {
    super(context);
  }

  /** Once a beat. */
  run(): void {
    const { agents, modes, wishes, sighting, standing } = this;
    const { world, clock } = this.context;
    sighting.seconds = Math.max(BEAT, clock.dt);
    for (let id = 0; id < agents.count; id++) {
      if (modes.status[id] !== MOVING || modes.mode[id] !== WALKING || !wishes.hasWish(id)) continue;
      sighting.x = agents.x[id];
      sighting.y = agents.y[id];
      sighting.wishX = wishes.wishX[id];
      sighting.wishY = wishes.wishY[id];
      sighting.share = Math.max(-1, Math.min(1, wishes.shareGranted(id)));
      world.traffic.record(sighting, sighting.share < HELD_UP);
      if (clock.now >= standing.looksAt[id]) this.lookAhead(id);
    }
  }

  private lookAhead(id: number): void {
    const { routes, agents, context } = this;
    const { traffic } = context.world;
    const { layout } = context.map;
    // Staggered, so that a queue does not turn all at once.
    this.standing.looksAt[id] =
      context.clock.now + LOOK_SECONDS * (0.5 + (scramble(id + context.clock.ticks) & 255) / 256);
    if (
      traffic.isEmpty ||
      routes.isOnField[id] ||
      routes.corridorLength[id] === 0 ||
      context.clock.now < routes.committedUntil[id]
    )
      return;
    const first = id * CORRIDOR_ROOM;
    let heldUp = traffic.heldUpIn(layout.blockAt(layout.nearestCol(agents.x[id]), layout.nearestRow(agents.y[id])));
    for (let entry = routes.behind[id]; entry < routes.corridorLength[id] && heldUp < JAM; entry++) {
      const there = traffic.heldUpIn(layout.blockOf(nodeOf(routes.corridors[first + entry])));
      if (entry < routes.aim[id] + ENTRIES_SEEN || there >= DISTANT_JAM) heldUp = there;
    }
    if (heldUp < JAM) return;
    // A long route is dear to plan, and changes little in a few seconds.
    this.standing.looksAt[id] += routes.corridorLength[id] * LOOK_SECONDS_FOR_AN_ENTRY;
    context.queue.requestProbe(id);
  }
}
