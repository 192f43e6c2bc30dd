import type { Point, Segment } from './elements.js';

export function difference(to: Point, from: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

export function distanceBetween(a: Point, b: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** The point at `t` along a segment; exactly a node at 0 and 1. */
export function pointAlong({ node1, node2 }: Segment, t: number): Point {
  if (t === 1) return { x: node2.x, y: node2.y };
  return { x: node1.x + (node2.x - node1.x) * t, y: node1.y + (node2.y - node1.y) * t };
}

/** The `t` of a segment's nearest point to `point`. */
export function nearestT({ node1, node2 }: Segment, point: Point): number {
  const span = difference(node2, node1);
  const squared = dot(span, span);
  return squared === 0 ? 0 : Math.min(1, Math.max(0, dot(difference(point, node1), span) / squared));
}

/** How far `vector` reaches in a segment's direction; 0 if the segment has no length. */
export function project(vector: Point, { node1, node2, length }: Segment): number {
  return length === 0 ? 0 : vector.x * ((node2.x - node1.x) / length) + vector.y * ((node2.y - node1.y) / length);
}

/** Positive on one side of the line from `from` to `to`, negative on the other, 0 on it. */
export function side(from: Point, to: Point, x: number, y: number): number {
  return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}
