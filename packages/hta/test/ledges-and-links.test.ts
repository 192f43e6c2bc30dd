import { FlowField } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, cell, drawn, openWorld, placeOf, twoRooms } from './maps.js';
import { distance, pathFaults } from './step-rules.js';

const RADII = [0, 0.4, 0.75, 1.4, 1.9];

/** 30×24, with a ledge that drops from column 14 to 15 on the first `rows` rows. */
function cliff(rows, options) {
  const world = openWorld(30, 24, options);
  for (let row = 0; row < rows; row++) world.setOneWay(cell(14, row), cell(15, row));
  return world;
}

describe.each(RADII)('with radius %s', (radius) => {
  const [top, foot] = [at(5, 4), at(24, 4)];

  it('a ledge is dropped from directly, and walked round on the way back', () => {
    const world = cliff(18);
    const [down, up] = [world.spawn(top, foot, { radius, speed: 8 }), world.spawn(foot, top, { radius, speed: 8 })];
    world.finish(15);
    expect([placeOf(down), placeOf(up)]).toEqual([foot, top]);
    expect(world.walked(down)).toBeCloseTo(19, 6);
    expect(pathFaults(world, world.findPath(foot, top, { radius }), { radius })).toEqual([]);
  });

  it('a ledge with no way round blocks until it is undone', () => {
    const world = cliff(24);
    expect([world.isReachable(top, foot, { radius }), world.isReachable(foot, top, { radius })]).toEqual([true, false]);
    const hero = world.spawn(foot, top, { radius, speed: 8 });
    world.run(3);
    for (const row of [10, 11]) world.setOneWay(cell(14, row), cell(15, row), false);
    world.run(6);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([top, ['blocked', 'resumed', 'arrived']]);
  });

  it('a door in a wall is taken, with an event that names it', () => {
    const world = twoRooms(30, 24, []);
    const door = world.addLink({ from: cell(14, 12), to: cell(16, 12), cost: 2 });
    const hero = world.spawn(top, foot, { radius, speed: 8 });
    world.finish(10);
    expect([placeOf(hero), world.eventsOf(hero), world.events[0].link === door]).toEqual([
      foot,
      ['link', 'arrived'],
      true,
    ]);
    const path = world.findPath(top, foot, { radius });
    const [{ index, link }] = path.links;
    expect([link === door, path.points[index].x < 15, path.points[index + 1].x > 16]).toEqual([true, true, true]);
    expect(path.cost).toBeCloseTo(path.length + 2, 9);
    expect(world.isReachable(foot, top, { radius })).toBe(false);
  });
});

describe('a ledge', () => {
  it('is not climbed to get away from a threat, or under the press of a crowd', () => {
    const world = cliff(24, { avoidance: true });
    world.paint([16, 9, 19, 13], (col, row) => world.spawn(at(col, row)));
    const wolf = world.addThreat({ x: 32, y: 11, radius: 5 });
    world.run(8, { each: (seconds) => wolf.moveTo({ x: 32 - 2 * seconds, y: 11 }) });
    expect(Math.min(...world.navigators.map(({ x }) => x))).toBeGreaterThan(14.999);
  });

  it('does not shift the start of an even-sized body whose coordinates are rounded', () => {
    const { world } = drawn(Array(4).fill('.'.repeat(30)), { cellSize: 0.05, origin: { x: -1.3, y: 7.7 } });
    world.setOneWay(cell(0, 0), cell(1, 0));
    for (let col = 1; col < 30; col++) {
      const corner = { x: -1.3 + 0.05 * col, y: 7.7 + 0.05 * 2 };
      expect(world.cellsWithin(corner, 0, { radius: 0.03 })).toEqual([{ col, row: 2, cost: 0 }]);
    }
  });

  it('that a navigator flees down, away from its goal, leaves it blocked', () => {
    const world = cliff(24);
    const hero = world.spawn(at(12, 11), at(14, 11));
    world.finish(2);
    const wolf = world.addThreat({ ...at(0, 11), radius: 16 });
    world.run(3);
    wolf.remove();
    world.run(8);
    expect([hero.x > 14.999, world.eventsOf(hero)]).toEqual([true, ['arrived', 'blocked']]);
  });

  it('turns round when it is set the other way', () => {
    const world = openWorld(2, 1);
    world.setOneWay(cell(0, 0), cell(1, 0));
    world.setOneWay(cell(1, 0), cell(0, 0));
    expect([world.isReachable(at(0, 0), at(1, 0)), world.isReachable(at(1, 0), at(0, 0))]).toEqual([false, true]);
  });
});

describe('a teleporter', () => {
  const [start, goal] = [at(20, 5), at(180, 5)];
  function withTeleporter(options) {
    const world = openWorld(200, 20);
    return { world, link: world.addLink({ from: cell(2, 5), to: cell(197, 5), ...options }) };
  }

  it.each([
    [1, ['link', 'arrived']],
    [150, ['arrived']],
    [Infinity, ['arrived']],
  ])('behind the start, at cost %s, gives %j', (cost, events) => {
    const { world } = withTeleporter({ cost });
    const [hero, follower] = [world.spawn(start, goal, { speed: 20 }), world.spawn(start, null, { speed: 20 })];
    follower.follow(new FlowField(world, goal));
    world.finish(20);
    expect([world.eventsOf(hero), world.eventsOf(follower)]).toEqual([events, events]);
    expect(world.findPath(start, goal).links).toHaveLength(events.length - 1);
  });

  it.each([false, true])('is taken backwards only if twoWay, which is %s', (twoWay) => {
    expect(withTeleporter({ twoWay }).world.findPath(goal, start, { optimal: true }).cost).toBe(twoWay ? 36 : 160);
  });

  it.each([
    ['is removed', (_, link) => link.remove()],
    ['has its exit walled up', (world) => world.setBlocked(197, 5, true)],
    ['has a threat on its exit', (world) => world.addThreat({ ...at(197, 5), radius: 3 })],
  ])('that %s on the way is done without', (_, spoil) => {
    const { world, link } = withTeleporter();
    const hero = world.spawn(start, goal, { speed: 20 });
    world.runUntil(() => distance(hero, at(2, 5)) < 1, 5);
    spoil(world, link);
    world.finish(20);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([goal, ['arrived']]);
  });

  it('can lead straight into another', () => {
    const world = openWorld(5, 1);
    for (const col of [1, 3]) {
      world.setBlocked(col, 0, true);
      world.addLink({ from: cell(col - 1, 0), to: cell(col + 1, 0) });
    }
    const hero = world.spawn(at(0, 0), at(4, 0));
    world.finish(3);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(4, 0), ['link', 'link', 'arrived']]);
    expect(world.findPath(at(0, 0), at(4, 0))).toMatchObject({
      points: [at(0, 0), at(2, 0), at(4, 0)],
      length: 0,
      cost: 2,
    });
  });
});
