import { describe, expect, it } from 'vitest';
import { wallDistance } from '../../grid/test/exact-geometry.js';
import { at, cell, openWorld, placeOf, twoRooms } from './maps.js';
import { dice, forSeeds, randomWalls } from './random-cases.js';
import { distance } from './step-rules.js';
import { DT, WatchedWorld } from './watched-world.js';

const angleBetween = (a, b) => Math.abs(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y));
const speedOf = ({ velocity }) => Math.hypot(velocity.x, velocity.y);

/** Runs until the trip is over and the body stands, and lists the limits that it broke. */
function brokenLimits(world, hero, seconds, dt = DT) {
  const broken = new Set();
  for (let time = 0; time < seconds && (hero.status === 'moving' || speedOf(hero) > 0); time += dt) {
    const { velocity, facing } = hero;
    world.tick(dt);
    if (distance(velocity, hero.velocity) > 1.001 * hero.acceleration * dt) broken.add('acceleration');
    if (angleBetween(facing, hero.facing) > 1.001 * hero.turnRate * dt) broken.add('turnRate');
    if (hero.forwardOnly && speedOf(hero) > 1e-6 && angleBetween(hero.velocity, hero.facing) > 1e-3)
      broken.add('forwardOnly');
  }
  return [...broken];
}

describe('a body with limits', () => {
  it('speeds up and brakes to its goal in little more than the least time', () => {
    const world = openWorld(60, 5);
    const hero = world.spawn(at(2, 2), at(52, 2), { speed: 5, acceleration: 2 });
    expect(brokenLimits(world, hero, 30)).toEqual([]);
    expect(placeOf(hero)).toEqual(at(52, 2));
    expect(world.tickCount * DT).toBeGreaterThan(12.4);
    expect(world.tickCount * DT).toBeLessThan(13.1);
  });

  it('keeps them all, and arrives, on any map and at any tick rate', () => {
    forSeeds(150, (seed) => {
      const roll = dice(seed);
      const [radius, cellSize] = [roll.pick([0.3, 0.49, 0.75, 1.2]), roll.pick([1, 16])];
      const world = new WatchedWorld(randomWalls(roll, Math.floor(2 * radius) + 1, { cellSize }));
      const body = { radius: radius * cellSize };
      const { col, row } = roll.cellIn(world.walls);
      const start = world.randomReachablePoint(world.walls.cellCenter(col, row), roll.random, body);
      if (!start) return;
      const goal = world.randomReachablePoint(start, roll.random, body);
      const hero = world.spawn(start, goal, {
        ...body,
        speed: roll.pick([3, 9]) * cellSize,
        acceleration: roll.pick([2, 4, 30, Infinity]) * cellSize,
        turnRate: roll.pick([1.5, 6, Infinity]),
        forwardOnly: roll.random() < 0.6,
        wallMargin: roll.pick([0, 0, 0.5, 2]) * cellSize,
      });
      const seconds = 15 + (2 * world.findPath(start, goal, body).length) / cellSize;
      expect(brokenLimits(world, hero, seconds, roll.pick([1 / 60, 0.05, 0.2]))).toEqual([]);
      expect([hero.status, placeOf(hero)]).toEqual(['arrived', goal]);
    });
  });

  it('told to stop, brakes and stays where it comes to rest', () => {
    const world = openWorld(60, 5);
    const hero = world.spawn(at(2, 2), at(52, 2), { speed: 4, acceleration: 2 });
    world.run(4);
    const { x } = hero;
    hero.stop();
    expect(brokenLimits(world, hero, 10)).toEqual([]);
    world.run(3);
    expect(hero.x - x).toBeCloseTo(4, 0);
  });

  it('keeps its momentum through a pause, and gains limits on its way without a jolt', () => {
    const world = openWorld(60, 5);
    const hero = world.spawn(at(2, 2), at(52, 2));
    world.run(1);
    hero.acceleration = 1;
    world.tick(0);
    world.tick(DT);
    expect(speedOf(hero)).toBeCloseTo(3);
  });

  it('is stopped dead rather than hit a wall that appears in front of it', () => {
    const world = openWorld(40, 5);
    const hero = world.spawn(at(2, 2), at(38, 2), { speed: 6, acceleration: 2 });
    world.runUntil(() => hero.x > 17, 20);
    world.fill([19, 0, 19, 4]);
    world.finish(20);
    expect([hero.status, hero.x < 19]).toEqual(['blocked', true]);
  });

  it('turns about on the spot if it moves only forwards', () => {
    const world = openWorld(30, 3);
    const hero = world.spawn(at(20, 1), at(2, 1), { turnRate: 1, forwardOnly: true, acceleration: 4 });
    world.run(2);
    expect(placeOf(hero)).toEqual(at(20, 1));
    expect(brokenLimits(world, hero, 30)).toEqual([]);
    expect(hero.status).toBe('arrived');
  });
});

describe('facing', () => {
  it('can be set, and follows the path at once by default', () => {
    const world = openWorld(10, 10);
    const hero = world.spawn(at(5, 5), null, { facing: { x: -3, y: 4 } });
    world.run(1);
    expect(hero.facing).toEqual({ x: -0.6, y: 0.8 });
    hero.setGoal(at(5, 0));
    world.tick(DT);
    expect(hero.facing).toEqual({ x: 0, y: -1 });
  });
});

describe('wallMargin', () => {
  function leastRoom(wallMargin) {
    const world = openWorld(40, 30);
    world.fill([15, 0, 24, 14]);
    const hero = world.spawn(at(5, 5), at(34, 5), { wallMargin });
    let least = Infinity;
    world.finish(30, { each: () => (least = Math.min(least, wallDistance(world.walls, hero, hero, 4) - 0.4)) });
    expect(hero.status).toBe('arrived');
    return least;
  }

  it.each([0.5, 1, 2])('of %d is kept round corners', (margin) => {
    expect(leastRoom(0)).toBeLessThan(0.2);
    expect(leastRoom(margin)).toBeGreaterThan(0.9 * margin);
  });

  it('shuts no door, and no goal beside a wall', () => {
    const world = twoRooms(30, 20, [[9, 9]]);
    const hero = world.spawn(at(3, 2), at(16, 15), { wallMargin: 2 });
    expect(world.finish(30)).toBeLessThan(10);
    expect(placeOf(hero)).toEqual(at(16, 15));
  });
});

describe('remainingDistance', () => {
  it('is about what is left to walk, from the order to the arrival', () => {
    const world = twoRooms(160, 90, [[85, 87]]);
    world.addLink({ from: cell(100, 80), to: cell(150, 30) });
    const hero = world.spawn(at(3, 2), at(155, 3), { speed: 9 });
    const readings = [];
    world.finish(60, { each: () => readings.push([hero.remainingDistance, world.walked(hero)]) });
    for (const [reading, walked] of readings) {
      const left = world.walked(hero) - walked;
      expect(Math.abs(reading - left)).toBeLessThan(0.15 * left + 1);
    }
    expect(hero.remainingDistance).toBe(0);
  });
});
