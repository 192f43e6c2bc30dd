import { hashWorld } from '@navgym/hta';
import { expect, it } from 'vitest';
import { at, cell, drawn, openWorld, placeOf, twoRooms } from './maps.js';

const BODY = { radius: 0.4 };
const STEPS = { ...BODY, neighbours: 4 };
const CELLS = { ...BODY, optimal: true };

it('gives the same answer when asked twice', () => {
  const world = openWorld(6, 6);
  const first = world.findPath(at(0, 0), at(5, 3), STEPS);
  expect(first).toMatchObject({ status: 'found', length: 8 });
  expect(world.findPath(at(0, 0), at(5, 3), STEPS)).toEqual(first);
});

it.each([0, 0.4])('never cuts a corner with radius %s', (radius) => {
  const { world, S, G } = drawn(['S#', '.G']);
  expect(world.findPath(S, G, { radius, optimal: true }).length).toBe(2);
  world.setBlocked(0, 1, true);
  for (const optimal of [true, false]) {
    expect(world.findPath(S, G, { radius, optimal }).status).toBe('nearest');
    expect(world.findPath(S, G, { radius, optimal, nearest: false })).toMatchObject({ status: 'none', points: [] });
  }
});

it.each([BODY, STEPS, CELLS])('does not zigzag on open ground with %o', (options) => {
  const { length, points } = openWorld(12, 11).findPath(at(1, 5), at(10, 5), options);
  expect(length).toBe(9);
  expect(new Set(points.map(({ y }) => y))).toEqual(new Set([5.5]));
});

it.each([BODY, STEPS, CELLS])('ends beside a solid goal with %o', (options) => {
  const { world, S } = drawn(['.....#...', 'S....#...', '.....#...']);
  const { status, points } = world.findPath(S, at(5, 1), options);
  expect([status, world.walls.cellAt(points.at(-1))]).toEqual(['nearest', cell(4, 1)]);
});

it.each([
  [1, 7],
  [3, 5],
])('walks up to within %s of a solid thing', (range, col) => {
  const { world, S } = drawn(['S.......#']);
  for (const options of [BODY, STEPS, CELLS]) {
    const { status, points } = world.findPath(S, at(8, 0), { ...options, range });
    expect([status, points.at(-1)]).toEqual(['found', at(col, 0)]);
  }
  const hero = world.spawn(S);
  hero.setGoal(at(8, 0), { range });
  world.finish(5);
  expect([hero.status, world.walls.cellAt(hero)]).toEqual(['arrived', cell(col, 0)]);
});

it('leaves a bad start and says that it did', () => {
  const { world, G } = drawn(['##....G']);
  const path = world.findPath(at(1, 0), G, STEPS);
  expect([path.status, path.startMoved, path.points[0]]).toEqual(['found', true, at(2, 0)]);
  const hero = world.spawn(at(1, 0));
  world.run(2);
  expect([world.eventsOf(hero), world.walls.cellAt(hero)]).toEqual([['badStart'], cell(2, 0)]);
});

it.each([
  [0.4, 1],
  [1.4, 6],
])('sends radius %s through the gap at row %s', (radius, row) => {
  const world = twoRooms(9, 9, [
    [1, 1],
    [5, 7],
  ]);
  const { status, points } = world.findPath(at(1, 1), at(7, 1), { radius, optimal: true });
  expect([status, points.find(({ x }) => x === 4.5)]).toEqual(['found', at(4, row)]);
  const hero = world.spawn(at(1, 1), at(7, 1), { radius });
  world.runUntil(() => hero.x >= 4.5, 10);
  expect(Math.floor(hero.y)).toBe(row);
  world.finish(10);
  expect(placeOf(hero)).toEqual(at(7, 1));
});

it('stops at a sealed wall with exactly one blocked event', () => {
  const world = twoRooms(11, 5, []);
  const hero = world.spawn(at(0, 2), at(9, 2));
  world.run(30);
  expect([hero.status, world.walls.cellAt(hero), world.eventsOf(hero)]).toEqual(['blocked', cell(4, 2), ['blocked']]);
});

it('sees each live edit at once', () => {
  const world = openWorld(7, 3);
  const answers = [0, 1, 2].map((row) => {
    world.setBlocked(3, row, true);
    const { status, length } = world.findPath(at(0, 0), at(6, 0), STEPS);
    return status === 'found' ? length : status;
  });
  expect(answers).toEqual([8, 10, 'nearest']);
});

it('tells whether a tower would cut the route, without placing it', () => {
  const world = openWorld(7, 3);
  const answers = [0, 1, 2].map((row) => {
    const before = hashWorld(world);
    const cuts = world.wouldCutRoute([cell(3, row)], at(0, 0), at(6, 0), BODY);
    expect([hashWorld(world), world.isReachable(at(0, 0), at(6, 0), BODY)]).toEqual([before, true]);
    world.setBlocked(3, row, true);
    return cuts;
  });
  expect(answers).toEqual([false, false, true]);
});

it.each([
  [5, 6, 6],
  [1.5, 5.5, 4],
])('prices a swamp of cost %s at %s for %s steps', (swamp, cost, length) => {
  const world = openWorld(5, 2);
  world.paint([1, 0, 3, 0], (col, row) => world.setCost(col, row, swamp));
  expect(world.findPath(at(0, 0), at(4, 0), STEPS)).toMatchObject({ cost, length });
});

it('goes down a ledge, and back the long way', () => {
  const world = openWorld(4, 2);
  world.setOneWay(cell(1, 0), cell(2, 0));
  expect(world.findPath(at(0, 0), at(3, 0), STEPS).length).toBe(3);
  expect(world.findPath(at(3, 0), at(0, 0), STEPS).length).toBe(5);
});

it('picks the exit that is nearest by walking', () => {
  const { world, S, A, B } = drawn(['.A#S....B', '..#......', '..#......', '..#......', '.........']);
  expect(world.findPathToNearest(S, [A, B], STEPS)).toMatchObject({ goalIndex: 1, length: 5 });
  expect(world.findPath(S, A, STEPS).length).toBe(10);
});

it('lets a head-on pair swap places within 8 seconds', () => {
  const world = openWorld(15, 11, { avoidance: true });
  const pair = [world.spawn(at(2, 5), at(12, 5), { speed: 2 }), world.spawn(at(12, 5), at(2, 5), { speed: 2 })];
  expect(world.finish(10)).toBeLessThanOrEqual(8);
  expect(pair.map(placeOf)).toEqual([at(12, 5), at(2, 5)]);
});

it('pushes none of 100 agents into the walls of a 2-cell door', () => {
  const world = twoRooms(41, 20, [[9, 10]], { avoidance: true });
  world.paint([5, 5, 14, 14], (col, row) => world.spawn(at(col, row), at(col + 22, row)));
  world.finish(90);
  expect(world.navigators.filter(({ status, x }) => status !== 'arrived' || x < 21).length).toBe(0);
});

it("names the value and the grid's size in its errors", () => {
  const world = openWorld(10, 4);
  expect(() => world.spawn(at(0, 0), { x: NaN, y: 1 })).toThrow('goal.x must be a finite number, got NaN');
  expect(() => world.setBlocked(3, 7, true)).toThrow(/10×4.*\(3, 7\)/);
});
