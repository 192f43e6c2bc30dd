import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RouteWalker, SegmentPosition, WaypointGraph } from '../src/index.js';
import { allows, anyFilter, anyGraph, anyPoint, build, pick } from './graphs.js';

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
const pointOf = (end) => (end.segment ? between(end.segment.node1, end.segment.node2, end.t) : end);
const isOn = (p, a, b) => gap(a, p) + gap(p, b) - gap(a, b) < 1e-9;

/** The first point that a ray shares with a segment, by Cramer's rule. */
function firstShared(from, to, { node1: a, node2: b }) {
  const [rx, ry, sx, sy, qx, qy] = [to.x - from.x, to.y - from.y, b.x - a.x, b.y - a.y, a.x - from.x, a.y - from.y];
  const determinant = rx * sy - ry * sx;
  if (determinant === 0) {
    return [from, a, b]
      .filter((p) => isOn(p, a, b) && isOn(p, from, to))
      .sort((p, q) => gap(from, p) - gap(from, q))[0];
  }
  const [alongRay, t] = [(qx * sy - qy * sx) / determinant, (qx * ry - qy * rx) / determinant];
  return alongRay >= 0 && alongRay <= 1 && t >= 0 && t <= 1 ? between(a, b, t) : undefined;
}

describe('raycast', () => {
  // biome-ignore format: a table
  it.each([
    ['crosses', [1, 1], [1, -1], [{ x: 1, y: 0, t: 0.25, distance: 1 }]],
    ['runs parallel', [0, 1], [4, 1], []],
    ['stops short', [1, 2], [1, 0.001], []],
    ['ends on the segment', [1, 2], [1, 0], [{ t: 0.25, distance: 2 }]],
    ['starts on the segment', [1, 0], [1, 2], [{ t: 0.25, distance: 0 }]],
    ['touches an end', [4, 1], [4, -1], [{ t: 1, distance: 1 }]],
    ['runs along it from outside', [6, 0], [-6, 0], [{ x: 4, t: 1, distance: 2 }]],
    ['runs along it from inside', [3, 0], [-6, 0], [{ x: 3, t: 0.75, distance: 0 }]],
    ['is collinear but apart', [5, 0], [6, 0], []],
    ['is a point on it', [2, 0], [2, 0], [{ t: 0.5, distance: 0 }]],
    ['is a point off it', [2, 1], [2, 1], []],
  ])('handles a ray that %s', (_, [x1, y1], [x2, y2], hits) => {
    const { graph } = build([[0, 0], [4, 0]]);
    expect(graph.raycast({ x: x1, y: y1 }, { x: x2, y: y2 })).toMatchObject(hits);
  });

  it('agrees with brute force after any edits', () => {
    const rays = fc.array(fc.tuple(anyPoint, anyPoint, anyFilter), { minLength: 8 });
    const property = fc.property(anyGraph, rays, (graph, queries) => {
      for (const [from, to, filter] of queries) {
        const hits = graph.raycast(from, to, filter);
        const crossed = [...graph.segments].filter((s) => allows(filter, s) && firstShared(from, to, s));
        expect(crossed.map((s) => hits.filter(({ segment }) => segment === s).length)).toEqual(hits.map(() => 1));
        hits.forEach((hit, i) => {
          const expected = firstShared(from, to, hit.segment);
          const errors =
            gap(hit, expected) + gap(pointOf(hit), expected) + Math.abs(hit.distance - gap(from, expected));
          expect(errors).toBeLessThan(1e-9);
          expect(hit.distance).toBeGreaterThanOrEqual(hits[i - 1]?.distance ?? 0);
        });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('never slips through the joint of two segments', () => {
    // biome-ignore format: one point a column
    const { graph } = build([[-7.3, 0.9], [0.1, 0.7], [9.7, 1.3]]);
    for (let i = 1; i < 2000; i++) {
      const from = { x: Math.sin(i) * 3, y: 5 + Math.cos(i * 3) };
      expect(graph.raycast(from, between(from, graph.getNode(2), 1.7)).length).toBeGreaterThan(0);
    }
  });

  it('looks at few of 100,000 segments, even along a diagonal', () => {
    const graph = new WaypointGraph();
    let looks = 0;
    for (let i = 0; i < 100_000; i++) {
      const [x, y] = [(i % 400) * 2, Math.floor(i / 400) * 2];
      const segment = graph.addSegment(graph.addNode({ x, y }), graph.addNode({ x: x + 1, y }));
      // Every segment that a query considers goes through the filter.
      Object.defineProperty(segment, 'properties', { get: () => looks++ * 0 });
    }
    expect(graph.raycast({ x: 0.5, y: 0 }, { x: 500.5, y: 500 })).toHaveLength(250);
    expect(graph.nearestPosition({ x: 300.5, y: 200.25 })).toMatchObject({ x: 300.5, y: 200 });
    expect(looks).toBeLessThan(400);
  });
});

describe('nearest', () => {
  function distanceToSegment(p, { node1: a, node2: b }) {
    const isBeside = Math.abs(gap(p, a) ** 2 - gap(p, b) ** 2) < gap(a, b) ** 2;
    const height = Math.abs((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)) / gap(a, b);
    return isBeside ? height : Math.min(gap(p, a), gap(p, b));
  }

  it('agrees with brute force after any edits', () => {
    const property = fc.property(anyGraph, anyPoint, anyFilter, (graph, point, filter) => {
      const squared = ({ x, y }) => (x - point.x) ** 2 + (y - point.y) ** 2;
      expect(graph.nearestNode(point)).toBe([...graph.nodes].sort((a, b) => squared(a) - squared(b))[0]);
      const allowed = [...graph.segments].filter((segment) => allows(filter, segment));
      const least = Math.min(...allowed.map((segment) => distanceToSegment(point, segment)));
      const hit = graph.nearestPosition(point, filter);
      expect(hit?.distance ?? Infinity).toBeCloseTo(least, 9);
      expect(hit ? gap(pointOf(hit), point) : Infinity).toBeCloseTo(least, 9);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  it('finds nothing in an empty graph or past maxDistance', () => {
    const { graph } = build([[3, 4]], [[1, 1]]);
    const origin = { x: 0, y: 0 };
    expect(new WaypointGraph().nearestNode(origin)).toBeNull();
    expect(new WaypointGraph().raycast(origin, origin)).toEqual([]);
    expect(graph.nearestNode(origin, { maxDistance: 5 }).id).toBe(1);
    expect(graph.nearestPosition(origin, { maxDistance: 4.9 })).toBeNull();
  });
});

describe('route', () => {
  /** Bellman-Ford, with each end that is a place as one more vertex. */
  function shortest(graph, from, to, filter) {
    const edges = [...graph.segments].flatMap((segment) => {
      const stops = [
        [segment.node1, 0],
        [segment.node2, 1],
        ...[from, to].filter((end) => end.segment === segment).map((end) => [end, end.t]),
      ];
      const length = gap(segment.node1, segment.node2);
      return stops.flatMap(([a, s]) =>
        stops.filter(([, t]) => s === t || allows(filter, segment)).map(([b, t]) => [a, b, Math.abs(s - t) * length]),
      );
    });
    const best = new Map([[from, 0]]);
    for (let round = 0; round < graph.nodes.size + 2; round++) {
      for (const [a, b, cost] of edges)
        if (best.get(a) + cost < (best.get(b) ?? Infinity)) best.set(b, best.get(a) + cost);
    }
    return best.get(to);
  }

  it('is as short as brute force finds, and a walker walks just that', () => {
    const anyEnd = fc.tuple(fc.nat(999), fc.constantFrom(undefined, undefined, 0, 0.25, 0.7, 1));
    const trips = fc.array(fc.tuple(anyEnd, anyEnd, anyFilter), { minLength: 5 });
    const property = fc.property(anyGraph, trips, (graph, queries) => {
      const passed = [];
      for (const node of graph.nodes) graph.addTrigger(node, (event) => passed.push(event.node));
      for (const [first, second, filter] of queries) {
        const [from, to] = [first, second].map(([i, t]) =>
          t === undefined ? pick(graph.nodes, i) : { segment: pick(graph.segments, i), t },
        );
        const route = graph.route(from.id ?? from, to.id ?? to, filter);
        const length = shortest(graph, from, to, filter);
        expect(route.status).toBe(length === undefined ? 'none' : 'found');
        const walker = new RouteWalker(new SegmentPosition(graph), route);
        if (length === undefined) {
          expect(walker.status).toBe('blocked');
          continue;
        }
        expect(route.length).toBeCloseTo(length, 9);
        expect(route.points.reduce((sum, p, i) => sum + gap(p, route.points[i - 1] ?? pointOf(from)), 0)).toBeCloseTo(
          length,
          9,
        );
        const startNode = walker.position.node ?? from;
        passed.length = 0;
        let walked = 0;
        while (walker.status === 'moving') walked += 1.5 - walker.advance(1.5);
        expect(walker.status).toBe('arrived');
        expect(walked).toBeCloseTo(length, 9);
        expect(gap(walker.position, pointOf(to))).toBeLessThan(1e-9);
        const others = (nodes) => nodes.filter((node) => node !== startNode && node !== walker.position.node);
        expect(others(passed)).toEqual(others(route.nodes));
      }
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });
});
