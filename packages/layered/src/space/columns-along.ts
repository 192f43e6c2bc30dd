import type { Geometry } from './geometry.js';
import type { Point } from './point.js';

/** A column of cells, and the shares of a move between which a body overlaps it. They may be below 0 and above 1. */
export interface Crossing {
  readonly x: number;
  readonly y: number;
  readonly enter: number;
  readonly leave: number;
}

/**
 * The columns that a body overlaps on a move, seen from above, in order of entering. The body is taken to have the
 * shape of a cell, around a circle of `radius`: on square cells, the box that voxel games collide.
 */
export function columnsAlong(geometry: Geometry, from: Point, to: Point, radius: number): Crossing[] {
  const { outline, pitchX, pitchY, outerRadius, innerRadius } = geometry;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // A cell is what lies between each pair of its opposite sides.
  const slabs = outline.slice(0, outline.length / 2).map((corner, at) => {
    const [x, y] = [(corner.x + outline[at + 1].x) / 2, (corner.y + outline[at + 1].y) / 2];
    const half = Math.sqrt(x * x + y * y);
    return { x: x / half, y: y / half, half: half + radius, pace: (dx * x + dy * y) / half };
  });
  const reach = outerRadius * (1 + radius / innerRadius);
  const [firstX, firstY] = [geometry.centreX(0, 0), geometry.centreY(0, 0)];
  const isHex = outline.length === 6;
  const crossings: Crossing[] = [];
  const lastRow = Math.floor((Math.max(from.y, to.y) + reach - firstY) / pitchY);
  for (let y = Math.ceil((Math.min(from.y, to.y) - reach - firstY) / pitchY) - Number(isHex); y <= lastRow; y++) {
    const shareAt = (side: number): number =>
      dy === 0 ? Number(side > 0) : Math.max(0, Math.min(1, (firstY + y * pitchY + side - from.y) / dy));
    const a = from.x + dx * shareAt(-reach);
    const b = from.x + dx * shareAt(isHex ? reach + pitchY / 2 : reach);
    const lastColumn = Math.floor((Math.max(a, b) + reach - firstX) / pitchX);
    for (let x = Math.ceil((Math.min(a, b) - reach - firstX) / pitchX) - Number(isHex); x <= lastColumn; x++) {
      const awayX = geometry.centreX(x, y) - from.x;
      const awayY = geometry.centreY(x, y) - from.y;
      let enter = -Infinity;
      let leave = Infinity;
      for (const slab of slabs) {
        const away = awayX * slab.x + awayY * slab.y;
        if (slab.pace !== 0) {
          const span = slab.half / Math.abs(slab.pace);
          enter = Math.max(enter, away / slab.pace - span);
          leave = Math.min(leave, away / slab.pace + span);
        } else if (Math.abs(away) >= slab.half) leave = -Infinity;
      }
      if (enter < leave && enter < 1 && leave > 0) crossings.push({ x, y, enter, leave });
    }
  }
  return crossings.sort((a, b) => a.enter - b.enter);
}
