import { type Place, type Point, RouteWalker, SegmentPosition, type WaypointGraph } from '@navgym/waypoints';

export const LADDER = 1;
/** In pixels and seconds. */
const [SPEED, JUMP_SPEED, GRAVITY, BOTTOM] = [260, 480, 1200, 600];
/** How near a node must be, in pixels, to step onto a ladder there. */
const LADDER_REACH = 16;

/** A platform character: it follows a route or the keys on the graph, and falls when it is off it. */
export class Character {
  readonly position: SegmentPosition;
  walker: RouteWalker | undefined;
  private fallSpeed = 0;

  constructor(private readonly graph: WaypointGraph) {
    this.position = new SegmentPosition(graph);
    this.respawn();
  }

  walkTo(place: Place): void {
    const { graph, position } = this;
    if (position.segment) this.walker = new RouteWalker(position, graph.route(position, place));
  }

  jump(): void {
    if (!this.position.segment) return;
    this.position.detach();
    this.fallSpeed = -JUMP_SPEED;
  }

  update(input: Point, dt: number): void {
    const { position } = this;
    const step = { x: input.x * SPEED * dt, y: input.y * SPEED * dt };
    if (!position.segment || step.x !== 0 || step.y !== 0) this.walker = undefined;
    if (!position.segment) this.fall(step.x, dt);
    else if (this.walker) this.walker.advance(SPEED * dt);
    else this.steer(step);
  }

  private steer(step: Point): void {
    const { graph, position } = this;
    const { segment } = position;
    const node = graph.nearestNode(position, { maxDistance: LADDER_REACH });
    const isOnLadder = segment?.properties === LADDER;
    const wantsToTurn = isOnLadder ? step.y === 0 && step.x !== 0 : step.x === 0 && step.y !== 0;
    // Nobody stops exactly on a junction, so a turn near one first walks up to it.
    if (node && wantsToTurn && !position.node) {
      new RouteWalker(position, graph.route(position, node)).advance(LADDER_REACH);
    }
    const left = position.advanceBy(step, { carryOn: true });
    if (left.x !== 0 && step.y === 0) position.detach();
  }

  private fall(dx: number, dt: number): void {
    const { position } = this;
    this.fallSpeed += GRAVITY * dt;
    const to = { x: position.x + dx, y: position.y + this.fallSpeed * dt };
    // On the way up nothing catches it, so that it can jump onto a floor from below.
    if (this.fallSpeed < 0) position.detach(to);
    else if (position.flyTo(to, { exclude: LADDER })) this.fallSpeed = 0;
    else if (position.y > BOTTOM) this.respawn();
  }

  private respawn(): void {
    const [segment] = this.graph.segments;
    if (segment) this.position.attach({ segment, t: 0.2 });
    this.fallSpeed = 0;
  }
}
