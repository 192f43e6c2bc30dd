import { norm } from '../storage/geometry.js';
import { Table } from '../storage/table.js';

/** A threat that has not moved for this many seconds counts as standing, so hosts may move it less often than they tick. */
const STANDING_AFTER = 0.25;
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
  velocityX = this.column('velocityX', Float64Array);
  velocityY = this.column('velocityY', Float64Array);
  /** 1 once it has been found in a route's way. Every corridor then goes round it, from any distance. */
  isGuard = this.column('isGuard', Uint8Array);
  private guardX = this.column('guardX', Float64Array);
  private guardY = this.column('guardY', Float64Array);
  private lastX = this.column('lastX', Float64Array);
  private lastY = this.column('lastY', Float64Array);
  private secondsStill = this.column('secondsStill', Float64Array);

  /** Changes whenever a disc is added, moved or removed, or comes to rest. */
  version = 0;
  /** Changes whenever a guard is appointed. */
  guardVersion = 0;
  /** No threat has come nearer to anything by more than this since the tick before. */
  largestMove = 0;
  topSpeed = 0;
  hasNewcomer = false;

  create(serial: number, x: number, y: number, radius: number, holder: number): number {
    const id = this.add(serial);
    this.x[id] = this.lastX[id] = x;
    this.y[id] = this.lastY[id] = y;
    this.radius[id] = radius;
    this.holder[id] = holder;
    this.secondsStill[id] = STANDING_AFTER;
    this.hasNewcomer ||= holder === 0;
    this.version++;
    return id;
  }

  override delete(id: number): void {
    super.delete(id);
    this.version++;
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

  /** Estimates each velocity from how far the host has moved the threat. */
  observe(clock: { dt: number }): void {
    const { x, y, lastX, lastY, velocityX, velocityY, secondsStill } = this;
    let largestMove = this.hasNewcomer ? Infinity : 0;
    let topSpeed = 0;
    for (let id = 0; id < this.count; id++) {
      const dx = x[id] - lastX[id];
      const dy = y[id] - lastY[id];
      if (dx !== 0 || dy !== 0) {
        const moved = norm(dx, dy);
        const seconds = clock.dt + (secondsStill[id] < STANDING_AFTER ? secondsStill[id] : 0);
        const perSecond = moved > 2 * this.radius[id] + TELEPORT_CELLS || seconds < INSTANT ? 0 : 1 / seconds;
        velocityX[id] = dx * perSecond;
        velocityY[id] = dy * perSecond;
        lastX[id] = x[id];
        lastY[id] = y[id];
        secondsStill[id] = 0;
        if (moved > largestMove) largestMove = moved;
        if (this.isGuard[id] && norm(x[id] - this.guardX[id], y[id] - this.guardY[id]) > GUARD_SLACK)
          this.isGuard[id] = 0;
        this.version++;
      } else if (secondsStill[id] < STANDING_AFTER) {
        secondsStill[id] += clock.dt;
        if (secondsStill[id] >= STANDING_AFTER) {
          velocityX[id] = velocityY[id] = 0;
          this.version++;
        }
      }
      const speed = norm(velocityX[id], velocityY[id]);
      if (speed > topSpeed) topSpeed = speed;
    }
    this.largestMove = largestMove;
    this.topSpeed = topSpeed;
    this.hasNewcomer = false;
  }
}
