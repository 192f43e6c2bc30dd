import type { Point } from '@navgym/grid';
import { norm, SOME_DOUBLE, scratchPoint } from '../storage/geometry.js';
import type { Body } from './body.js';
import { NearestWall } from './nearest-wall.js';
import type { Sightline } from './sightline.js';

const MOST_LEGS = 4;
/** In cells: how far short of a wall a body stops, so that no rounding puts it inside. */
const SKIN = 1e-5;
/** In cells: a way along a wall counts as open if this much of it is. */
const PROBE = 0.01;

/** Moves a body as far as the ground lets it, and spends the rest of the move along whatever it meets. */
export class Slide {
  /** Where the move ends, and where its first straight leg does. */
  readonly end = scratchPoint();
  readonly firstStop = scratchPoint();
  private readonly left = scratchPoint();
  private readonly along = scratchPoint();
  private readonly best = scratchPoint();
  private bestWorth = SOME_DOUBLE;
  private readonly wall = new NearestWall();

  /** Returns whether the body went the whole way, straight. `move` is in cells. */
  run(body: Body, move: Point): boolean {
    const { end, left, firstStop } = this;
    const { sight } = body;
    firstStop.x = end.x = body.x;
    firstStop.y = end.y = body.y;
    left.x = move.x;
    left.y = move.y;
    for (let leg = 0; leg < MOST_LEGS; leg++) {
      const isWhole = this.advance(sight);
      if (norm(firstStop.x - body.x, firstStop.y - body.y) < 10 * SKIN) {
        firstStop.x = end.x;
        firstStop.y = end.y;
      }
      if (isWhole) return leg === 0;
      if (!this.deflect(body, move)) break;
    }
    return false;
  }

  /** Moves `end` on by as much of `left` as is clear, and returns whether that was all of it. */
  private advance(sight: Sightline): boolean {
    const { end, left } = this;
    const { line } = sight.from(end);
    const length = norm(left.x, left.y);
    let share = 0;
    for (let step = 1; share < 1 && (step === 1 || step * length > SKIN); step /= 2) {
      line.bx = end.x + left.x * (share + step);
      line.by = end.y + left.y * (share + step);
      if (sight.isWalkable()) share += step;
    }
    if (share < 1) share = Math.max(0, share - SKIN / (length || 1));
    end.x += left.x * share;
    end.y += left.y * share;
    left.x *= 1 - share;
    left.y *= 1 - share;
    return share === 1;
  }

  /** Turns `left` along the wall that `end` touches. Ledges and impassable ground have edges along the axes. */
  private deflect({ sight, radius }: Body, move: Point): boolean {
    const { along, wall, left, best } = this;
    this.bestWorth = 0;
    wall.reach = radius + PROBE;
    const room = wall.measure(sight.grid, this.end) || 1;
    for (let way = 0; way < 3; way++) {
      along.x = way === 0 ? -wall.outY / room : +(way === 1);
      along.y = way === 0 ? wall.outX / room : +(way === 2);
      this.consider(sight, move);
    }
    left.x = best.x;
    left.y = best.y;
    return this.bestWorth > 0;
  }

  private consider(sight: Sightline, move: Point): void {
    const { along, left, end, best } = this;
    const length = left.x * along.x + left.y * along.y;
    const worth = length * (move.x * along.x + move.y * along.y);
    const probe = Math.max(-PROBE, Math.min(PROBE, length));
    const { line } = sight.from(end);
    line.bx = end.x + along.x * probe;
    line.by = end.y + along.y * probe;
    if (worth <= this.bestWorth || Math.abs(length) < SKIN || !sight.isWalkable()) return;
    this.bestWorth = worth;
    best.x = along.x * length;
    best.y = along.y * length;
  }
}
