import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatNav, parseNav, RouteWalker, SegmentPosition } from '../src/index.js';
import { anyGraph, build, pick } from './graphs.js';

/** A ledge at node 1, a drop from it to node 2, and a ramp back up by node 3. */
const ledge = () =>
  build(
    [
      [0, 3],
      [0, 0],
      [4, 0],
    ],
    [
      [1, 2, { oneWay: true }],
      [2, 3],
      [3, 1],
    ],
  );

describe('one-way segments and costs', () => {
  it('keep a route from climbing back up a drop, from a node or from part of the way down', () => {
    const {
      graph,
      segments: [drop],
    } = ledge();
    const on = (t) => ({ segment: drop, t });
    const trips = [
      [1, 2],
      [2, 1],
      [on(0.5), 1],
      [2, on(0.5)],
      [on(0.75), on(0.25)],
    ];
    expect(trips.map((ends) => graph.route(...ends).length)).toEqual([3, 9, 10.5, 10.5, 10.5]);
    graph.setOneWay(drop, false);
    expect(graph.route(2, 1).length).toBe(3);
  });

  it('keep a position from going against one', () => {
    const {
      graph,
      segments: [drop, floor],
    } = ledge();
    const falling = new SegmentPosition(graph, { segment: drop, t: 0.5 });
    expect([falling.advance(-1), falling.advanceBy({ x: 0, y: 1 }), falling.y]).toEqual([-1, { x: 0, y: 1 }, 1.5]);
    const walking = new SegmentPosition(graph, { segment: floor, t: 0.5 });
    expect([walking.advance(-3, { carryOn: true }), walking.node.id]).toEqual([-1, 2]);
  });

  it('give the costs that Floyd and Warshall do', () => {
    const anySettings = fc.array(fc.tuple(fc.boolean(), fc.constantFrom(0, 0.25, 1, 1, 3)), { minLength: 9 });
    const property = fc.property(anyGraph, anySettings, fc.nat(), (graph, settings, first) => {
      const nodes = [...graph.nodes];
      const least = nodes.map((a) => nodes.map((b) => (a === b ? 0 : Infinity)));
      for (const [n, segment] of [...graph.segments].entries()) {
        const [oneWay, cost] = settings[n % settings.length];
        graph.setOneWay(segment, oneWay);
        graph.setCost(segment, cost);
        const [a, b] = [segment.node1, segment.node2].map((node) => nodes.indexOf(node));
        least[a][b] = Math.min(least[a][b], cost * segment.length);
        if (!oneWay) least[b][a] = Math.min(least[b][a], cost * segment.length);
      }
      for (const via of nodes.keys()) {
        for (const row of least) for (const to of nodes.keys()) row[to] = Math.min(row[to], row[via] + least[via][to]);
      }
      for (const [to, expected] of least[first % nodes.length].entries()) {
        const { status, cost, legs } = graph.route(pick(graph.nodes, first), nodes[to]);
        expect(status === 'found' ? cost : Infinity).toBeCloseTo(expected, 9);
        expect(legs.filter((leg) => leg.segment.oneWay && leg.to < leg.from)).toEqual([]);
      }
      const filled = ({ segments }) => [...segments].map((segment) => ({ oneWay: false, cost: 1, ...segment }));
      expect(filled(parseNav(formatNav(graph)))).toEqual(filled(graph));
    });
    fc.assert(property, { seed: 11, numRuns: 60 });
  });

  it('are written to a file only where they are used, and refused when they are bad', () => {
    const { graph, segments } = ledge();
    graph.setCost(segments[1], 2.5);
    const text = formatNav(graph);
    expect(text.match(/\(properties 0\).*/g)).toEqual([
      '(properties 0) (one-way))',
      '(properties 0) (cost 2.5))',
      '(properties 0))',
    ]);
    expect(() => parseNav(text.replace('2.5', '-1'))).toThrow('expected a cost from 0 to 1e9');
    expect(() => graph.addSegment(1, 2, { cost: NaN })).toThrow('cost must be a number from 0');
    expect(() => graph.addSegment(1, 2, { oneway: true })).toThrow('must be properties, oneWay or cost, got "oneway"');
    expect(() => graph.setOneWay(segments[0], 1)).toThrow('oneWay must be true or false');
    expect(formatNav(graph)).toBe(text);
  });
});

describe('splitting a segment', () => {
  const line = () =>
    build(
      [
        [0, 0],
        [8, 0],
      ],
      [[1, 2, { properties: 5, oneWay: true, cost: 2 }]],
    );

  it('makes two like it, and leaves positions and triggers where they were', () => {
    const {
      graph,
      segments: [segment],
    } = line();
    const positions = [0.125, 0.75].map((t) => new SegmentPosition(graph, { segment, t }));
    const passed = [];
    const triggers = [0.1875, 0.25, 0.5, 0.625].map((t) => graph.addTrigger({ segment, t }, ({ x }) => passed.push(x)));
    const node = graph.splitSegment({ segment, t: 0.25 }, { name: 'cut' });
    expect(node).toEqual({ id: 3, name: 'cut', x: 2, y: 0 });
    expect([...graph.segments]).toMatchObject(
      [2, 6].map((length) => ({ length, properties: 5, oneWay: true, cost: 2 })),
    );
    expect(positions.map(({ x, status }) => [x, status])).toEqual([
      [1, 'attached'],
      [6, 'attached'],
    ]);
    triggers[3].remove();
    positions[0].advance(9, { carryOn: true });
    expect([passed, graph.route(1, 2).cost]).toEqual([[1.5, 2, 4], 16]);
  });

  it('blocks a walker that was on it, which would else stop in the wrong place', () => {
    const {
      graph,
      segments: [segment],
    } = line();
    const walker = new RouteWalker(new SegmentPosition(graph), graph.route(1, 2));
    walker.advance(1);
    graph.splitSegment({ segment, t: 0.5 });
    expect([walker.status, walker.position.x]).toEqual(['blocked', 1]);
  });

  it('changes nothing at an end, or when it is refused', () => {
    const {
      graph,
      segments: [segment],
    } = line();
    expect(graph.splitSegment({ segment, t: 1 }).id).toBe(2);
    expect(() => graph.splitSegment({ segment, t: 0.5 }, { id: 1 })).toThrow('id must be');
    expect(() => graph.splitSegment(1)).toThrow('place must be a place');
    expect([graph.nodes.size, ...graph.segments]).toEqual([2, segment]);
  });
});
