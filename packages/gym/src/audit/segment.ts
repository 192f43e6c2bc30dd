/**
 * A straight step in world units, with exact distances to it. None of this is shared with the navigator's gate, so
 * that one mistake cannot hide itself.
 */
export class Segment {
  fromX = 0;
  fromY = 0;
  toX = 0;
  toY = 0;

  distanceSqToPoint(x: number, y: number): number {
    const dx = this.toX - this.fromX;
    const dy = this.toY - this.fromY;
    const lengthSq = dx * dx + dy * dy;
    const along = lengthSq === 0 ? 0 : ((x - this.fromX) * dx + (y - this.fromY) * dy) / lengthSq;
    const share = Math.max(0, Math.min(1, along));
    const gapX = this.fromX + share * dx - x;
    const gapY = this.fromY + share * dy - y;
    return gapX * gapX + gapY * gapY;
  }

  /** Whether the step comes within `reach` of a box. A reach of 0 or less asks whether it goes that deep into it. */
  reachesBox(x: number, y: number, halfWidth: number, halfHeight: number, reach: number): boolean {
    if (reach <= 0) return this.crossesBox(x, y, halfWidth + reach, halfHeight + reach);
    // A box grown by a radius is two crossed boxes and a disc on each corner.
    if (this.crossesBox(x, y, halfWidth + reach, halfHeight)) return true;
    if (this.crossesBox(x, y, halfWidth, halfHeight + reach)) return true;
    for (let corner = 0; corner < 4; corner++) {
      const cornerX = corner & 1 ? x + halfWidth : x - halfWidth;
      const cornerY = corner & 2 ? y + halfHeight : y - halfHeight;
      if (this.distanceSqToPoint(cornerX, cornerY) < reach * reach) return true;
    }
    return false;
  }

  /** They cross unless one of three axes parts them: x, y, or the step's normal. */
  private crossesBox(x: number, y: number, halfWidth: number, halfHeight: number): boolean {
    const halfX = (this.toX - this.fromX) / 2;
    const halfY = (this.toY - this.fromY) / 2;
    const offsetX = this.fromX + halfX - x;
    const offsetY = this.fromY + halfY - y;
    return (
      Math.abs(offsetX) <= halfWidth + Math.abs(halfX) &&
      Math.abs(offsetY) <= halfHeight + Math.abs(halfY) &&
      Math.abs(offsetX * halfY - offsetY * halfX) <= halfWidth * Math.abs(halfY) + halfHeight * Math.abs(halfX)
    );
  }
}
