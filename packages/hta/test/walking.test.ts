import { Navigator, NavWorld, STATUS_NAMES } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, drawn, openWalls, openWorld, placeOf, reportOf, twoRooms } from './maps.js';
import { dice, mazeWalls } from './random-cases.js';
import { distance } from './step-rules.js';
import { DT, WatchedWorld } from './watched-world.js';

describe('a trip', () => {
  it('has the documented defaults', () => {
    const world = new NavWorld(openWalls(9, 9));
    expect(world).toMatchObject({ senseRadius: 72, threatMargin: 0.5, avoidance: false, tickCount: 0 });
    expect(new Navigator(world, at(4, 4))).toMatchObject({ radius: 0.75, speed: 3, status: 'idle', goal: null });
  });

  it('crosses open ground in a straight line at full speed, and ends exactly on the goal', () => {
    const world = openWorld(60, 60);
    const goal = { x: 32.1, y: 42.3 };
    const hero = world.spawn({ x: 2.1, y: 2.3 }, goal, { speed: 5 });
    world.run(1);
    expect(reportOf(hero)).toMatchObject({ status: 'moving', goal, path: [goal] });
    expect(distance(hero.velocity, { x: 3, y: 4 })).toBeCloseTo(0, 9);
    expect(world.finish(20)).toBeCloseTo(9, 1);
    world.tick(DT);
    expect(reportOf(hero)).toMatchObject({ ...goal, status: 'arrived', velocity: { x: 0, y: 0 } });
    expect(distance(hero.heading, { x: 0.6, y: 0.8 })).toBeCloseTo(0, 6);
  });

  it.each([
    [1, 0],
    [1, 0.4],
    [2, 0.75],
    [3, 1.4],
  ])('solves a maze of %s-cell passages with radius %s', (passage, radius) => {
    const world = new WatchedWorld(mazeWalls(16, passage, dice(passage)));
    const [near, far] = [1 + passage / 2, world.walls.width - 1 - passage / 2].map((x) => ({ x, y: x }));
    const hero = world.spawn(near, far, { radius, speed: 10 });
    world.tick(DT);
    expect(hero.corridor.length).toBeGreaterThan(3);
    world.finish(200);
    expect(placeOf(hero)).toEqual(far);
    expect(world.walked(hero)).toBeLessThan(1.05 * world.findPath(near, far, { radius, optimal: true }).length);
  });

  it('outlasts the room that it has for a corridor', () => {
    const world = openWorld(1500, 5);
    for (let col = 10; col < 1490; col += 10) world.fill([col, col % 20 ? 0 : 2, col, col % 20 ? 2 : 4]);
    const hero = world.spawn(at(0, 0), at(1499, 4), { speed: 20 });
    world.finish(100);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(1499, 4), ['arrived']]);
  });

  it('is not fooled by a thin wall inside blocks that are mostly open', () => {
    const world = twoRooms(70, 120, [[115, 117]]);
    const hero = world.spawn(at(30, 3), at(40, 3), { radius: 0.75, speed: 10 });
    world.finish(30);
    expect([hero.status, placeOf(hero)]).toEqual(['arrived', at(40, 3)]);
    expect(world.walked(hero)).toBeLessThan(235);
  });

  it('never slips between two walls that touch at a corner', () => {
    const { world, S, G } = drawn(['S..#', '..#.', '.#..', '#..G']);
    const hero = world.spawn(S, G, { radius: 0 });
    world.run(10);
    expect(hero.status).toBe('blocked');
    expect(hero.x + hero.y).toBeLessThanOrEqual(4);
  });

  it('follows a narrow corridor round its bends', () => {
    const { world } = drawn(['........####', '........####', '######..####', '######......', '######......']);
    const hero = world.spawn({ x: 1, y: 1 }, { x: 11, y: 4 }, { radius: 0.99 });
    world.finish(10);
    expect(placeOf(hero)).toEqual({ x: 11, y: 4 });
  });
});

describe.each([1, 32, 0.05])('with cells of size %s', (cellSize) => {
  const inCells = (x, y) => ({ x: (x - 7) * cellSize, y: (y + 3) * cellSize });
  const worldOf = (width, height) => new WatchedWorld(openWalls(width, height, { cellSize, origin: inCells(0, 0) }));

  it.each([1, 2, 3, 4, 5])('a door of %s cells passes every narrower body, and no other', (door) => {
    const world = worldOf(25, 19);
    world.fill([12, 0, 12, 18]);
    world.fill([12, 6, 12, 5 + door], false);
    const [slim, stout] = [door - 0.01, door + 0.01].map((width) =>
      world.spawn(inCells(4, 14), inCells(21, 14), { radius: (width / 2) * cellSize, speed: 5 * cellSize }),
    );
    world.finish(15);
    expect([slim.status, placeOf(slim), stout.status]).toEqual(['arrived', inCells(21, 14), 'blocked']);
  });

  it('a navigator with the default margin takes the far door when a threat guards the near one', () => {
    const world = worldOf(120, 100);
    world.fill([60, 0, 60, 99]);
    for (const row of [10, 85]) world.fill([60, row, 60, row + 3], false);
    world.addThreat({ ...inCells(60, 12), radius: 6 * cellSize });
    const hero = world.spawn(inCells(5, 12), inCells(115, 12), { radius: 0.75 * cellSize, speed: 10 * cellSize });
    world.finish(60);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([inCells(115, 12), ['arrived']]);
  });

  it('a navigator with the default margin steps away from a threat and returns', () => {
    const world = worldOf(100, 100);
    const hero = world.spawn(inCells(50, 50), null, { radius: 0.4 * cellSize, speed: 6 * cellSize });
    const wolf = world.addThreat({ ...inCells(20, 50), radius: 4 * cellSize });
    const each = (seconds) => {
      wolf.moveTo(inCells(20 + 3 * seconds, 50));
      expect(distance(hero, wolf)).toBeGreaterThan(wolf.radius);
    };
    world.run(25, { each });
    expect(distance(hero, inCells(50, 50)) / cellSize).toBeCloseTo(0, 6);
  });
});

describe('any length of tick', () => {
  it.each([1 / 240, 1, 30, 1e6])('gives clear straight steps through a maze with dt %s', (dt) => {
    const world = new WatchedWorld(mazeWalls(6, 2, dice(1)));
    world.addThreat({ x: 9, y: -3, radius: 2 });
    const hero = world.spawn({ x: 2, y: 2 }, { x: 17, y: 17 }, { radius: 0.75, speed: 10 });
    world.finish(Math.max(20, 80 * dt), { dt });
    expect(placeOf(hero)).toEqual({ x: 17, y: 17 });
  });

  it('does not leap over a threat in 30 seconds', () => {
    const world = openWorld(60, 30);
    world.addThreat({ x: 30, y: 15, radius: 6 });
    const hero = world.spawn(at(2, 15), at(57, 15));
    world.finish(300, { dt: 30 });
    expect(placeOf(hero)).toEqual(at(57, 15));
  });

  it.each([false, true])('moves nothing with dt 0, with avoidance %s', (avoidance) => {
    const world = openWorld(20, 20, { avoidance });
    world.addLink({ from: { col: 2, row: 9 }, to: { col: 17, row: 18 } });
    const wolf = world.addThreat({ x: 9, y: 2, radius: 2 });
    const starts = [at(2, 2), at(2, 2), at(9, 2), at(2, 9)];
    const crew = starts.map((start, index) => world.spawn(start, at(18 - 2 * index, 18)));
    for (let ticks = 0; ticks < 5; ticks++) {
      wolf.moveTo({ x: 9, y: 2 + ticks / 10 });
      world.tick(0);
    }
    expect(crew.map(placeOf)).toEqual(starts);
    expect(crew.map(({ velocity }) => velocity)).toEqual(starts.map(() => ({ x: 0, y: 0 })));
    world.finish(20);
    expect(crew.map(({ status }) => status)).toEqual(starts.map(() => 'arrived'));
  });
});

describe('tiny grids', () => {
  it.each([
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [1, 300],
    [300, 1],
    [33, 1],
    [9, 8],
  ])('are crossed at %s×%s', (width, height) => {
    const world = openWorld(width, height);
    const goal = at(width - 1, height - 1);
    const pair = [0, 0.4].map((radius) => world.spawn(at(0, 0), goal, { radius, speed: 50 }));
    world.finish(10);
    for (const hero of pair) expect(reportOf(hero)).toMatchObject({ ...goal, status: 'arrived' });
    expect(world.findPath(at(0, 0), goal, { neighbours: 4 }).length).toBe(width + height - 2);
  });

  it.each([
    [['#'], 0],
    [['...', '...'], 1.2],
    [['.'], 1e9],
  ])('block a body that fits nowhere in %j', (rows, radius) => {
    const { world } = drawn(rows);
    const hero = world.spawn(at(0, 0), at(2, 1), { radius });
    world.run(8);
    expect(world.eventsOf(hero)).toEqual(['badStart', 'blocked']);
    expect(world.findPath(at(0, 0), at(2, 1), { radius }).status).toBe('none');
  });
});

describe('a handle', () => {
  it('stops where it stands', () => {
    const world = twoRooms(40, 20, [[1, 2]]);
    const hero = world.spawn(at(2, 15), at(38, 15));
    world.run(1);
    hero.stop();
    const place = placeOf(hero);
    world.run(2);
    expect(reportOf(hero)).toMatchObject({ ...place, status: 'idle', goal: null, path: [], corridor: [] });
    expect(world.events).toEqual([]);
  });

  it('keeps its order when teleported on the way, and becomes idle when teleported after arriving', () => {
    const world = twoRooms(40, 20, []);
    const hero = world.spawn(at(2, 15), at(38, 15));
    world.run(1);
    hero.teleport(at(30, 2));
    world.finish(10);
    expect(reportOf(hero)).toMatchObject({ ...at(38, 15), status: 'arrived' });
    hero.teleport(at(2, 2));
    world.run(2);
    expect(reportOf(hero)).toMatchObject({ ...at(2, 2), status: 'idle' });
  });

  it('waits at speed 0 and goes on when given a speed', () => {
    const world = twoRooms(20, 9, [[1, 1]]);
    const hero = world.spawn(at(2, 7), at(18, 7), { speed: 0 });
    world.run(3);
    expect(reportOf(hero)).toMatchObject({ ...at(2, 7), status: 'moving' });
    hero.speed = 8;
    world.finish(4);
    expect(hero.status).toBe('arrived');
  });

  it('passes none of its order on to the navigator that reuses its id', () => {
    const world = openWorld(20, 20);
    const [first, second] = [world.spawn(at(1, 1), at(18, 1)), world.spawn(at(1, 5), at(18, 5))];
    first.remove();
    const heir = world.spawn(at(3, 9));
    world.finish(10);
    expect(reportOf(heir)).toMatchObject({ ...at(3, 9), id: first.id, status: 'idle' });
    expect([first.removed, second.status, world.navigators.length]).toEqual([true, 'arrived', 2]);
  });

  it('is mirrored in the bulk arrays', () => {
    const world = openWorld(50, 50);
    expect(world.bulk.count).toBe(0);
    const crew = Array.from({ length: 40 }, (_, row) => world.spawn(at(1, row), row % 2 ? at(40, 5) : null));
    crew[3].remove();
    world.run(1);
    const { count, positions, velocities, statuses } = world.bulk;
    expect([count, STATUS_NAMES[statuses[3]]]).toEqual([40, 'removed']);
    for (const { id, x, y, velocity, status } of world.navigators) {
      expect([...positions.slice(2 * id, 2 * id + 2), ...velocities.slice(2 * id, 2 * id + 2)]).toEqual([
        x,
        y,
        velocity.x,
        velocity.y,
      ]);
      expect(STATUS_NAMES[statuses[id]]).toBe(status);
    }
  });
});

it('spreads a flood of orders over several ticks, and serves them all', () => {
  const world = twoRooms(60, 60, [[1, 2]], { planBudget: 500 });
  const crew = Array.from({ length: 50 }, (_, row) => world.spawn(at(2, row + 8), at(57, row + 8), { speed: 20 }));
  world.tick(DT);
  const started = crew.filter((hero) => world.walked(hero) > 0).length;
  expect([started > 0, started < 25]).toEqual([true, true]);
  world.finish(20);
  expect(crew.filter(({ status }) => status !== 'arrived').length).toBe(0);
});
