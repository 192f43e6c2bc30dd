import { FlowField, orderGroup } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, cell, drawn, openWorld, placeOf, reportOf, squad, twoRooms } from './maps.js';
import { PlainGraph } from './plain-graph.js';
import { editRandomly, FEATURES, forSeeds, randomCase } from './random-cases.js';
import { distance, penetration } from './step-rules.js';

const CROWDED = { avoidance: true };
const stragglers = (crew) => crew.filter(({ status }) => status !== 'arrived').map(placeOf);

function expectStillness(world) {
  world.run(5);
  const places = world.navigators.map(placeOf);
  world.run(2);
  expect(world.navigators.map(placeOf)).toEqual(places);
}

describe('avoidance', () => {
  it('is off by default, and parts stacked bodies when it is switched on', () => {
    const world = openWorld(20, 20);
    const crew = Array.from({ length: 6 }, () => world.spawn(at(10, 10)));
    world.run(1);
    expect(crew.map(placeOf)).toEqual(crew.map(() => at(10, 10)));
    world.avoidance = true;
    world.run(5);
    const gaps = crew.flatMap((one, index) => crew.slice(index + 1).map((other) => distance(one, other)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.8 - 1e-5);
  });

  it.each([
    [0.45, 1],
    [0.3, 1],
    [0.7, 2],
  ])('never locks one stream of radius %s into an arch at a door %s wide', (radius, width) => {
    const world = openWorld(70, 24, CROWDED);
    world.fill([30, 0, 35, 23]);
    world.fill([30, 12, 35, 11 + width], false);
    const crew = squad(world, [40, 2], 9, 10, 2, () => ({ radius, speed: 9 }));
    orderGroup(crew, at(12, 12));
    world.finish(90, { dt: 0.05 });
    expect(stragglers(crew)).toEqual([]);
  });

  it.each([0.05, 0.25])('gets everyone past those who rest beside a corner, with dt %s', (dt) => {
    const world = openWorld(48, 48, CROWDED);
    const pillars = [8, 20, 32].flatMap((col) => [8, 20, 32].map((row) => [col, row]));
    for (const [col, row] of pillars) {
      world.fill([col, row, col + 3, row + 3]);
      world.spawn({ x: col - 2.31, y: row - 0.08 }, null, { radius: 0.75 });
    }
    const crew = pillars.map(([col, row]) =>
      world.spawn({ x: col - 0.81, y: row - 0.08 }, { x: col - 1.2, y: row + 8 }, { radius: 0.75 }),
    );
    world.finish(10, { dt });
    expect(stragglers(crew)).toEqual([]);
  });

  it.each([1 / 30, 0.5])('takes mixed sizes and speeds across a circle with dt %s', (dt) => {
    const world = openWorld(50, 50, CROWDED);
    const crew = Array.from({ length: 24 }, (_, i) => {
      const [x, y] = [20 * Math.cos((i * Math.PI) / 12), 20 * Math.sin((i * Math.PI) / 12)];
      return world.spawn(
        { x: 25 + x, y: 25 + y },
        { x: 25 - x, y: 25 - y },
        { radius: [0.25, 0.6, 1.4][i % 3], speed: 2 + (i % 4) },
      );
    });
    world.finish(60, { dt });
    expect(stragglers(crew)).toEqual([]);
  });

  it('passes two opposing streams of 100 through a 4-cell door', () => {
    const world = twoRooms(61, 30, [[13, 16]], CROWDED);
    const crew = [...squad(world, [8, 10], 10, 10), ...squad(world, [43, 10], 10, 10)];
    for (const hero of crew) hero.setGoal({ x: 61 - hero.x, y: hero.y });
    world.finish(120, { dt: 0.05 });
    expect(stragglers(crew)).toEqual([]);
    expect(crew.filter((hero) => hero.x < 30 !== hero.goal.x < 30).length).toBe(0);
  });

  it.each([1, 4])('makes one side yield when %s a side meet in a corridor one body wide', (count) => {
    const world = openWorld(34, 9, CROWDED);
    world.fill([8, 0, 25, 8]);
    world.fill([8, 4, 25, 4], false);
    const crew = [...squad(world, [2, 1], 1, count, 2), ...squad(world, [31, 1], 1, count, 2)];
    for (const hero of crew) hero.setGoal({ x: 34 - hero.x, y: hero.y });
    world.finish(70);
    expect(stragglers(crew)).toEqual([]);
  });

  it('has a resting navigator make way and return', () => {
    const world = twoRooms(21, 9, [[4, 4]], CROWDED);
    const [loafer, hero] = [world.spawn(at(10, 4)), world.spawn(at(2, 4), at(18, 4))];
    world.run(15);
    expect([placeOf(hero), loafer.status, world.eventsOf(loafer)]).toEqual([at(18, 4), 'idle', []]);
    expect(world.walked(loafer)).toBeGreaterThan(1);
    expect(distance(loafer, at(10, 4))).toBeLessThan(0.01);
  });

  it('keeps a crowd that presses on a threat out of it, through a door that narrows', () => {
    const world = twoRooms(41, 24, [[6, 17]], CROWDED);
    const wolf = world.addThreat({ x: 20, y: 15, radius: 3 });
    const crew = squad(world, [3, 8], 6, 8);
    for (const hero of crew) hero.setGoal({ x: hero.x + 28, y: hero.y });
    world.run(2);
    world.fill([20, 6, 20, 7]);
    world.finish(60, { each: (seconds) => wolf.moveTo({ x: 20, y: 15 + Math.sin(seconds) }) });
    expect(stragglers(crew)).toEqual([]);
  });

  it.each([false, true])('takes a crowd through a link without overlap, with two-way traffic %s', (isTwoWay) => {
    const world = twoRooms(41, 15, [], CROWDED);
    world.addLink({ from: cell(15, 7), to: cell(25, 7), twoWay: true });
    const crew = [...squad(world, [3, 4], 3, 3, 2), ...(isTwoWay ? squad(world, [33, 4], 3, 3, 2) : [])];
    for (const hero of crew) hero.setGoal({ x: 41 - hero.x, y: hero.y });
    world.finish(90);
    expect(stragglers(crew)).toEqual([]);
  });

  it('moves a loafer off the exit of a link', () => {
    const world = twoRooms(21, 9, [], CROWDED);
    world.addLink({ from: cell(5, 4), to: cell(15, 4) });
    world.spawn(at(15, 4));
    const hero = world.spawn(at(1, 4), at(19, 4));
    world.finish(15);
    expect(placeOf(hero)).toEqual(at(19, 4));
  });
});

describe('a navigator that holds its ground', () => {
  it('is walked round', () => {
    const world = openWorld(30, 15, CROWDED);
    const guards = squad(world, [15, 3], 1, 9, 1, () => ({ holdGround: true }));
    const hero = world.spawn(at(2, 7), at(28, 7));
    world.finish(20);
    expect([placeOf(hero), guards.map((guard) => world.walked(guard))]).toEqual([at(28, 7), guards.map(() => 0)]);
    expect(world.threats).toEqual([]);
  });

  it.each([
    ['lets go', (guard) => Object.assign(guard, { holdGround: false })],
    ['is removed', (guard) => guard.remove()],
  ])('blocks a door until it %s', (_, release) => {
    const world = twoRooms(21, 9, [[4, 4]], CROWDED);
    const [guard, hero] = [world.spawn(at(10, 4), null, { holdGround: true }), world.spawn(at(2, 4), at(18, 4))];
    world.run(10);
    expect([hero.status, world.walked(guard)]).toEqual(['blocked', 0]);
    release(guard);
    world.run(12);
    expect(reportOf(hero)).toMatchObject({ ...at(18, 4), status: 'arrived' });
  });

  it('still steps away from a threat', () => {
    const world = openWorld(40, 20, CROWDED);
    const guard = world.spawn(at(20, 10), null, { holdGround: true });
    const wolf = world.addThreat({ x: 5, y: 10, radius: 2 });
    const each = (seconds) => {
      wolf.moveTo({ x: 5 + 2 * seconds, y: 10 });
      expect(distance(guard, wolf)).toBeGreaterThan(2);
    };
    world.run(16, { each });
    expect(distance(guard, at(20, 10))).toBeLessThan(0.01);
  });
});

describe('many navigators sent to one point', () => {
  const orders = [
    ['setGoal', (_, crew, point) => crew.map((hero) => hero.setGoal(point))],
    [
      'a flow field',
      (world, crew, point) => {
        const field = new FlowField(world, point);
        for (const hero of crew) hero.follow(field);
      },
    ],
    ['orderGroup', (_, crew, point) => orderGroup(crew, point)],
  ];

  describe.each(orders)('by %s', (_, order) => {
    it.each([
      ['on open ground', () => {}],
      ['in a wall', (world) => world.fill([38, 18, 42, 22])],
      ['in a threat', (world) => world.addThreat({ ...at(40, 20), radius: 3 })],
    ])('%s spread round it, arrive once and stand still', (_, prepare) => {
      const world = openWorld(60, 40, CROWDED);
      prepare(world);
      const crew = squad(world, [3, 13], 6, 7, 2, (i) => ({ radius: i % 5 ? 0.4 : 0.8 }));
      order(world, crew, at(40, 20));
      world.finish(45);
      expectStillness(world);
      expect(crew.map((hero) => world.eventsOf(hero))).toEqual(crew.map(() => ['arrived']));
      expect(Math.max(...crew.map((hero) => distance(hero, at(40, 20))))).toBeLessThan(12);
    });
  });

  it('behind a sealed wall are all blocked, and all resume when it opens', () => {
    const world = twoRooms(41, 20, [], CROWDED);
    const crew = squad(world, [3, 6], 4, 5, 2);
    for (const hero of crew) hero.setGoal(at(34, 10));
    world.finish(30);
    expectStillness(world);
    expect(crew.map(({ status }) => status)).toEqual(crew.map(() => 'blocked'));
    world.fill([20, 2, 20, 4], false);
    world.run(35);
    expect(crew.map((hero) => world.eventsOf(hero))).toEqual(crew.map(() => ['blocked', 'resumed', 'arrived']));
    expect(Math.min(...crew.map(({ x }) => x))).toBeGreaterThan(28);
  });
});

describe('orderGroup', () => {
  it('gives each navigator its own spot, which it can reach and is safe on', () => {
    const world = twoRooms(41, 30, [[3, 3]], CROWDED);
    const wolf = world.addThreat({ x: 26, y: 18, radius: 2 });
    const crew = squad(world, [3, 8], 4, 5, 3, (i) => ({ radius: i % 4 ? 0.4 : 1.1 }));
    const spots = orderGroup(crew, at(22, 15));
    expect(crew.map(({ goal }) => goal)).toEqual(spots);
    crew.forEach(({ radius }, index) => {
      expect([world.isReachable(crew[index], spots[index], { radius }), penetration([wolf], spots[index])]).toEqual([
        true,
        0,
      ]);
      for (let other = 0; other < index; other++)
        expect(distance(spots[index], spots[other])).toBeGreaterThanOrEqual(radius + crew[other].radius);
    });
    world.finish(60);
    expect(stragglers(crew)).toEqual([]);
  });

  it('copes with an empty group, and with a room too small for the group', () => {
    const { world, G } = drawn(['...', '.G.', '...'], CROWDED);
    expect(orderGroup([], G)).toEqual([]);
    const crew = squad(world, [0, 0], 3, 2, 1, () => ({ radius: 0.45 }));
    expect(orderGroup(crew, G)).toHaveLength(6);
    world.finish(30);
    expect(stragglers(crew)).toEqual([]);
  });
});

it.each(FEATURES)('keeps a crowd safe and apart on random maps with %s, threats and edits', (_, kinds) => {
  forSeeds(2, (seed) => {
    const { roll, world, body } = randomCase(seed, kinds, [0.3, 0.49, 0.75]);
    const { cellSize } = world.walls;
    const graph = new PlainGraph(world, body);
    const somewhere = () => graph.pointOf(roll.pick(graph.places));
    world.avoidance = true;
    const wolf = world.addThreat({ ...somewhere(), radius: 2 * cellSize });
    for (let left = 25; left > 0; left--) {
      const radius = body.radius * roll.pick([0.5, 1]);
      world.spawn(somewhere(), somewhere(), {
        ...body,
        radius,
        speed: roll.between(2, 6) * cellSize,
        holdGround: left < 3,
      });
    }
    const each = () => {
      wolf.moveTo({ x: wolf.x + 0.05 * cellSize, y: wolf.y });
      if (roll.random() < 0.05) editRandomly(world, roll, kinds, 1);
    };
    world.run(15, { dt: roll.pick([0.05, 0.1, 0.5]), each });
    // Two hold their ground, and an edit may wall one in.
    expect(world.navigators.filter((hero) => world.walked(hero) > cellSize).length).toBeGreaterThanOrEqual(22);
  });
});
