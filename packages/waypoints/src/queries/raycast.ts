import type { Point, Segment, SegmentHit } from '../graph/elements.js';
import type { SegmentTest } from '../graph/filter.js';
import { distanceBetween, nearestT, pointAlong, side } from '../graph/geometry.js';
import type { GraphStore } from '../graph/graph-store.js';

export function raycast(store: GraphStore, from: Point, to: Point, allows: SegmentTest): SegmentHit[] {
  const hits: SegmentHit[] = [];
  for (const { segment } of store.segmentTree.along(from, to).sort((a, b) => a.order - b.order)) {
    const hit = allows(segment) && cross(segment, from, to);
    if (hit) hits.push(hit);
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

/**
 * Where a ray meets a segment whose box overlaps its own.
 *
 * It decides by which side of the other line each end lies on. Segments that share a node, and rays that share an end,
 * compute the same number for it, so rounding never lets a ray slip between them.
 */
function cross(segment: Segment, from: Point, to: Point): SegmentHit | undefined {
  const { node1, node2 } = segment;
  const side1 = side(from, to, node1.x, node1.y);
  const side2 = side(from, to, node2.x, node2.y);
  const sideFrom = side(node1, node2, from.x, from.y);
  const sideTo = side(node1, node2, to.x, to.y);
  if (Math.sign(side1) * Math.sign(side2) > 0 || Math.sign(sideFrom) * Math.sign(sideTo) > 0) return undefined;

  const isCollinear = side1 === side2 || sideFrom === sideTo;
  const t = isCollinear ? nearestT(segment, from) : Math.abs(side1 / (side1 - side2));
  let { x, y } = pointAlong(segment, t);
  if (t > 0 && t < 1) {
    // Take from the ray whatever it knows exactly.
    if (sideFrom === 0 || from.x === to.x) x = from.x;
    else if (sideTo === 0) x = to.x;
    if (sideFrom === 0 || from.y === to.y) y = from.y;
    else if (sideTo === 0) y = to.y;
  }
  return { x, y, segment, t, distance: distanceBetween(from, { x, y }) };
}
