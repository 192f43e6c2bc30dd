import { hashWorld, restoreWorld, snapshotWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, cell, drawn, openWorld, placeOf, squad, twoRooms } from './maps.js';
import { dice } from './random-cases.js';
import { distance } from './step-rules.js';

const CROWDED = { avoidance: true };
const stragglers = (crew) => crew.filter(({ status }) => status !== 'arrived').map(placeOf);

/** Call `each` before every tick. `rate` is how often a body has turned by over a right angle, for each body and second. */
function reversals(crew) {
  const last = crew.map(() => ({ x: 0, y: 0 }));
  const meter = { rate: 0, count: 0 };
  meter.each = (seconds) => {
    crew.forEach(({ velocity, speed }, index) => {
      if (Math.hypot(velocity.x, velocity.y) < speed / 10) return;
      meter.count += +(velocity.x * last[index].x + velocity.y * last[index].y < 0);
      last[index] = velocity;
    });
    meter.rate = meter.count / crew.length / seconds;
  };
  return meter;
}

describe('a crowd stays calm', () => {
  it.each([1 / 60, 0.1])('at a gap, with dt %s', (dt) => {
    const world = twoRooms(61, 24, [[11, 12]], CROWDED);
    const crew = squad(world, [4, 4], 8, 8, 2);
    for (const hero of crew) hero.setGoal({ x: hero.x + 36, y: hero.y });
    const meter = reversals(crew);
    world.finish(40, { dt, each: meter.each });
    expect(stragglers(crew)).toEqual([]);
    expect(meter.rate).toBeLessThan(0.3);
  });

  it('behind a goal that keeps moving', () => {
    const world = openWorld(90, 30, CROWDED);
    const crew = squad(world, [2, 10], 6, 10, 1, () => ({ speed: 4 }));
    const meter = reversals(crew);
    const prey = (seconds) => ({ x: 15 + 2 * seconds, y: 15 + 4 * Math.sin(seconds / 3) });
    const each = (seconds) => {
      meter.each(seconds);
      for (const hero of crew) hero.setGoal(prey(seconds));
    };
    world.run(30, { each });
    expect(Math.max(...crew.map((hero) => distance(hero, prey(30))))).toBeLessThan(14);
    expect(meter.rate).toBeLessThan(0.3);
  });

  it.each([
    ['is repeated', () => 0],
    ['trembles', (seconds) => 0.1 * Math.sin(9 * seconds)],
  ])('round a goal that %s: nobody moves, and there are no events', (_, offset) => {
    const world = openWorld(40, 30, CROWDED);
    const crew = squad(world, [2, 10], 5, 8);
    for (const hero of crew) hero.setGoal({ x: 25, y: 15 });
    world.run(20);
    const before = [crew.map(placeOf), world.events.length];
    const each = (seconds) => {
      for (const hero of crew) hero.setGoal({ x: 25 + offset(seconds), y: 15 });
    };
    world.run(5, { each });
    expect([crew.map(placeOf), world.events.length]).toEqual(before);
  });

  it('and follows a goal that creeps away', () => {
    const world = openWorld(60, 30, CROWDED);
    const crew = squad(world, [2, 10], 5, 8);
    const meter = reversals(crew);
    const each = (seconds) => {
      meter.each(seconds);
      for (const hero of crew) hero.setGoal({ x: 20 + 0.5 * Math.max(0, seconds - 15), y: 15 });
    };
    world.run(55, { each });
    expect(Math.max(...crew.map((hero) => distance(hero, { x: 40, y: 15 })))).toBeLessThan(8);
    expect(meter.rate).toBeLessThan(0.3);
  });
});

describe('a crowd keeps flowing', () => {
  it('in endless two-way traffic through narrow doors, as well late as early', () => {
    const world = openWorld(29, 29, CROWDED);
    for (const line of [7, 14, 21]) {
      for (let along = 0; along < 29; along++) {
        world.setBlocked(line, along, along % 7 !== 3);
        world.setBlocked(along, line, along % 7 !== 4);
      }
    }
    const roll = dice(3);
    const anywhere = () => at(7 * roll.below(4) + 2 + roll.below(4), 7 * roll.below(4) + 2 + roll.below(4));
    const crew = Array.from({ length: 60 }, () => world.spawn(anywhere(), anywhere()));
    const meter = reversals(crew);
    const trips = [0, 0, 0];
    const each = (seconds) => {
      meter.each(seconds);
      for (const hero of crew.filter(({ status }) => status !== 'moving')) {
        trips[Math.floor(seconds / 40)]++;
        hero.setGoal(anywhere());
      }
    };
    world.run(119, { dt: 0.05, each });
    // Alone, each would make a trip in about six seconds.
    expect(Math.min(...trips)).toBeGreaterThan((0.6 * 60 * 40) / 6);
    expect(meter.rate).toBeLessThan(0.5);
  });

  it('as a fast one passes three slow ones abreast', () => {
    const world = openWorld(70, 15, CROWDED);
    for (const slow of squad(world, [9, 6], 1, 3, 1, () => ({ speed: 1 }))) slow.setGoal({ x: 68, y: slow.y });
    const fast = world.spawn(at(2, 7), at(62, 7), { speed: 6 });
    expect(world.runUntil(() => fast.status === 'arrived', 60)).toBeLessThan(11);
  });

  it('by a second door, when the nearer one has a queue', () => {
    const doors = [10, 17].map((row) => [row, row]);
    const world = twoRooms(51, 26, doors, CROWDED);
    const crew = squad(world, [5, 5], 9, 9);
    for (const hero of crew) hero.setGoal({ x: hero.x + 32, y: hero.y });
    const byFarDoor = new Set();
    const each = () => {
      for (const hero of crew) if (Math.floor(hero.x) === 25 && hero.y > 14) byFarDoor.add(hero);
    };
    world.finish(60, { dt: 0.05, each });
    expect(stragglers(crew)).toEqual([]);
    expect(byFarDoor.size).toBeGreaterThan(15);
  });

  it('as those far back choose a distant door, before the queue at the near one is long', () => {
    const world = twoRooms(
      200,
      140,
      [
        [50, 55],
        [110, 110],
      ],
      CROWDED,
    );
    const crew = squad(world, [4, 100], 30, 8, 3);
    for (const hero of crew) hero.setGoal({ x: hero.x + 100, y: hero.y });
    const [queued, crossed] = [new Set(), new Set()];
    const each = () => {
      for (const hero of crew) if (distance(hero, at(100, 110)) < 15) queued.add(hero);
      for (const hero of crew) if (Math.floor(hero.x) === 100 && hero.y < 60) crossed.add(hero);
    };
    world.finish(200, { dt: 0.1, each });
    expect([...crossed].filter((hero) => !queued.has(hero)).length).toBeGreaterThan(4);
    expect(stragglers(crew)).toEqual([]);
  });

  it('bit for bit from a snapshot taken in a jam', () => {
    const world = twoRooms(31, 20, [[9, 9]], CROWDED);
    for (const hero of [...squad(world, [5, 6], 5, 6), ...squad(world, [21, 6], 5, 6)])
      hero.setGoal({ x: 31 - hero.x, y: hero.y });
    world.run(5.05);
    expect(world.trafficCostAt(14, 9)).toBeGreaterThan(1);
    const twin = restoreWorld(snapshotWorld(world));
    world.run(10, { each: () => twin.tick(1 / 30) });
    expect(hashWorld(twin)).toBe(hashWorld(world));
  });

  it('and its traffic is forgotten', () => {
    const world = twoRooms(31, 20, [[9, 9]], CROWDED);
    for (const hero of squad(world, [5, 6], 5, 6)) hero.setGoal({ x: hero.x + 16, y: hero.y });
    world.run(90, { dt: 0.1 });
    expect(world.trafficCostAt(14, 9)).toBe(0);
  });
});

it('a body with inertia is not held up by those that follow it closely', () => {
  const world = openWorld(60, 5, CROWDED);
  const tank = world.spawn(at(8, 2), at(55, 2), { radius: 1.3, speed: 3, acceleration: 2 });
  for (const soldier of squad(world, [2, 0], 5, 5, 1, () => ({ speed: 6 }))) soldier.setGoal({ x: 50, y: soldier.y });
  world.run(20);
  expect(tank.x).toBeGreaterThan(45);
});

it("two that stand on each other's goals, less than a body apart, end their trips", () => {
  const world = openWorld(20, 20, CROWDED);
  const big = world.spawn({ x: 10.95, y: 10 }, { x: 9.3, y: 10 }, { radius: 1.2 });
  const small = world.spawn({ x: 8.99, y: 10 }, { x: 10.9, y: 10 }, { radius: 0.75 });
  world.run(10);
  expect([big.status, small.status]).toEqual(['arrived', 'arrived']);
});

describe('a pile', () => {
  const middleOf = (crew) => ({
    x: crew.reduce((sum, { x }) => sum + x, 0) / crew.length,
    y: crew.reduce((sum, { y }) => sum + y, 0) / crew.length,
  });

  it.each([
    ['nothing', () => {}],
    ['one that holds its ground', (world, point) => world.spawn(point, null, { radius: 1, holdGround: true })],
    ['a pillar', (world, point) => world.addObstacle({ kind: 'box', ...point, halfWidth: 1, halfHeight: 1 })],
  ])('forms evenly round a point on which %s stands', (_, prepare) => {
    const world = openWorld(60, 40, CROWDED);
    const point = { x: 40, y: 20 };
    prepare(world, point);
    const crew = squad(world, [2, 16], 12, 8);
    for (const hero of crew) hero.setGoal(point);
    world.finish(40);
    expect(stragglers(crew)).toEqual([]);
    expect(distance(middleOf(crew), point)).toBeLessThan(1.5);
    expect(Math.max(...crew.map((hero) => distance(hero, point)))).toBeLessThan(7);
  });

  it('does not grow back through the door that it came in by', () => {
    const world = twoRooms(41, 25, [[11, 12]], CROWDED);
    const crew = squad(world, [3, 8], 8, 8);
    for (const hero of crew) hero.setGoal({ x: 23.5, y: 12 });
    world.finish(60);
    expect(stragglers(crew)).toEqual([]);
    expect(crew.filter(({ x }) => x < 20.5).map(placeOf)).toEqual([]);
  });
});

it.each([
  ['is added', (world, spot) => world.spawn(spot, null, { speed: 0 })],
  ['is teleported', (_, spot, other) => other.teleport(spot)],
  ['grows', (_, spot, other) => other.change({ radius: distance(other, { x: spot.x - 0.85, y: spot.y }) - 0.45 })],
])('one that has long been alone does not walk into a body that %s just ahead', (_, appear) => {
  for (let ticks = 60; ticks < 72; ticks++) {
    const world = openWorld(40, 30, CROWDED);
    const hero = world.spawn(at(2, 10), at(30, 10));
    const other = world.spawn(at(7, 14), null, { speed: 0 });
    world.run(ticks / 60, { dt: 1 / 60 });
    appear(world, { x: hero.x + 0.85, y: hero.y }, other);
    let least = Infinity;
    const each = () => {
      for (const body of world.navigators)
        if (body !== hero) least = Math.min(least, distance(hero, body) - hero.radius - body.radius);
    };
    world.finish(20, { dt: 1 / 60, each });
    expect(least).toBeGreaterThanOrEqual(0);
    expect(hero.status).toBe('arrived');
  }
});

describe('bodies that overlap', () => {
  it.each([1 / 60, 0.25])('part within three seconds when 80 are spawned on one point, with dt %s', (dt) => {
    const world = openWorld(30, 30, CROWDED);
    const crew = Array.from({ length: 80 }, () => world.spawn(at(15, 15)));
    world.run(3, { dt });
    const gaps = crew.flatMap((one, index) => crew.slice(index + 1).map((other) => distance(one, other)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.8 - 1e-5);
  });

  it('come to rest where there is no room to part', () => {
    const { world, A } = drawn(['####', '#A.#', '####'], CROWDED);
    const crew = Array.from({ length: 5 }, () => world.spawn(A));
    world.run(20);
    const places = crew.map(placeOf);
    world.run(2);
    expect(crew.map(placeOf)).toEqual(places);
  });
});

describe('a body under a new wall', () => {
  it.each([false, true])('never leaves through a wall that was there before, with avoidance %s', (avoidance) => {
    const world = twoRooms(21, 15, [], { avoidance });
    const hero = world.spawn(at(9, 7));
    world.run(0.1);
    world.addObstacle({ kind: 'box', x: 6, y: 7.5, halfWidth: 4, halfHeight: 4.5 });
    const twin = restoreWorld(snapshotWorld(world));
    world.run(4, { each: () => twin.tick(1 / 30) });
    expect([hero.inWall, hero.x < 10, hashWorld(twin)]).toEqual([false, true, hashWorld(world)]);
  });

  it('stays in it, blocked, when old walls leave no way out, and leaves when one opens', () => {
    const { world, A, B } = drawn(['#####..', '#A..#.B', '#####..']);
    const hero = world.spawn(A, B, { speed: 0.01 });
    world.run(0.1);
    world.fill([1, 1, 3, 1]);
    hero.speed = 3;
    world.run(3);
    expect([hero.inWall, hero.status, hero.x < 4]).toEqual([true, 'blocked', true]);
    world.setBlocked(4, 1, false);
    world.run(5);
    expect(placeOf(hero)).toEqual(B);
  });

  it('takes another way when the nearest is full of bodies', () => {
    const { world, A, B } = drawn(['#########', '#BA......', '#########'], CROWDED);
    const [hero] = [world.spawn(A), world.spawn(B)];
    world.run(0.1);
    world.fill([2, 1, 5, 1]);
    world.run(6);
    expect([hero.inWall, hero.x > 6]).toEqual([false, true]);
  });
});

it('a body that a threat bears down on is let through a crowd', () => {
  const world = openWorld(50, 7, CROWDED);
  const prey = world.spawn(at(8, 3), null, { speed: 4 });
  squad(world, [12, 0], 5, 7, 1, () => ({ speed: 4 }));
  const wolf = world.addThreat({ x: 1, y: 3.5, radius: 3 });
  const each = (seconds) => {
    wolf.moveTo({ x: 1 + 2 * seconds, y: 3.5 });
    expect(distance(prey, wolf)).toBeGreaterThan(3);
  };
  world.run(12, { each });
});

describe('sides and ranks', () => {
  const lane = () => drawn(['#'.repeat(20), `A${'.'.repeat(18)}B`, '#'.repeat(20)], CROWDED);

  it('two that do not avoid each other pass in a passage one body wide', () => {
    const { world, A, B } = lane();
    const pair = [world.spawn(A, B, { avoids: 0 }), world.spawn(B, A, { avoids: 0 })];
    expect(world.finish(20)).toBeLessThan(6.5);
    expect(pair.map(placeOf)).toEqual([B, A]);
  });

  it.each([
    ['is on a trip', at(2, 5)],
    ['is at rest', null],
  ])('one that alone avoids the other does all the giving way when it %s', (_, goal) => {
    const world = openWorld(30, 11, CROWDED);
    const bull = world.spawn(at(2, 5), at(27, 5), { avoids: 0 });
    const matador = world.spawn(at(20, 5), goal);
    world.run(12, { each: () => expect(distance(bull, matador)).toBeGreaterThan(0.79) });
    expect(world.walked(bull)).toBeCloseTo(25, 6);
    expect(distance(matador, goal ?? at(20, 5))).toBeLessThan(0.01);
  });

  it('a higher priority walks straight through a stream that comes the other way', () => {
    const world = openWorld(60, 8, CROWDED);
    for (const hero of squad(world, [36, 1], 6, 6)) hero.setGoal({ x: hero.x - 34, y: hero.y });
    const tank = world.spawn({ x: 14, y: 4 }, { x: 56, y: 4 }, { radius: 1.3, priority: 1 });
    expect(world.runUntil(() => tank.status === 'arrived', 40)).toBeLessThan(15.5);
  });

  it.each([3, 15])('bodies with acceleration %s take a gap and are seldom stopped harder', (acceleration) => {
    const world = twoRooms(51, 20, [[8, 10]], CROWDED);
    const crew = squad(world, [4, 4], 6, 6, 2, () => ({ acceleration }));
    for (const hero of crew) hero.setGoal({ x: hero.x + 30, y: hero.y });
    let last = crew.map(({ velocity }) => velocity);
    let jolts = 0;
    const each = () => {
      jolts += crew.filter(
        ({ velocity }, index) => distance(velocity, last[index]) > (1.01 * acceleration) / 30,
      ).length;
      last = crew.map(({ velocity }) => velocity);
    };
    const ticks = 30 * world.finish(70, { each });
    expect(stragglers(crew)).toEqual([]);
    expect(jolts / crew.length / ticks).toBeLessThan(0.002);
  });
});

describe('in a crowd, a range', () => {
  const target = { x: 25, y: 12 };

  function siege(count, range) {
    const world = openWorld(40, 24, CROWDED);
    const crew = squad(world, [2, 9], count / 6, 6);
    const order = () => {
      for (const hero of world.navigators) hero.setGoal(target, { range });
    };
    order();
    world.run(30, { each: order });
    return { world, crew, order };
  }

  it('is filled from the front, so that all come into it', () => {
    const { crew } = siege(36, 5);
    expect(crew.filter((hero) => hero.status !== 'arrived' || distance(hero, target) > 5 + 1e-6).map(placeOf)).toEqual(
      [],
    );
  });

  it('that is full leaves the rest blocked and still, also when the order is repeated', () => {
    const { world, crew, order } = siege(30, 1.5);
    expect(crew.map(({ status }) => status)).toEqual(
      crew.map((hero) => (distance(hero, target) <= 1.5 + 1e-6 ? 'arrived' : 'blocked')),
    );
    const before = [crew.map(placeOf), world.events.length];
    world.run(5, { each: order });
    expect([crew.map(placeOf), world.events.length]).toEqual(before);
  });

  it('is moved into when there is room', () => {
    const { world, crew } = siege(30, 1.5);
    const inRange = crew.filter(({ status }) => status === 'arrived');
    for (const hero of inRange) hero.remove();
    world.run(15);
    expect(world.navigators.filter(({ status }) => status === 'arrived').length).toBeGreaterThan(inRange.length / 2);
  });
});

it('two with no room to pass report blocked and stand still, until an edit makes a siding', () => {
  const { world, A, B } = drawn(['###########', '###########', '#A.......B#', '###########'], CROWDED);
  const pair = [world.spawn(A, B), world.spawn(B, A)];
  world.run(20);
  const places = pair.map(placeOf);
  world.run(10);
  expect([pair.map(placeOf), pair.map((hero) => world.eventsOf(hero))]).toEqual([places, [['blocked'], ['blocked']]]);
  world.fill([5, 0, 5, 1], false);
  world.run(30);
  expect(pair.map(placeOf)).toEqual([B, A]);
});

it('bodies queue for a link without pushing each other off its entry', () => {
  const world = twoRooms(31, 15, [], CROWDED);
  world.addLink({ from: cell(13, 7), to: cell(17, 7) });
  const crew = squad(world, [2, 4], 4, 6);
  for (const hero of crew) hero.setGoal({ x: hero.x + 22, y: hero.y });
  world.finish(40);
  expect(stragglers(crew)).toEqual([]);
});
