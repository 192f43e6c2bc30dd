import { NavWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, openWalls, openWorld, placeOf, reportOf, twoRooms } from './maps.js';
import { dice, mazeWalls } from './random-cases.js';
import { distance } from './step-rules.js';
import { WatchedWorld } from './watched-world.js';

describe('edits under a moving navigator', () => {
  it('send it round a wall that appears just ahead', () => {
    const world = openWorld(40, 20);
    const hero = world.spawn(at(1, 10), at(38, 10), { speed: 10 });
    world.runUntil(() => hero.x > 19.2, 5);
    world.fill([20, 2, 20, 19]);
    world.finish(5);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(38, 10), ['arrived']]);
  });

  it('turn it back long before it reaches a door that has shut', () => {
    const world = twoRooms(240, 100, [
      [5, 6],
      [95, 96],
    ]);
    const hero = world.spawn(at(2, 20), at(237, 20), { speed: 10 });
    world.run(1);
    world.fill([120, 5, 120, 6]);
    const shortest = world.walked(hero) + world.findPath(hero, hero.goal, { radius: 0.4, optimal: true }).length;
    world.finish(60);
    expect(hero.status).toBe('arrived');
    expect(world.walked(hero)).toBeLessThan(1.08 * shortest);
  });

  it('let it take a shortcut that opens', () => {
    const world = twoRooms(40, 150, [[147, 148]]);
    world.spawn(at(10, 3), at(30, 3));
    world.run(1);
    world.fill([20, 10, 20, 11], false);
    expect(world.finish(100)).toBeLessThan(15);
  });

  it('get it through a door that keeps opening and shutting', () => {
    const world = twoRooms(30, 9, []);
    const hero = world.spawn(at(1, 4), at(28, 4));
    world.run(30, { each: (seconds) => world.setBlocked(15, 4, seconds % 6 < 4) });
    expect(reportOf(hero)).toMatchObject({ ...at(28, 4), status: 'arrived' });
  });
});

describe('walls that stream in', () => {
  it.each([
    [1, 72],
    [1, 6],
    [32, 72],
    [0.05, 72],
  ])('lead through a maze of cell size %s sensed within %s', (cellSize, senseRadius) => {
    const truth = mazeWalls(cellSize === 1 && senseRadius === 72 ? 16 : 6, 5, dice(3), { cellSize });
    const world = new WatchedWorld(openWalls(truth.width, truth.height, { cellSize }), { senseRadius });
    world.truth = truth;
    const goal = truth.cellCenter(truth.width - 4, truth.height - 4);
    const hero = world.spawn(truth.cellCenter(3, 3), goal, { radius: 0.75 * cellSize, speed: 15 * cellSize });
    world.finish(200, { each: () => world.reveal(truth, hero) });
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([goal, ['arrived']]);
  });

  it('repair a route that was planned across unseen ground', () => {
    const truth = twoRooms(300, 200, [[195, 198]]).walls;
    const world = openWorld(300, 200);
    world.truth = truth;
    const hero = world.spawn(at(5, 5), at(290, 5), { radius: 0.75, speed: 20 });
    const each = () => world.reveal(truth, hero);
    world.run(3, { each });
    expect(hero.y).toBe(5.5);
    world.finish(60, { each });
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(290, 5), ['arrived']]);
  });

  it('are copied within the sensing radius and no further', () => {
    const truth = openWorld(200, 160);
    truth.fill([0, 0, 199, 159]);
    const world = openWorld(200, 160);
    const eye = { x: 60.3, y: 90.8 };
    const isSeen = Array.from(
      { length: 200 * 160 },
      (_, i) => +(distance(at(i % 200, Math.floor(i / 200)), eye) <= 72),
    );
    expect(world.reveal(truth.walls, eye)).toBe(isSeen.filter(Boolean).length);
    expect(world.walls.toBlocked().join('')).toBe(isSeen.join(''));
    expect(world.reveal(truth.walls, eye)).toBe(0);
  });
});

it('copies the walls that it is given, and counts only edits that change them', () => {
  const walls = openWalls(5, 5);
  const world = new NavWorld(walls);
  const { wallVersion } = world;
  walls.setBlocked(1, 1, true);
  world.setBlocked(2, 2, false);
  expect([world.walls.isBlocked(1, 1), world.wallVersion]).toEqual([false, wallVersion]);
  world.setBlocked(2, 2, true);
  expect([walls.isBlocked(2, 2), world.wallVersion === wallVersion]).toEqual([false, false]);
});
