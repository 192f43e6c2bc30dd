import { describe, expect, it } from 'vitest';
import { at, drawn, openWorld, placeOf, twoRooms } from './maps.js';
import { entersCell } from './step-rules.js';

const SWAMP = [20, 5, 59, 34];
const isSwamp = (col, row) => col >= 20 && col <= 59 && row >= 5 && row <= 34;
const wades = ({ walls }, points) =>
  points.some((point, i) => i > 0 && entersCell(walls, points[i - 1], point, isSwamp));

function trailOf(world, hero, options) {
  const trail = [];
  world.finish(60, { ...options, each: () => trail.push(placeOf(hero)) });
  expect(placeOf(hero)).toEqual(hero.goal);
  return trail;
}

describe('a swamp', () => {
  it.each([
    [0.4, 1 / 30],
    [0.75, 1 / 30],
    [0.4, 1],
  ])('is not cut across by radius %s with dt %s', (radius, dt) => {
    const world = openWorld(80, 40);
    world.paint(SWAMP, (col, row) => world.setCost(col, row, 10));
    const path = world.findPath(at(2, 20), at(77, 20), { radius });
    expect([wades(world, path.points), path.points.length < 8]).toEqual([false, true]);
    expect(path.cost).toBeLessThan(1.05 * world.findPath(at(2, 20), at(77, 20), { radius, optimal: true }).cost);
    expect(wades(world, trailOf(world, world.spawn(at(2, 20), at(77, 20), { radius, speed: 8 }), { dt }))).toBe(false);
  });

  it('is avoided when it is painted ahead of a navigator', () => {
    const world = openWorld(80, 40);
    const hero = world.spawn(at(2, 20), at(77, 20), { speed: 5 });
    world.run(1);
    world.paint(SWAMP, (col, row) => world.setCost(col, row, 10));
    expect([world.costAt(20, 5), world.costAt(19, 5)]).toEqual([10, 1]);
    expect(wades(world, trailOf(world, hero))).toBe(false);
  });

  it('is crossed when threats guard the ways round', () => {
    const world = openWorld(80, 40);
    world.paint(SWAMP, (col, row) => world.setCost(col, row, 10));
    for (const y of [2, 38]) world.addThreat({ x: 40, y, radius: 6 });
    expect(wades(world, trailOf(world, world.spawn(at(2, 20), at(77, 20), { speed: 8 })))).toBe(true);
  });

  it('costs each kind of unit its own price', () => {
    const world = openWorld(80, 40);
    world.paint(SWAMP, (col, row) => world.setTerrain(col, row, 7));
    const [frog, knight, cart] = [0.5, 10, Infinity].map((cost) => world.addCostProfile({ 7: cost }));
    const wadesWith = (costs) => wades(world, trailOf(world, world.spawn(at(2, 20), at(77, 20), { costs, speed: 12 })));
    expect([undefined, frog, knight, cart].map(wadesWith)).toEqual([true, true, false, false]);
    expect(world.findPath(at(2, 20), at(77, 20), { costs: frog }).cost).toBeCloseTo(55, 5);
    expect([knight, cart].map((costs) => world.isReachable(at(2, 20), at(40, 20), { costs }))).toEqual([true, false]);
  });
});

it('leaves the straight line for a cheap road', () => {
  const world = openWorld(120, 40);
  world.paint([0, 30, 119, 31], (col, row) => world.setCost(col, row, 0.2));
  const optimum = world.findPath(at(2, 12), at(117, 12), { optimal: true }).cost;
  expect(world.findPath(at(2, 12), at(117, 12)).cost).toBeLessThan(1.15 * optimum);
  const trail = trailOf(world, world.spawn(at(2, 12), at(117, 12), { speed: 12 }));
  expect(Math.floor(trail.find(({ x }) => x > 60).y / 2)).toBe(15);
});

describe('impassable ground', () => {
  /** Impassable from column 0 to 9, so the nearest legal ground is to the east. A wall in column 8 leaves a way round. */
  function lake(hasWall) {
    const world = openWorld(14, 12);
    world.paint([0, 0, 9, 11], (col, row) => world.setCost(col, row, Infinity));
    if (hasWall) world.fill([8, 0, 8, 8]);
    return world;
  }

  it('is left round a wall, by one that has come onto it out of another', () => {
    const world = lake(true);
    world.setBlocked(4, 4, true);
    const hero = world.spawn(at(4, 4));
    world.run(10);
    expect([hero.inWall, hero.x > 9.99, hero.y > 8]).toEqual([false, true, true]);
  });

  it('is left round a wall that is put up meanwhile', () => {
    const world = lake(false);
    const hero = world.spawn(at(2, 4));
    world.run(0.2);
    world.fill([8, 0, 8, 8]);
    world.run(10);
    expect([hero.inWall, hero.x > 9.99, hero.y > 8]).toEqual([false, true, true]);
  });

  it('blocks a door until its cost is lowered', () => {
    const world = twoRooms(21, 9, [[4, 4]]);
    world.setCost(10, 4, Infinity);
    const hero = world.spawn(at(2, 2), at(18, 2));
    world.run(5);
    world.setCost(10, 4, 1e6);
    world.run(10);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(18, 2), ['blocked', 'resumed', 'arrived']]);
  });

  it('that appears under a navigator is left round the walls, not through them', () => {
    const { world, S } = drawn(['.........', '#######..', 'S........', '#########']);
    const hero = world.spawn(S);
    world.paint([0, 2, 8, 2], (col, row) => world.setCost(col, row, Infinity));
    world.run(6, { each: () => expect(world.walls.discFits(hero, 0.39)).toBe(true) });
    expect([hero.inWall, hero.y < 2]).toEqual([false, true]);
  });
});
