import { seededRandom } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { pointToSegment } from '../../grid/test/exact-geometry.js';
import { at, cell, drawn, openWorld, twoRooms } from './maps.js';
import { distance, pathFaults } from './step-rules.js';

const nearestApproach = ({ points }, point) =>
  Math.min(...points.slice(1).map((end, i) => pointToSegment(point, points[i], end)));

describe('findPath', () => {
  it('gives two points across open ground, exactly as they were passed', () => {
    const { world } = drawn(['....', '....'], { cellSize: 0.3, origin: { x: 0.1, y: -0.7 } });
    const [from, to] = [
      { x: 0.17, y: -0.61 },
      { x: 1.23, y: -0.2 },
    ];
    expect(world.findPath(from, to)).toMatchObject({
      status: 'found',
      points: [from, to],
      startMoved: false,
      links: [],
    });
    expect(world.findPath(from, to).length).toBeCloseTo(distance(from, to), 12);
  });

  it.each([{}, { optimal: true }, { neighbours: 4 }])('gives one point from a place to itself with %o', (options) => {
    expect(openWorld(3, 3).findPath(at(1, 1), at(1, 1), options)).toMatchObject({
      status: 'found',
      points: [at(1, 1)],
      length: 0,
    });
  });

  it.each([
    [4, 7],
    [8, 5],
  ])('with %s neighbours lists each of %s cells', (neighbours, count) => {
    const { points } = openWorld(6, 6).findPath(at(0, 0), at(4, 2), { neighbours, optimal: true });
    expect(points).toHaveLength(count);
    for (let i = 1; i < count; i++)
      expect(distance(points[i - 1], points[i])).toBeLessThan(neighbours === 4 ? 1.1 : 1.5);
  });

  it.each([false, true])('ignores threats unless asked, with optimal %s', (optimal) => {
    const world = openWorld(40, 21);
    const wolf = world.addThreat({ ...at(20, 10), radius: 4 });
    const options = { optimal, radius: 0.4 };
    expect(world.findPath(at(1, 10), at(38, 10), options).length).toBe(37);
    const wary = world.findPath(at(1, 10), at(38, 10), { ...options, avoidThreats: true });
    expect([wary.status, nearestApproach(wary, wolf) > 4.65, wary.length < 43]).toEqual(['found', true, true]);
    world.addThreat({ ...at(30, 10), radius: 12 });
    expect(world.findPath(at(1, 10), at(38, 10), { ...options, avoidThreats: true }).status).toBe('nearest');
  });

  it.each([false, true])('keeps its clearance from shapes that are walls for one query, with optimal %s', (optimal) => {
    const world = openWorld(40, 21);
    const barrel = { kind: 'circle', ...at(20, 10), radius: 3 };
    const { wallVersion } = world;
    const path = world.findPath(at(2, 10), at(37, 10), { optimal, radius: 1.2, avoid: [barrel] });
    expect([path.status, nearestApproach(path, barrel) >= 4.2]).toEqual(['found', true]);
    expect([world.findPath(at(2, 10), at(37, 10), { optimal }).length, world.wallVersion]).toEqual([35, wallVersion]);
  });

  it('pulls the string tight round a wall', () => {
    const world = twoRooms(61, 60, [[50, 59]]);
    const path = world.findPath(at(5, 5), at(55, 5), { radius: 0.4 });
    expect(pathFaults(world, path, { radius: 0.4 })).toEqual([]);
    expect(path.length).toBeLessThan(1.02 * (2 * distance(at(5, 5), { x: 30, y: 50 }) + 1));
  });

  it('goes from and to points off the grid', () => {
    const path = openWorld(8, 8).findPath({ x: -5, y: 4.5 }, { x: 50, y: 4.5 }, { radius: 0.4 });
    expect([path.status, path.startMoved]).toEqual(['nearest', true]);
    expect(path.length).toBeCloseTo(7.2, 1);
  });
});

describe('findPathToNearest', () => {
  it('passes over goals that are illegal or cut off', () => {
    const { world, S, A, B } = drawn(['A#S.....B']);
    expect(world.findPathToNearest(S, [A, at(1, 0), B])).toMatchObject({
      status: 'found',
      goalIndex: 2,
      points: [S, B],
    });
    for (const goals of [[], [A]])
      expect(world.findPathToNearest(S, goals)).toMatchObject({ status: 'none', goalIndex: -1 });
  });

  it('copes with hundreds of goals', () => {
    const goals = Array.from({ length: 300 }, (_, i) => at(i % 30, 10 + Math.floor(i / 30)));
    expect(openWorld(30, 20).findPathToNearest(at(7, 0), goals)).toMatchObject({ goalIndex: 7, length: 10 });
  });
});

it('cellsWithin gives a diamond for 4 neighbours, and nothing from inside a wall', () => {
  const world = openWorld(9, 9);
  expect(world.cellsWithin(at(4, 4), 2, { neighbours: 4 })).toHaveLength(13);
  expect(world.cellsWithin(at(4, 4), 0)).toEqual([{ ...cell(4, 4), cost: 0 }]);
  world.setBlocked(4, 4, true);
  expect(world.cellsWithin(at(4, 4), 2)).toEqual([]);
});

it('nearestLegalPoint keeps a legal point, and moves another to where the body fits', () => {
  const { world, S } = drawn(['...###..', 'S..###..', '...###..']);
  const [radius, inWall] = [0.4, { x: 5.2, y: 1.3 }];
  expect(world.nearestLegalPoint({ x: 1.234, y: 1.1 }, { radius })).toEqual({ x: 1.234, y: 1.1 });
  expect(distance(world.nearestLegalPoint(inWall, { radius }), { x: 6.4, y: 1.3 })).toBeLessThan(0.01);
  expect(distance(world.nearestLegalPoint(inWall, { radius, reachableFrom: S }), { x: 2.6, y: 1.3 })).toBeLessThan(
    0.01,
  );
  expect(world.nearestLegalPoint(inWall, { radius: 2 })).toBe(null);
});

describe('randomReachablePoint', () => {
  function draw(world, seed, count, options) {
    const random = seededRandom(seed);
    return Array.from({ length: count }, () => world.randomReachablePoint(at(0, 0), random, options));
  }

  it.each([8, 300])('draws each reachable cell about as often on a grid %s wide', (width) => {
    const world = openWorld(width, width);
    world.fill([0, 0, 3, 3]);
    world.fill([0, 0, 2, 2], false);
    const counts = new Map();
    for (const { x, y } of draw(world, 1, 900)) counts.set(`${x},${y}`, (counts.get(`${x},${y}`) ?? 0) + 1);
    expect([counts.size, Math.min(...counts.values()) > 65, Math.max(...counts.values()) < 135]).toEqual([
      9,
      true,
      true,
    ]);
  });

  it('repeats for a seed, and keeps within a distance', () => {
    const world = openWorld(40, 40);
    const points = draw(world, 5, 50, { within: 6 });
    expect(points).toEqual(draw(world, 5, 50, { within: 6 }));
    expect(points).not.toEqual(draw(world, 6, 50, { within: 6 }));
    expect(points.filter((point) => distance(point, at(0, 0)) > 6)).toEqual([]);
    expect(draw(world, 1, 1, { radius: 30 })).toEqual([null]);
  });
});

it('the coarse view has a region for each connected part of a block, joined only where there is a way', () => {
  const world = openWorld(16, 8);
  world.fill([3, 0, 3, 7]);
  const view = world.coarseView();
  const [west, middle, east] = [0, 5, 12].map((col) => view.regionAt(col, 4));
  const neighbours = new Map(view.regionsIn().map((region) => [region.id, region.neighbours]));
  expect(neighbours).toEqual(
    new Map([
      [west, []],
      [middle, [east]],
      [east, [middle]],
    ]),
  );
  expect([view.regionAt(3, 4), view.regionAt(-1, 4)]).toEqual([-1, -1]);
  world.setBlocked(3, 0, false);
  expect([view.regionsIn().length, view.regionsIn(cell(9, 0), cell(10, 1)).length]).toEqual([2, 1]);
});
