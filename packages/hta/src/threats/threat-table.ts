import { ALL_CATEGORIES } from '../map/categories.js';
import { norm, SOME_DOUBLE } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import { Table } from '../storage/table.js';

/** A threat stands once it has been still for this many seconds, and for this many times as long as its last move took. */
const STANDING_AFTER = 0.25;
const OVERDUE = 1.25;
/** In seconds. A move after a pause this long says nothing about its velocity. */
const LONGEST_PAUSE = 2;
/** Up to this many threats that outrun the rest, and this many cells a second, are sprinters. */
const MOST_SPRINTERS = 8;
const LEAST_SPRINT = 4;
/** A move longer than the threat's width plus this many cells is a teleport, which says nothing about its velocity. */
const TELEPORT_CELLS = 8;
/** In seconds: too short a time to tell a velocity from. */
const INSTANT = 1e-6;
/** A guard that has moved this many cells no longer guards its passage. */
const GUARD_SLACK = 1;

/** Every disc that routes go round, in cell units: the threats, and the bodies of navigators that hold their ground. */
export class ThreatTable extends Table {
  x = this.column('x', Float64Array, { isRequired: true });
  y = this.column('y', Float64Array, { isRequired: true });
  radius = this.column('radius', Float64Array, { isRequired: true });
  /** x, y and radius as the host gave them. */
  given = this.column('given', Float64Array, { width: 3, isRequired: true });
  /** 0 for a threat, else one more than the id of the navigator whose body this is. */
  holder = this.column('holder', Int32Array);
  affects = this.column('affects', Uint32Array, { initial: ALL_CATEGORIES });
  velocityX = this.column('velocityX', Float64Array);
  velocityY = this.column('velocityY', Float64Array);
  /** 1 once it has been found in a route's way. Every corridor then goes round it, from any distance. */
  isGuard = this.column('isGuard', Uint8Array);
  private guardX = this.column('guardX', Float64Array);
  private guardY = this.column('guardY', Float64Array);
  private lastX = this.column('lastX', Float64Array);
  private lastY = this.column('lastY', Float64Array);
  /** Since its last move, up to `LONGEST_PAUSE`. Hosts may move a threat less often than they tick. */
  secondsStill = this.column('secondsStill', Float64Array);
  /** Between its last two moves. */
  private secondsAMove = this.column('secondsAMove', Float64Array);
  speed = this.column(null, Float64Array);

  /** Changes whenever a disc is added, moved or removed, or comes to rest. */
  version = 0;
  /** The `version` at which a disc last left a post where it may have barred the way. */
  freedVersion = 0;
  /** Changes whenever a guard is appointed. */
  guardVersion = 0;
  /** No threat has come nearer to anything by more than this since the tick before. */
  largestMove = SOME_DOUBLE;
  /** No threat is faster than this but the sprinters, which are listed so that they widen only the scans near them. */
  usualSpeed = SOME_DOUBLE;
  readonly sprinters = new NodeList();
  hasNewcomer = false;

  create(serial: number, x: number, y: number, radius: number, holder: number): number {
    const id = this.add(serial);
    this.x[id] = this.lastX[id] = x;
    this.y[id] = this.lastY[id] = y;
    this.radius[id] = radius;
    this.holder[id] = holder;
    this.hasNewcomer ||= holder === 0;
    this.version++;
    return id;
  }

  override delete(id: number): void {
    super.delete(id);
    this.freedVersion = ++this.version;
  }

  /** After its radius, or whom it affects, has been changed. */
  noteChange(id: number): void {
    this.isGuard[id] = 0;
    this.hasNewcomer = true;
    this.freedVersion = ++this.version;
  }

  isMoving(id: number): boolean {
    return this.velocityX[id] !== 0 || this.velocityY[id] !== 0;
  }

  appointGuard(id: number): void {
    if (this.isGuard[id]) return;
    this.isGuard[id] = 1;
    this.guardX[id] = this.x[id];
    this.guardY[id] = this.y[id];
    this.guardVersion++;
  }

  /** Estimates each velocity from how far the host has moved the threat, and how long after the move before. */
  observe(clock: { dt: number }): void {
    const { x, y, lastX, lastY, velocityX, velocityY, secondsStill, secondsAMove, speed } = this;
    let largestMove = this.hasNewcomer ? Infinity : 0;
    for (let id = 0; id < this.count; id++) {
      const dx = x[id] - lastX[id];
      const dy = y[id] - lastY[id];
      if (dx !== 0 || dy !== 0) {
        const moved = norm(dx, dy);
        const seconds = clock.dt + secondsStill[id];
        const isLeap = moved > 2 * this.radius[id] + TELEPORT_CELLS || secondsStill[id] >= LONGEST_PAUSE;
        const perSecond = isLeap || seconds < INSTANT ? 0 : 1 / seconds;
        if (secondsStill[id] >= STANDING_AFTER && !this.isMoving(id)) this.freedVersion = this.version + 1;
        velocityX[id] = dx * perSecond;
        velocityY[id] = dy * perSecond;
        lastX[id] = x[id];
        lastY[id] = y[id];
        secondsAMove[id] = seconds;
        secondsStill[id] = 0;
        if (moved > largestMove) largestMove = moved;
        if (this.isGuard[id] && norm(x[id] - this.guardX[id], y[id] - this.guardY[id]) > GUARD_SLACK) {
          this.isGuard[id] = 0;
          this.freedVersion = this.version + 1;
        }
        this.version++;
      } else if (secondsStill[id] < LONGEST_PAUSE && this.serial[id] !== 0) {
        secondsStill[id] += clock.dt;
        const patience = Math.min(LONGEST_PAUSE, Math.max(STANDING_AFTER, OVERDUE * secondsAMove[id]));
        if (secondsStill[id] >= patience && this.isMoving(id)) {
          velocityX[id] = velocityY[id] = 0;
          this.version++;
        }
      }
      speed[id] = norm(velocityX[id], velocityY[id]);
    }
    this.largestMove = largestMove;
    this.hasNewcomer = false;
    this.findSprinters();
  }

  private findSprinters(): void {
    const { speed, sprinters } = this;
    for (let limit = LEAST_SPRINT; ; limit *= 2) {
      let usualSpeed = 0;
      sprinters.count = 0;
      for (let id = 0; id < this.count && sprinters.count <= MOST_SPRINTERS; id++) {
        if (speed[id] > limit) sprinters.push(id);
        else if (speed[id] > usualSpeed) usualSpeed = speed[id];
      }
      this.usualSpeed = usualSpeed;
      if (sprinters.count <= MOST_SPRINTERS) return;
    }
  }
}
