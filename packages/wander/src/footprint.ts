import { type ReadonlyWalkView, Sweep } from '@navgym/grid';
import type { Collider } from '@navgym/scene-contract';

/** In cells. A shallower overlap is a touch. */
const TOUCH_DEPTH = 1e-9;
/** In cells. An actor without a collider is a dot, so that it too has a depth to reduce inside a wall. */
const DOT_RADIUS = 1e-6;

/**
 * A collider against the walls, in cell units. Circles and boxes are both a box grown by a radius. Positions are
 * fields rather than arguments, because engines allocate to pass doubles.
 */
export class Footprint {
  /** The step to judge. */
  readonly step = new Sweep();
  private readonly walls: ReadonlyWalkView;
  private halfWidth = 0;
  private halfHeight = 0;
  private x = 0;
  private y = 0;
  private totalDepth = 0;
  private greatestDepth = 0;

  constructor(walls: ReadonlyWalkView) {
    this.walls = walls;
  }

  setCollider(collider: Collider | null): void {
    const { cellSize } = this.walls;
    // Branches, not conditional expressions: one that mixes a constant with a quotient is boxed on the heap.
    this.halfWidth = this.halfHeight = this.step.radius = 0;
    if (!collider) {
      this.step.radius = DOT_RADIUS;
    } else if (collider.kind === 'circle') {
      this.step.radius = collider.radius / cellSize;
    } else {
      this.halfWidth = collider.halfWidth / cellSize;
      this.halfHeight = collider.halfHeight / cellSize;
    }
  }

  /** Whether the collider can stand on the centre of a cell. */
  fitsOn(col: number, row: number): boolean {
    const { step } = this;
    step.ax = step.bx = col + 0.5;
    step.ay = step.by = row + 0.5;
    return this.isStepClear();
  }

  /** Whether the collider overlaps no wall anywhere along the step. */
  isStepClear(): boolean {
    const { step } = this;
    const { bits } = this.walls;
    if (this.halfWidth === 0) return step.clears(bits);
    // A moving box is judged by the box around both its ends, which errs on the safe side.
    const firstCol = Math.floor(Math.min(step.ax, step.bx) - this.halfWidth + TOUCH_DEPTH);
    const lastCol = Math.floor(Math.max(step.ax, step.bx) + this.halfWidth - TOUCH_DEPTH);
    const firstRow = Math.floor(Math.min(step.ay, step.by) - this.halfHeight + TOUCH_DEPTH);
    const lastRow = Math.floor(Math.max(step.ay, step.by) + this.halfHeight - TOUCH_DEPTH);
    if (firstCol < 0 || firstRow < 0 || lastCol >= bits.width || lastRow >= bits.height) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let col = firstCol; col <= lastCol; col++) if (bits.get(col, row)) return false;
    }
    return true;
  }

  /** Whether the step starts in a wall and ends less deep: in total, and in no cell deeper than the deepest before. */
  isStepOutward(): boolean {
    const { step } = this;
    this.x = step.ax;
    this.y = step.ay;
    this.measureDepth();
    const { totalDepth, greatestDepth } = this;
    if (greatestDepth <= TOUCH_DEPTH) return false;
    // The middle is measured too, so that a long step cannot come out on the far side of a wall.
    for (let half = 1; half <= 2; half++) {
      this.x = step.ax + (step.bx - step.ax) * 0.5 * half;
      this.y = step.ay + (step.by - step.ay) * 0.5 * half;
      this.measureDepth();
      if (this.totalDepth >= totalDepth || this.greatestDepth > greatestDepth) return false;
    }
    return true;
  }

  private measureDepth(): void {
    const { x, y, halfWidth, halfHeight } = this;
    const { radius } = this.step;
    const { bits } = this.walls;
    const firstCol = Math.max(-1, Math.floor(x - halfWidth - radius));
    const lastCol = Math.min(bits.width, Math.floor(x + halfWidth + radius));
    const lastRow = Math.min(bits.height, Math.floor(y + halfHeight + radius));
    this.totalDepth = 0;
    this.greatestDepth = 0;
    for (let row = Math.max(-1, Math.floor(y - halfHeight - radius)); row <= lastRow; row++) {
      for (let col = firstCol; col <= lastCol; col++) {
        if (!bits.get(col, row)) continue;
        const gapX = Math.abs(x - col - 0.5) - 0.5 - halfWidth;
        const gapY = Math.abs(y - row - 0.5) - 0.5 - halfHeight;
        const depth = radius - (gapX > 0 && gapY > 0 ? Math.sqrt(gapX * gapX + gapY * gapY) : Math.max(gapX, gapY));
        if (depth <= 0) continue;
        // A box counts area, because its depth in one cell can stay level while it slides out.
        this.totalDepth += radius > 0 ? depth : gapX * gapY;
        this.greatestDepth = Math.max(this.greatestDepth, depth);
      }
    }
  }
}
