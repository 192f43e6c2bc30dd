import { describe, expect, it } from 'vitest';
import { createPathQuery, DEFAULT_BUDGET, MAX_COST, NavigationWorld } from '../src/index.js';
import { at, cost, draw, FLYER, flow, guide, publish, query, SOLID, WALKER } from './worlds.js';

describe('a query', () => {
  it('is complete and frozen when it is made, and works after JSON', () => {
    const made = query(at(0), at(2), { budget: { expandedNodes: 9 } });
    expect(made.budget).toEqual({ ...DEFAULT_BUDGET, expandedNodes: 9 });
    expect([made, made.budget, made.agent, made.start.cell].every(Object.isFrozen)).toBe(true);
    const world = publish(draw([['...']]));
    const copy = JSON.parse(JSON.stringify(made));
    expect(world.requestGuide(copy).lease.route).toBe(world.requestGuide(made).lease.route);
    expect(() => world.requestGuide({ ...copy, budget: undefined })).toThrow('query.budget must be filled in');
    expect(() => world.requestGuide({ ...copy, budget: { lookupProbes: 5 } })).toThrow('budget.endpointCandidates');
  });

  it.each([
    [{ budget: { expandedNodes: Infinity } }, 'budget.expandedNodes must be a whole number'],
    [{ budget: { nodes: 1 } }, 'got "nodes"'],
    [{ agent: { radius: -1, height: 1 } }, 'agent.radius must be'],
    [{ agent: { radius: 1 } }, 'agent.height must be'],
    [{ agent: { ...WALKER, media: ['solid', 'gas'] }, startMedium: undefined }, 'startMedium must be one of'],
    [{ startMedium: 'unknown' }, 'startMedium must be one of'],
    [{ targetMedia: [] }, 'targetMedia must be at least one medium'],
    [{ start: at(0) }, 'each field of start must be one of foot, cell'],
    [{ start: { foot: at(0), cell: at(0) } }, 'start must be'],
    [{ start: { foot: at(Number.NaN) } }, 'start.foot.x must be'],
    [{ end: { foot: at(0), resolution: 'nearest' } }, 'end.maxDistance must be a number'],
    [{ end: { foot: at(0), maxDistance: 2 } }, 'end.maxDistance must be left out'],
  ])('refuses %j', (options, message) => {
    expect(() => createPathQuery({ ...query(at(0), at(0)), ...options })).toThrow(message);
  });
});

describe('each status', () => {
  const world = publish(draw([['..#.$$.#.']], { legend: { $: { ...SOLID, enterCost: MAX_COST - 1 } } }));
  it.each([
    ['no-map', { mapId: 'other', ...at(0) }, at(1), {}],
    ['invalid-profile', at(0), at(1), { startMedium: 'gas' }],
    ['invalid-profile', at(0), at(1), { targetMedia: ['solid', 'gas'] }],
    ['invalid-profile', at(0), at(1), { agent: { radius: 500, height: 1 } }],
    ['invalid-start', at(2), at(1), {}],
    ['invalid-end', at(0), { foot: at(0.5, 9) }, {}],
    ['no-path', at(0), at(8), {}],
    [
      'no-path',
      at(0),
      at(1),
      {
        agent: { ...WALKER, media: ['solid', 'gas'] },
        startMedium: 'solid',
        targetMedia: ['gas'],
        allowTransitions: false,
      },
    ],
    ['budget-exceeded', at(0), at(1), { budget: { expandedNodes: 0 } }],
    ['cost-overflow', at(3), at(6), {}],
    ['stale', at(0), at(1), { areaPolicy: { id: 'none', revision: 1 } }],
  ])('%s occurs, case %#', (status, ...trip) => {
    expect(cost(world, ...trip)).toBe(status);
    expect(world.usage.leases).toBe(0);
  });

  it('success occurs up to the greatest cost, and at no distance', () => {
    expect([cost(world, at(3), at(4)), cost(world, at(0), at(0))]).toEqual([MAX_COST, 0]);
  });

  it('unsupported occurs for the wrong method', () => {
    expect(guide(world, at(0), at(1), { algorithm: 'flow-field' }).status).toBe('unsupported');
    expect(guide(world, at(0), at(1), { flowField: {} }).status).toBe('unsupported');
    expect(flow(world, at(0), at(1), { algorithm: 'a-star' }).status).toBe('unsupported');
  });

  it('no-map occurs in an empty world, and capacity-exceeded in a full one', () => {
    expect(cost(new NavigationWorld(), at(0), at(1))).toBe('no-map');
    expect(cost(publish(draw([['..']]), { maxLeases: 0 }), at(0), at(1))).toBe('capacity-exceeded');
  });
});

describe('a budget of zero', () => {
  it.each([
    ['connectionLegs', 'addConnection'],
    ['transitionCandidates', 'addTransition'],
    ['transitionPairs', 'addTransition'],
  ])('turns %s off, and then never claims that there is no way', (category, add) => {
    const outcomes = [
      ['.#.', '...'],
      ['.#.', '.#.'],
    ].map((rows) => {
      const drawing = draw([rows]);
      drawing.builder[add]({ id: 'over', from: at(0), to: at(2) });
      return cost(publish(drawing), at(0), at(2), { budget: { [category]: 0 } });
    });
    expect(outcomes).toEqual([4, 'budget-exceeded']);
  });

  it('turns shortcuts off', () => {
    const budget = { coveredVolumeIntervals: 0 };
    expect(cost(publish(draw([['  ', '  ']])), at(0), at(1, 1), { agent: FLYER, budget })).toBe(2);
  });

  it.each(['lookupProbes', 'endpointCandidates', 'expandedNodes', 'evaluatedEdges', 'traceIntervals'])(
    'stops a request that needs %s',
    (category) => {
      const result = guide(publish(draw([['...']])), { foot: at(0.6, 0.5) }, at(2), { budget: { [category]: 0 } });
      expect(result).toMatchObject({
        status: 'budget-exceeded',
        message: expect.stringContaining(category),
        work: { [category]: 0 },
      });
    },
  );
});

describe('an endpoint', () => {
  const nearest = (foot, maxDistance) => ({ foot, resolution: 'nearest', maxDistance });
  const endOf = ({ lease, status }) => lease?.route.steps.at(-1).cell ?? status;

  it('that is strict needs room for the body at the very point', () => {
    const world = publish(draw([['..#']]));
    expect([1.75, 1.8].map((x) => endOf(guide(world, at(0), { foot: at(x, 0.5) })))).toEqual([at(1), 'invalid-end']);
    expect(endOf(guide(world, at(0), nearest(at(1.8, 0.5), 1)))).toEqual(at(1));
  });

  it('moves to the nearest anchor within its limit, from a wall or from outside', () => {
    const world = publish(draw([['..####']]));
    expect([3.9, 4].map((limit) => endOf(guide(world, at(0), nearest(at(5.5, 0.5), limit))))).toEqual([
      'invalid-end',
      at(1),
    ]);
    expect(endOf(guide(world, at(0), nearest(at(1.4, -300, 20), 1e6)))).toEqual(at(1));
  });

  it('does not move through a wall, nor onto a cell that the agent may not use', () => {
    const world = publish(draw([['.#~~s~.']], { legend: { s: { ...SOLID, requires: ['swim'] } } }));
    expect(endOf(guide(world, at(6), nearest(at(2.5, 0.5), 9)))).toEqual(at(6));
    expect(endOf(guide(world, at(0), nearest(at(2.5, 0.5), 3)))).toBe('invalid-end');
  });

  it('keeps to its map where maps overlap, and else takes the first by id', () => {
    const world = publish([draw([['.#.']], { id: 'b' }), draw([['...']], { id: 'a' })]);
    const across = (mapId) => cost(world, { foot: at(0.5, 0.5), mapId }, { foot: at(2.5, 0.5), mapId });
    expect([undefined, 'a', 'b'].map(across)).toEqual([2, 2, 'no-path']);
    expect(guide(world, at(0), at(2)).message).toContain('needs a mapId');
  });
});
