import { describe, expect, it } from 'vitest';
import { createPathQuery, NavigationWorld, walkerDiagonals } from '../src/index.js';
import { feetAlong, lengthOf, pointsOfBody } from './bodies.js';
import { cheapest, costAlong, graphOf, viewOf } from './oracle.js';
import { buildWorld, dice, randomChange, randomHills, randomWalk, seeds } from './random-worlds.js';
import { at, cost, draw, edit, flow, follow, GAS, guide, publish, SOLID, sideView, TOPOLOGIES } from './worlds.js';

const PERSON = { radius: 0.3, height: 1.8, maxStepUp: 1, maxDrop: 3 };
const person = (more = {}) => ({ agent: { ...PERSON, ...more } });
const DIAGONALS = { diagonals: walkerDiagonals };
const moves = (waypoints) => waypoints.map(({ move, foot }) => `${move} ${foot.x} ${foot.z}`);

describe('the waypoints of a ledge', () => {
  const cliff = () => publish(draw(sideView('   ', ' . ', '.# ', '## ', '##.')));

  it('go round its lip, and say how', () => {
    const expected = ['walk 0.5 2', 'step 0.5 3', 'walk 1.5 3', 'walk 2.5 3', 'drop 2.5 0'];
    expect(moves(guide(cliff(), at(0, 0, 2), at(2), person()).lease.route.waypoints)).toEqual(expected);
    const { field } = flow(cliff(), at(0, 0, 2), at(2), person()).lease;
    expect(moves(field.at({ cell: at(1, 0, 3) }, 'solid').waypoints)).toEqual(expected.slice(2));
  });

  it('are passed by a body that jumps over them or falls early, but not by one still below the lip', () => {
    const { lease } = guide(cliff(), at(0, 0, 2), at(2), person({ arrivalRadius: 0.2 }));
    const heading = (x, z) => moves([lease.advance(at(x, 0.5, z)).waypoint])[0];
    expect([heading(0.5, 2), heading(0.5, 2.9), heading(0.55, 3.25)]).toEqual([
      'step 0.5 3',
      'step 0.5 3',
      'walk 1.5 3',
    ]);
    expect([heading(1.5, 3), heading(2.4, 2.1)]).toEqual(['walk 2.5 3', 'drop 2.5 0']);
  });

  it('stop on the anchor where the exact end would put a slim body into a step', () => {
    const end = (x) =>
      guide(cliff(), at(0, 0, 2), { foot: at(x, 0.5, 2) }, person()).lease.route.waypoints.at(-1).foot.x;
    expect([end(0.65), end(0.9)]).toEqual([0.65, 0.5]);
  });

  it('climb and swim where a cell has that footing', () => {
    const legend = { H: { media: ['solid', 'gas'], footing: 'climb' }, w: { ...SOLID, footing: 'swim' } };
    const world = publish(draw(sideView('   .', '  H#', '  H#', 'w..#'), { legend }));
    const { route } = guide(world, at(1), at(3, 0, 3), person({ capabilities: ['climb'] })).lease;
    expect(route.waypoints.map(({ move }) => move)).toEqual(['walk', 'step', 'climb', 'climb', 'step', 'walk']);
    expect(guide(world, at(1), at(0), person({ capabilities: ['swim'] })).lease.route.waypoints[1].move).toBe('swim');
    expect(cost(world, at(1), at(3, 0, 3), person())).toBe('no-path');
  });
});

describe('every cell that a body fills or passes through', () => {
  const shut = [{ requires: ['key'] }, { radiusClearance: 0.05 }, { heightClearance: 1 }, { area: 'lava' }];
  const outcome = (rows, cell, ...ends) => {
    const world = publish(draw(sideView(...rows), { legend: { '?': { ...GAS, ...cell } } }));
    world.commitAreaPolicy({ id: 'p', revision: 1, areas: { lava: 'forbidden' } });
    world.step();
    return typeof cost(world, ...ends, { ...person(), areaPolicy: { id: 'p', revision: 1 } }) === 'number';
  };

  it.each(shut)('must not have %o, in a fall or overhead', (cell) => {
    const fall = (each) => outcome(['. ', '#?', '# ', '#.'], each, at(0, 0, 3), at(1));
    const pass = (each) => outcome([' ? ', '...'], each, at(0), at(2));
    expect([fall({}), fall(cell), pass({}), pass(cell)]).toEqual([true, false, true, false]);
  });

  it('must not be suppressed, though a head may be where there is no cell', () => {
    expect(cost(publish(draw(sideView('xxx', '...'))), at(0), at(2), person())).toBe(2);
    expect(cost(publish(draw(sideView('...'))), at(0), at(2), person())).toBe(2);
    const world = publish(draw(sideView('   ', '...')));
    const { lease } = guide(world, at(0), at(2), person());
    edit(world, { op: 'suppress-cell', at: at(1, 0, 1) });
    expect([lease.status, cost(world, at(0), at(2), person())]).toEqual(['stale', 'no-path']);
  });

  it("includes those under a wide body's rim, all the way down", () => {
    const storeys = (overhang) => [
      ['...###', '...###', '...###'],
      [` ${overhang}`, '   ###', '   ###'],
      Array(3).fill('   ...'),
    ];
    const legend = { k: { ...GAS, requires: ['key'] } };
    const wide = person({ radius: 0.6, height: 0.8, maxStepUp: 2 });
    const down = (row) => cost(publish(draw(storeys(row), { legend })), at(4, 1, 2), at(2, 1), wide);
    expect([typeof down('  ###'), down(' k###')]).toEqual(['number', 'no-path']);
  });
});

describe("the resolution 'nearest'", () => {
  const near = (x) => ({ cell: at(x), resolution: 'nearest', maxDistance: 2 });
  const endOf = ({ lease }) => follow(lease, at(-9), 99).foot.x;

  it('moves an end in a wall to the side that can be reached', () => {
    const world = publish(draw([['...#...']]));
    expect([at(0), at(6)].map((start) => endOf(guide(world, start, near(3))))).toEqual([2.5, 4.5]);
    const field = (start) => flow(world, start, near(3)).lease.field.at({ cell: start }, 'solid').cost;
    expect([field(at(0)), field(at(6))]).toEqual([2, 2]);
    expect(guide(world, at(6), near(2)).status).toBe('no-path');
  });

  it('takes the nearer side again once a way opens', () => {
    const world = publish(draw([['..##..', '..#...']]));
    const goal = { foot: at(2.4, 0.5), resolution: 'nearest', maxDistance: 1.8 };
    expect(guide(world, at(5), goal).lease.route.steps.at(-1).cell).toEqual(at(3, 1));
    edit(world, { op: 'set-connection', connection: { id: 'tunnel', from: at(3, 1), to: at(1, 1) } });
    expect(guide(world, at(5), goal).lease.route.steps.at(-1).cell).toEqual(at(1));
  });

  it('moves a start in a wall to either side, but no further', () => {
    const world = publish(draw([['...#...##.']]));
    expect([at(0), at(6)].map((end) => guide(world, near(3), end).lease.route.cost)).toEqual([2, 2]);
    expect(flow(world, near(3), at(6)).status).toBe('success');
    expect(guide(world, near(7), at(9)).status).toBe('no-path');
  });
});

describe('diagonals', () => {
  it('are taken only on request, and cut no corner', () => {
    const across = (rows, options, query) => cost(publish(draw([rows]), options), at(0), at(1, 1), query);
    expect(across(['..', '..'], DIAGONALS)).toBeCloseTo(Math.SQRT2, 4);
    expect([across(['..', '..'], {}), across(['..', '..'], DIAGONALS, { allowDiagonals: false })]).toEqual([2, 2]);
    expect([across(['.#', '..'], DIAGONALS), across(['. ', ' .'], DIAGONALS)]).toEqual([2, 'no-path']);
    expect(() => new NavigationWorld({ diagonals: true })).toThrow('diagonals must be the export walkerDiagonals');
  });

  it('come with routes that run straight over a slope', () => {
    const rows = (row) => Array(4).fill(row);
    const world = publish(draw([rows('...######'), rows('   ...###'), rows('      ...')]), DIAGONALS);
    const { waypoints } = guide(world, at(0), at(8, 3, 2), person()).lease.route;
    expect(waypoints.map(({ move }) => move)).toEqual(['walk', 'walk', 'step', 'walk', 'step', 'walk']);
    expect(lengthOf(waypoints)).toBeCloseTo(Math.hypot(8, 3) + 2, 6);
  });
});

describe.each(TOPOLOGIES)('on random %s hills', (topology) => {
  it('costs agree with an independent Dijkstra, and no part of a body enters a cell that it may not be in', () => {
    const seen = { step: 0, drop: 0, walk: 0, swim: 0, climb: 0 };
    for (const seed of seeds(14)) {
      const roll = dice(seed);
      const plan = randomHills(roll, topology);
      const { world, grids } = buildWorld(plan);
      const first = randomWalk(roll, plan, topology === 'rectangular' && seed % 2 ? { radius: 0.45 } : {});
      const graph = graphOf(plan, first);
      const { mayHoldHead } = viewOf(plan.maps[0], first, plan.policy);
      for (let trip = 0; trip < 12; trip++) {
        const { start, end } = randomWalk(roll, plan);
        const query = createPathQuery({ ...first, start, end });
        const routed = world.requestGuide(query);
        const flowed = world.requestFlowField(createPathQuery({ ...query, algorithm: 'flow-field' }));
        const expected = cheapest(graph, query);
        expect(routed.lease?.route.cost ?? routed.status, `seed ${seed}`).toBe(expected);
        expect(flowed.lease?.field.at(start, 'solid').cost ?? flowed.status, `seed ${seed}`).toBe(expected);
        if (!routed.lease) continue;
        const { waypoints, steps } = routed.lease.route;
        expect(costAlong(graph, steps)).toBe(expected);
        const trails = [routed, flowed].map(({ lease }) => follow(lease, waypoints[0].foot, 99));
        for (const trail of trails) expect(lengthOf([trail, steps.at(-1)])).toBeLessThan(0.051);
        const trespasses = [waypoints, trails[1].trail.map((foot) => ({ foot }))]
          .flatMap((line) => feetAlong(line, 0.15))
          .flatMap((foot) => pointsOfBody(foot, query.agent))
          .map((point) => grids.a.cellAt(point))
          .filter((cell) => cell && !mayHoldHead(cell));
        expect(trespasses, `seed ${seed}`).toEqual([]);
        for (const [n, { move, foot }] of [...waypoints.entries()].slice(1)) {
          const from = waypoints[n - 1].foot;
          const isUpright = from.x === foot.x && from.y === foot.y;
          const shape =
            isUpright && foot.z !== from.z ? (foot.z > from.z ? 'step' : 'drop') : foot.z === from.z && 'walk';
          expect(move === 'swim' || move === 'climb' ? shape && move : shape, `seed ${seed}`).toBe(move);
          expect(foot.z - from.z).toBeLessThanOrEqual(query.agent.maxStepUp);
          expect(from.z - foot.z).toBeLessThanOrEqual(query.agent.maxDrop);
          seen[move]++;
        }
      }
    }
    expect(Math.min(seen.step, seen.drop, seen.walk)).toBeGreaterThan(30);
  });

  it('a lease that outlasts some edits is still clear and still has ground under it', () => {
    const seen = { active: 0, stale: 0 };
    for (const seed of seeds(40)) {
      const roll = dice(seed);
      const plan = randomHills(roll, topology, true);
      const built = buildWorld(plan);
      const query = randomWalk(roll, plan);
      const { lease } = built.world.requestGuide(query);
      if (!lease) continue;
      for (let edits = 0; edits < 25; edits++) randomChange(roll, plan, built);
      seen[lease.status]++;
      if (lease.status === 'stale') continue;
      const { mayHoldHead } = viewOf(plan.maps[0], query, plan.policy);
      const cells = feetAlong(lease.route.waypoints, 0.2).flatMap((foot) =>
        pointsOfBody(foot, query.agent).map((point) => built.grids.a.cellAt(point)),
      );
      expect(
        cells.filter((cell) => cell && !mayHoldHead(cell)),
        `seed ${seed}`,
      ).toEqual([]);
      expect(costAlong(graphOf(plan, query), lease.route.steps), `seed ${seed}`).toBeLessThanOrEqual(lease.route.cost);
    }
    expect(Math.min(seen.active, seen.stale)).toBeGreaterThan(2);
  });
});
