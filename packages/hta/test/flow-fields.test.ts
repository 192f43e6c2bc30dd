import { FlowField, Navigator, NavWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, cell, drawn, openWorld, placeOf, twoRooms } from './maps.js';
import { dice, mazeWalls } from './random-cases.js';
import { clips, distance } from './step-rules.js';
import { DT, WatchedWorld } from './watched-world.js';

describe('sampling a field', () => {
  it.each([0, 0.4, 0.75])('leads a body of radius %s through a maze without touching it', (radius) => {
    const world = new WatchedWorld(mazeWalls(6, 2, dice(2)));
    const goal = radius > 0.5 ? { x: 17, y: 17 } : at(17, 17);
    const field = new FlowField(world, goal, { radius });
    let place = { x: 2.1, y: 1.9 };
    for (let steps = 0; steps < 3000 && field.costAt(place) > 0; steps++) {
      const { x, y } = field.directionAt(place);
      const next = { x: place.x + 0.1 * x, y: place.y + 0.1 * y };
      expect(clips(world.walls, place, next, radius)).toBe(false);
      place = next;
    }
    expect([field.directionAt(place), distance(place, goal) < 1]).toEqual([{ x: 0, y: 0 }, true]);
  });

  it('gives no way in a wall, off the grid or behind a wall', () => {
    const { world, G, W } = drawn(['G..#.W'], { cellSize: 2 });
    const field = new FlowField(world, [G]);
    expect([field.costAt({ x: 5, y: 1 }), field.directionAt({ x: 5, y: 1 })]).toEqual([4, { x: -1, y: 0 }]);
    for (const point of [W, { x: 7, y: 1 }, { x: -9, y: 1 }])
      expect([field.costAt(point), field.directionAt(point)]).toEqual([Infinity, null]);
  });

  it('sees an edit after a repair that is spread over ticks', () => {
    const world = twoRooms(
      80,
      80,
      [
        [0, 0],
        [79, 79],
      ],
      { planBudget: 2000 },
    );
    const field = new FlowField(world, at(0, 0));
    world.setBlocked(40, 0, true);
    world.tick(DT);
    expect(field.repairing).toBe(true);
    world.runUntil(() => !field.repairing, 10);
    expect(field.costAt(at(79, 0))).toBeCloseTo(world.findPath(at(79, 0), at(0, 0), { optimal: true }).cost, 9);
  });
});

describe('followers', () => {
  it('cause no corridor search, even 10,000 of them', () => {
    const kinds = new Set();
    const world = new NavWorld(twoRooms(110, 100, [[48, 51]]).walls, { onDiagnostic: ({ kind }) => kinds.add(kind) });
    const field = new FlowField(world, at(100, 5), { radius: 0.4 });
    for (let i = 0; i < 10_000; i++)
      new Navigator(world, { ...at(i % 50, Math.floor(i / 100)), radius: 0.4, speed: 30 }).follow(field);
    let arrivals = 0;
    world.on('arrived', () => arrivals++);
    while (arrivals < 10_000 && world.tickCount < 200) world.tick(0.5);
    expect([arrivals, [...kinds]]).toEqual([10_000, ['refine']]);
  });

  it('each go to the goal that is nearest for their own size', () => {
    const world = twoRooms(40, 40, [[5, 5]]);
    const [near, far] = [at(24, 5), at(3, 37)];
    const field = new FlowField(world, [near, far]);
    const pair = [0.4, 1.2].map((radius) => world.spawn(at(15, 5), null, { radius, speed: 8 }));
    for (const hero of pair) hero.follow(field);
    world.finish(10);
    expect(pair.map(placeOf)).toEqual([near, far]);
  });

  it('take another door when theirs is shut or guarded', () => {
    const world = twoRooms(
      60,
      60,
      [
        [5, 6],
        [30, 31],
        [55, 56],
      ],
      { planBudget: 2000 },
    );
    const field = new FlowField(world, at(55, 5));
    const hero = world.spawn(at(3, 5), null, { speed: 8 });
    hero.follow(field);
    world.run(2);
    world.fill([30, 5, 30, 6]);
    world.addThreat({ x: 30, y: 31, radius: 3 });
    world.finish(40);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(55, 5), ['arrived']]);
  });

  it('are blocked by a guard on the only door, and resume when it leaves', () => {
    const world = twoRooms(40, 20, [[5, 6]]);
    const wolf = world.addThreat({ x: 20, y: 6, radius: 3 });
    const hero = world.spawn(at(10, 5), null, { speed: 8 });
    hero.follow(new FlowField(world, at(30, 5)));
    world.run(6);
    wolf.remove();
    world.run(8);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(30, 5), ['blocked', 'resumed', 'arrived']]);
  });

  it('stay blocked by a guard that is far from where they wait, while other threats move', () => {
    const world = twoRooms(40, 140, [[135, 136]]);
    world.addThreat({ x: 20, y: 136, radius: 3 });
    const stray = world.addThreat({ x: 35, y: 70, radius: 1 });
    const hero = world.spawn(at(10, 5), null, { speed: 20 });
    hero.follow(new FlowField(world, at(30, 5)));
    world.run(60, { each: (time) => stray.moveTo({ x: 35, y: 70 + Math.sin(time) }) });
    expect([hero.status, world.eventsOf(hero)]).toEqual(['blocked', ['blocked']]);
  });

  it.each([
    ['behind a guard', { x: 20, y: 6 }],
    ['under a standing threat', at(26, 5)],
  ])('go to another goal when the nearest is %s', (_, lair) => {
    const world = twoRooms(40, 60, [[5, 6]]);
    world.addThreat({ ...lair, radius: 3 });
    const hero = world.spawn(at(10, 5), null, { speed: 8 });
    hero.follow(new FlowField(world, [at(26, 5), at(2, 57)]));
    world.finish(20);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(2, 57), ['arrived']]);
  });

  it('keep to their goal when a threat only passes over it', () => {
    const world = openWorld(40, 60);
    const wolf = world.addThreat({ x: 26, y: 4, radius: 3 });
    const hero = world.spawn(at(10, 5), null, { speed: 8 });
    wolf.moveTo({ x: 26, y: 4.1 });
    hero.follow(new FlowField(world, [at(26, 5), at(2, 57)]));
    world.run(12, { each: (time) => wolf.moveTo({ x: 26, y: 4.2 + time }) });
    expect([placeOf(hero), hero.status]).toEqual([at(26, 5), 'arrived']);
  });

  it('wait while every goal is guarded, and take whichever is freed', () => {
    const world = openWorld(60, 20);
    for (const col of [15, 45]) {
      world.fill([col, 0, col, 19]);
      world.fill([col, 9, col, 10], false);
    }
    const guards = [15, 45].map((x) => world.addThreat({ x, y: 10, radius: 3 }));
    const hero = world.spawn(at(25, 5), null, { speed: 8 });
    hero.follow(new FlowField(world, [at(3, 5), at(57, 5)]));
    world.run(8);
    guards[1].remove();
    world.run(15);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(57, 5), ['blocked', 'resumed', 'arrived']]);
  });

  it('walk round when a threat stands on the exit of their link', () => {
    const world = twoRooms(40, 40, [[38, 38]]);
    world.addLink({ from: cell(15, 5), to: cell(25, 5) });
    world.addThreat({ ...at(25, 5), radius: 2 });
    const hero = world.spawn(at(2, 5), null, { speed: 8 });
    hero.follow(new FlowField(world, at(37, 5)));
    world.finish(20);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(37, 5), ['arrived']]);
  });

  it('are blocked by a sealed wall, and resume when it opens', () => {
    const world = twoRooms(30, 20, []);
    const hero = world.spawn(at(2, 5), null, { speed: 8 });
    hero.follow(new FlowField(world, at(25, 5)));
    world.run(4);
    world.setBlocked(15, 18, false);
    world.run(10);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(25, 5), ['blocked', 'resumed', 'arrived']]);
  });

  it('keep to the field when an edit makes them look for a shortcut', () => {
    const world = twoRooms(200, 9, [[4, 4]]);
    world.addLink({ from: cell(0, 0), to: cell(0, 8) });
    const hero = world.spawn(at(2, 4), null, { speed: 20 });
    hero.follow(new FlowField(world, at(198, 4)));
    world.finish(20, { each: () => world.setBlocked(100, 0, world.tickCount % 2 === 0) });
    expect(placeOf(hero)).toEqual(at(198, 4));
  });

  it('stop when the field is removed, unless they have a new order', () => {
    const world = openWorld(60, 9);
    const field = new FlowField(world, at(58, 4));
    const pair = [world.spawn(at(1, 1)), world.spawn(at(1, 7))];
    for (const hero of pair) hero.follow(field);
    world.run(1);
    pair[1].setGoal(at(1, 7));
    field.remove();
    world.run(2);
    expect([pair.map(({ status }) => status), world.flowFields]).toEqual([['idle', 'arrived'], []]);
  });
});
