import { describe, expect, it } from 'vitest';
import { anchorOf, COST_RESOLUTION, NavigationMapBuilder, PhysicalGrid } from '../src/index.js';
import { addressesOf, dice } from './random-worlds.js';
import {
  at,
  cost,
  draw,
  edit,
  FLYER,
  flow,
  follow,
  GAS,
  guide,
  publish,
  SOLID,
  sideView,
  TOPOLOGIES,
  WALKER,
} from './worlds.js';

const ROOT_TWO = Math.ceil(Math.SQRT2 / COST_RESOLUTION) * COST_RESOLUTION;
const walker = (limits) => ({ agent: { ...WALKER, ...limits } });

describe('on solid ground', () => {
  it('only faces connect', () => {
    expect(cost(publish(draw([['.#', '#.']])), at(0), at(1, 1))).toBe('no-path');
    expect(cost(publish(draw(sideView('x.', '.x'))), at(0), at(1, 0, 1), walker({ maxStepUp: 9 }))).toBe('no-path');
  });

  it('a walker steps up and drops down within its limits', () => {
    const world = publish(draw(sideView('  . ', ' .# ', '.##.')));
    expect(cost(world, at(0), at(2, 0, 2), walker({ maxStepUp: 0.99, maxDrop: 9 }))).toBe('no-path');
    expect(cost(world, at(0), at(2, 0, 2), walker({ maxStepUp: 1 }))).toBe(2 * ROOT_TWO);
    expect(cost(world, at(2, 0, 2), at(3), walker({ maxStepUp: 9, maxDrop: 1.99 }))).toBe('no-path');
    expect(cost(world, at(2, 0, 2), at(3), walker({ maxDrop: Infinity }))).toBeCloseTo(Math.sqrt(5), 4);
  });

  it('a wide walker climbs stairs, and keeps out of a narrow door', () => {
    const stairs = publish(draw([Array(3).fill('...###'), Array(3).fill('   ...')]));
    expect(cost(stairs, at(1, 1), at(4, 1, 1), walker({ radius: 0.8, maxStepUp: 1 }))).toBe(2 + ROOT_TWO);
    const door = publish(draw([['...#...', '.......', '...#...']]));
    expect([0.5, 0.51].map((radius) => cost(door, at(1, 1), at(5, 1), walker({ radius })))).toEqual([4, 'no-path']);
  });

  it("a hex corridor is as wide as a hexagon's side", () => {
    const world = publish(draw([['####', '....', '####']], { topology: 'hex-pointy' }));
    expect([0.28, 0.3].map((radius) => cost(world, at(0, 1), at(3, 1), walker({ radius })))).toEqual([3, 'no-path']);
  });

  it("radius clearance keeps out a body's middle, but not its rim", () => {
    const legend = { n: { ...SOLID, radiusClearance: 0.5 } };
    const world = publish(draw([['nnnnn', 'n...n', 'nnnnn']], { legend }));
    expect(cost(world, at(1, 1), at(3, 1), walker({ radius: 1 }))).toBe(2);
    expect(
      cost(publish(draw([['.....', '..n..', '.....']], { legend })), at(1, 1), at(3, 1), walker({ radius: 1 })),
    ).toBe('no-path');
  });

  it('a connection leads one way through its guide points, while its witnesses have room', () => {
    const gorge = draw([['.#.#.']]);
    const guidePoints = [at(0.5, 0.5, 3), at(4.5, 0.5, 3)];
    gorge.builder.addConnection({
      id: 'arch',
      from: at(0),
      to: at(4),
      guidePoints,
      witnesses: [at(2)],
      radiusClearance: 0.3,
    });
    const world = publish(gorge);
    expect([cost(world, at(0), at(4)), cost(world, at(4), at(0))]).toEqual([10, 'no-path']);
    expect(cost(world, at(0), at(4), { allowTransitions: false })).toBe(10);
    expect(cost(world, at(0), at(4), walker({ radius: 0.4 }))).toBe('no-path');
    const leases = [guide, flow].map((request) => request(world, at(0), at(4)).lease);
    for (const lease of leases)
      expect(follow(lease, at(0.5, 0.5), 9).trail.slice(1)).toEqual([...guidePoints, at(4.5, 0.5)]);
    edit(world, { op: 'suppress-cell', at: at(2) });
    expect([...leases.map(({ status }) => status), cost(world, at(0), at(4))]).toEqual(['stale', 'stale', 'no-path']);
  });
});

describe('in gas and liquid', () => {
  it('a diagonal is a shortcut, rounded up, that needs every cell beside it', () => {
    const across = (rows) => cost(publish(draw([rows])), at(0), at(1, 1), { agent: { ...FLYER, radius: 0 } });
    expect(
      [
        ['  ', '  '],
        [' #', '  '],
        [' ~', '~ '],
      ].map(across),
    ).toEqual([ROOT_TWO, 2, 'no-path']);
    expect(ROOT_TWO).toBeGreaterThan(Math.SQRT2);
  });

  it('a diagonal gap that a wide body could slide through, but not pass by faces, is shut', () => {
    const world = publish(draw([['   #', '    ', '    ', '#   ']]));
    const across = (radius) => cost(world, at(1, 1), at(2, 2), { agent: { ...FLYER, radius } });
    expect([0.7, 0.8].map(across)).toEqual([ROOT_TWO, 'no-path']);
  });

  it('only a transition changes medium, and a capability makes none', () => {
    const meadow = draw([['_h_']], { legend: { h: { media: ['solid', 'gas'], hints: ['runway'] } } });
    const agent = { ...WALKER, height: 0.5, media: ['solid', 'gas'], capabilities: ['fly'] };
    const trip = [at(0), at(0), { agent, startMedium: 'solid', targetMedia: ['gas'] }];
    expect(cost(publish(meadow), ...trip)).toBe('no-path');
    meadow.builder.addRule({ id: 'up', scope: 'same-cell', toMedium: 'gas', fromHints: ['runway'], cost: 3 });
    expect(cost(publish(meadow), ...trip)).toBe(1 + 3 + 0.25 + 1);
  });
});

describe('A*', () => {
  it('is steered by its estimate with transitions on, and still takes a teleporter that lies behind it', () => {
    const plain = draw([Array(41).fill(' '.repeat(81))]);
    plain.builder.addTransition({ id: 'gate', from: at(35, 20), to: at(78, 20), fromMedium: 'gas', cost: 1 });
    const { lease, work } = guide(publish(plain), at(40, 20), at(80, 20), { agent: FLYER });
    expect(lease.route.cost).toBe(5 + 1 + 2);
    // With no estimate it would expand the two hundred or so cells within that cost.
    expect(work.expandedNodes).toBeLessThan(15);
  });
});

describe('waypoints', () => {
  const feet = ({ lease }) => lease.route.waypoints.map(({ foot }) => foot);

  it('run straight between the exact endpoints where they can', () => {
    const world = publish(draw([Array(5).fill('.......')]));
    const ends = [at(0.4, 0.7), at(6.6, 4.3)];
    const trip = [world, { foot: ends[0] }, { foot: ends[1] }];
    expect(feet(guide(...trip))).toEqual(ends);
    expect(feet(guide(...trip, { budget: { simplificationRays: 0 } }))).toHaveLength(2 + 11);
    expect(follow(flow(...trip).lease, ends[0], 9).foot).toEqual(ends[1]);
    expect(guide(...trip, walker({ rootToFoot: 0.9 })).lease.route.waypoints[0].root).toEqual(at(0.4, 0.7, 0.9));
  });

  it('keep out of dear cells that the search went round', () => {
    const marsh = draw([['.....', '.mmm.', '.mmm.', '.....']], { legend: { m: { ...SOLID, enterCost: 9 } } });
    const { trail } = follow(guide(publish(marsh), at(0), at(4, 3)).lease, at(0.5, 0.5));
    expect(trail.filter(({ x, y }) => x > 1 && x < 4 && y > 1 && y < 3)).toEqual([]);
  });

  it.each(TOPOLOGIES)('never put any part of a body in a wall of a %s grid', (topology) => {
    let trips = 0;
    for (let seed = 0; seed < 30; seed++) {
      const roll = dice(seed);
      const medium = seed % 2 ? 'solid' : 'gas';
      const grid = new PhysicalGrid({ topology, size: at(12, 12, medium === 'solid' ? 1 : 5) });
      const cells = addressesOf(grid.config.size);
      for (const cell of cells) if (roll.chance(medium === 'solid' ? 0.1 : 0.05)) grid.setBlocked(cell, true);
      const world = publish({
        grid,
        builder: new NavigationMapBuilder('map', grid).setDefault(medium === 'solid' ? SOLID : GAS),
      });
      const agent = {
        radius: roll.pick([0.2, 0.45, 0.7]),
        height: roll.pick([0.5, 1.5]),
        arrivalRadius: 0,
        media: [medium],
      };
      const [start, end] = [0, 1].map(() => {
        const { x, y, z } = anchorOf(grid, roll.pick(cells), medium, agent);
        return { foot: at(x + 0.3 * roll.next(), y - 0.3 * roll.next(), z), resolution: 'nearest', maxDistance: 4 };
      });
      const routed = guide(world, start, end, { agent });
      if (!routed.lease) continue;
      const first = routed.lease.route.waypoints[0].foot;
      for (const { lease } of [routed, flow(world, { foot: first }, end, { agent })]) {
        const { status, trail } = follow(lease, first, 0.1);
        const rim = trail.flatMap(({ x, y, z }) =>
          Array.from({ length: 24 }, (_, n) => {
            const reach = agent.radius - 0.001;
            const rise = medium === 'solid' ? 0 : 0.001 + ((n % 3) * (agent.height - 0.002)) / 2;
            return grid.cellAt(at(x + reach * Math.cos(n * 0.262), y + reach * Math.sin(n * 0.262), z + rise));
          }),
        );
        expect([status, rim.filter((cell) => !cell || grid.stateOf(cell) !== 'open')], `seed ${seed}`).toEqual([
          'arrived',
          [],
        ]);
      }
      trips++;
    }
    expect(trips).toBeGreaterThan(15);
  });
});
