import { describe, expect, it } from 'vitest';
import { at, cell, openWorld, placeOf } from './maps.js';
import { dice, forSeeds, randomWalls } from './random-cases.js';
import { distance } from './step-rules.js';
import { DT, WatchedWorld } from './watched-world.js';

const gapBetween = (a, b) => distance(a, b) - a.radius - b.radius;

describe('an order with a range', () => {
  it.each([3, 150])('stops on this bank of a river, from %d cells along', (col) => {
    const world = openWorld(200, 60);
    world.fill([165, 0, 165, 54]);
    world.fill([160, 4, 160, 6]);
    const archer = world.spawn(at(col, 5), null, { speed: 9 });
    archer.setGoal(at(167, 5), { range: 6 });
    world.finish(60);
    expect([archer.status, archer.x < 165]).toEqual(['arrived', true]);
    expect(world.walked(archer)).toBeLessThan(161 - col + 2);
  });

  it('goes to about the cheapest point that satisfies it, and is blocked if there is none', () => {
    forSeeds(150, (seed) => {
      const roll = dice(seed);
      const world = new WatchedWorld(randomWalls(roll, 1, {}));
      const { col, row } = roll.cellIn(world.walls);
      const start = world.randomReachablePoint(at(col, row), roll.random, { radius: 0.4 });
      if (!start) return;
      const goal = { x: roll.between(0, world.walls.width), y: roll.between(0, world.walls.height) };
      const range = roll.pick([1, 4, 12]);
      const lineOfSight = roll.random() < 0.5 && !world.walls.isBlocked(Math.floor(goal.x), Math.floor(goal.y));
      const satisfies = (point) =>
        distance(point, goal) <= range + 1e-6 && (!lineOfSight || world.walls.lineOfSight(point, goal));
      const best = world.cellsWithin(start, 1e6, { radius: 0.4 }).find(({ col, row }) => satisfies(at(col, row)));
      const archer = world.spawn(start, null, { speed: 9, acceleration: roll.pick([10, Infinity]) });
      archer.setGoal(goal, { range, lineOfSight });
      world.finish(200);
      world.run(2);
      expect(world.eventsOf(archer)).toEqual([satisfies(archer) ? 'arrived' : 'blocked']);
      if (!best) return;
      expect(archer.status).toBe('arrived');
      expect(world.walked(archer)).toBeLessThan(1.3 * best.cost + 6);
    });
  });

  it('takes a link to come into range', () => {
    const world = openWorld(40, 9);
    world.fill([10, 0, 10, 8]);
    world.addLink({ from: cell(2, 2), to: cell(30, 2) });
    const archer = world.spawn(at(6, 6));
    archer.setGoal(at(36, 6), { range: 3 });
    world.finish(20);
    expect(world.eventsOf(archer)).toEqual(['link', 'arrived']);
  });

  it('moves again when a wall comes between it and what it must see', () => {
    const world = openWorld(20, 20);
    const archer = world.spawn(at(2, 10));
    archer.setGoal(at(15, 10), { range: 8, lineOfSight: true });
    world.finish(10);
    world.fill([12, 8, 12, 12]);
    world.run(10);
    expect(world.eventsOf(archer)).toEqual(['arrived', 'resumed', 'arrived']);
    expect(world.walls.lineOfSight(archer, at(15, 10))).toBe(true);
  });

  it('repeated every tick for a slower leader, gives an even pace', () => {
    const world = openWorld(100, 5);
    const [leader, follower] = [world.spawn(at(5, 2), at(95, 2)), world.spawn(at(1, 2), null, { speed: 4.5 })];
    const each = () => follower.setGoal(leader, { range: 2 });
    world.run(4, { each });
    world.run(4, { each: () => each(expect(follower.velocity.x).toBeCloseTo(3, 3)) });
  });
});

describe('approach', () => {
  const OUTLINES = [
    { kind: 'box', x: 20, y: 20, halfWidth: 3, halfHeight: 3 },
    { kind: 'circle', x: 20, y: 20, radius: 3 },
    {
      kind: 'polygon',
      x: 17,
      y: 17,
      points: [
        { x: 0, y: 0 },
        { x: 6, y: 0 },
        { x: 6, y: 6 },
        { x: 0, y: 6 },
      ],
    },
  ];
  const SIDES = [
    { x: 10, y: 20 },
    { x: 30, y: 20 },
    { x: 20, y: 30 },
    { x: 20, y: 10 },
  ];

  it.each(OUTLINES)('meets a $kind at its near side, as a shape or as an obstacle', (shape) => {
    for (const [isSolid, radius] of [
      [true, 0.4],
      [true, 0.75],
      [false, 0.4],
    ]) {
      const world = openWorld(40, 40);
      const target = isSolid ? world.addObstacle(shape) : shape;
      const units = SIDES.map((side) => world.spawn(side, null, { radius }));
      for (const unit of units) unit.approach(target, { range: 0.2, lineOfSight: true });
      world.finish(20);
      for (const unit of units) {
        expect(unit.status).toBe('arrived');
        expect(world.walked(unit)).toBeCloseTo(6.8 - radius, 3);
      }
    }
  });

  it('arrives at the cells of an obstacle that keep it from the shape itself', () => {
    const world = openWorld(40, 40);
    const unit = world.spawn(SIDES[0]);
    unit.approach(world.addObstacle({ ...OUTLINES[0], halfWidth: 2.5, halfHeight: 2.5 }));
    world.finish(20);
    expect(unit.status).toBe('arrived');
    expect(unit.x).toBeCloseTo(16.6, 1);
  });

  it.each([Infinity, 8])(
    'keeps step with a leader, in range and in silence, at an acceleration of %d',
    (acceleration) => {
      const world = openWorld(100, 5);
      const leader = world.spawn(at(5, 2), at(95, 2));
      const follower = world.spawn(at(1, 2), null, { speed: 4.5, acceleration });
      follower.approach(leader, { range: 0.5 });
      world.run(6);
      for (let tick = 0; tick < 200; tick++) {
        follower.approach(leader, { range: 0.5 });
        world.tick(DT);
        expect(follower.velocity.x).toBeCloseTo(3, 1);
        expect(gapBetween(leader, follower)).toBeLessThan(0.501);
      }
      expect(world.eventsOf(follower)).toEqual(['arrived']);
    },
  );

  it('reports falling behind, follows round walls, and is idle once its target is gone', () => {
    const world = openWorld(60, 30);
    world.fill([30, 0, 30, 24]);
    const [leader, follower] = [world.spawn(at(5, 2), null, { speed: 6 }), world.spawn(at(1, 2))];
    follower.approach(leader, { range: 1 });
    world.run(2);
    leader.setGoal(at(55, 2));
    world.run(40);
    expect(world.eventsOf(follower)).toEqual(['arrived', 'resumed', 'arrived']);
    expect(gapBetween(leader, follower)).toBeCloseTo(1, 3);
    leader.remove();
    world.spawn(at(5, 5));
    world.tick(DT);
    expect([follower.status, follower.goal]).toEqual(['idle', null]);
  });

  it('follows an obstacle that is moved', () => {
    const world = openWorld(40, 40);
    const [cart, unit] = [world.addObstacle(OUTLINES[0]), world.spawn(SIDES[0])];
    unit.approach(cart, { range: 1 });
    world.finish(10);
    cart.moveTo({ x: 30, y: 20 });
    world.run(10);
    expect(unit.x).toBeCloseTo(25.6);
  });
});

describe('a goal in a wall', () => {
  it('is met at the near face from every side', () => {
    const world = openWorld(40, 40);
    world.fill([17, 17, 22, 22]);
    const units = [at(8, 20), at(31, 19), at(19, 31), at(20, 8)].map((start) => world.spawn(start, { x: 20, y: 20 }));
    world.finish(20);
    for (const unit of units) expect([unit.status, world.walked(unit) < 8.3]).toEqual(['arrived', true]);
  });
});

describe('the same order again', () => {
  it('is obeyed after a knock-back, and not after a nudge', () => {
    const world = openWorld(30, 10);
    const unit = world.spawn(at(8, 5), at(10, 5));
    world.finish(5);
    unit.syncPosition({ x: unit.x + 0.01, y: unit.y });
    unit.setGoal(at(10, 5));
    expect(unit.status).toBe('arrived');
    unit.syncPosition(at(4, 5));
    unit.setGoal(at(10, 5));
    world.finish(5);
    expect(placeOf(unit)).toEqual(at(10, 5));
  });
});
