import { MOVING, WALKING } from '../agents/modes.js';
import { Booking, Sighting } from '../map/traffic.js';
import { CORRIDOR_ROOM } from '../routing/routes.js';
import { norm } from '../storage/geometry.js';
import { nodeOf } from '../storage/node-list.js';
import { BEAT, type CrowdContext, CrowdPhase } from './context.js';
import type { Wishes } from './wishes.js';

/** An agent looks along its route once in two to the power of this many beats. */
const LOOK_SHIFT = 4;
/** A long route is dear to plan, and changes little in a few seconds, so it is kept this long for each of its entries. */
const SECONDS_FOR_AN_ENTRY = 0.15;
/** In cells: a block that charges this much for its queue is worth planning again for, however far off. */
const LONG_WAIT = 10;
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
  private readonly booking = new Booking();

  constructor(
    context: CrowdContext,
    private readonly wishes: Wishes,
  ) {
    super(context);
  }

  /** Once a beat. */
  run(): void {
    const { agents, modes, wishes, sighting, context } = this;
    const { world, clock } = context;
    this.booking.seconds = Math.max(BEAT * (1 << LOOK_SHIFT), clock.dt);
    sighting.seconds = Math.max(BEAT, clock.dt);
    for (let id = 0; id < agents.count; id++) {
      if (modes.status[id] !== MOVING || modes.mode[id] !== WALKING || !wishes.hasWish(id)) continue;
      sighting.x = agents.x[id];
      sighting.y = agents.y[id];
      sighting.wishX = wishes.wishX[id];
      sighting.wishY = wishes.wishY[id];
      sighting.share = Math.max(-1, Math.min(1, wishes.shareGranted(id)));
      world.traffic.record(sighting, sighting.share < HELD_UP);
      if (context.hasTurn(id, LOOK_SHIFT) && !world.traffic.isEmpty) this.lookAhead(id);
    }
  }

  /** Books the crowded blocks along an agent's corridor, and asks for another if it leads into a jam. */
  private lookAhead(id: number): void {
    const { routes, agents, context, booking } = this;
    const { traffic } = context.world;
    const { layout } = context.map;
    const { now } = context.clock;
    const { corridors } = routes;
    const first = id * CORRIDOR_ROOM;
    const length = routes.corridorLength[id];
    if (routes.isOnField[id] || length === 0) return;
    booking.speed = agents.speed[id];
    const here = this.nearestEntry(id);
    let isJammed = traffic.holdsUp(
      layout.blockAt(layout.nearestCol(agents.x[id]), layout.nearestRow(agents.y[id])),
      JAM,
    );
    for (let entry = here; entry < length; entry++) {
      const block = layout.blockOf(nodeOf(corridors[first + entry]));
      if (!traffic.has(block)) continue;
      traffic.book(block, entry - here, booking);
      isJammed ||=
        traffic.holdsUp(block, entry < routes.aim[id] + ENTRIES_SEEN ? JAM : DISTANT_JAM) ||
        traffic.chargesOver(block, LONG_WAIT);
    }
    if (!isJammed || now < this.standing.looksAt[id] || now < routes.committedUntil[id]) return;
    this.standing.looksAt[id] = now + length * SECONDS_FOR_AN_ENTRY;
    context.queue.requestProbe(id);
  }

  /** The entry of its corridor that an agent has got to. */
  private nearestEntry(id: number): number {
    const { routes, agents } = this;
    const { layout } = this.context.map;
    let least = Infinity;
    let entry = routes.behind[id];
    for (; entry <= routes.aim[id]; entry++) {
      const node = nodeOf(routes.corridors[id * CORRIDOR_ROOM + entry]);
      const distance = norm(layout.col(node) - agents.x[id], layout.row(node) - agents.y[id]);
      if (distance > least) break;
      least = distance;
    }
    return entry - 1;
  }
}
