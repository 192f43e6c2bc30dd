import { describe, expect, it } from 'vitest';
import { at, openWorld, placeOf, twoRooms } from './maps.js';
import { dice, forSeeds } from './random-cases.js';
import { distance, penetration } from './step-rules.js';
import { DT } from './watched-world.js';

describe('standing threats', () => {
  it.each([
    [0.75, 0.5],
    [0, 0],
    [0.4, 3],
  ])('are passed by radius %s with most of a margin of %s to spare', (radius, threatMargin) => {
    const world = openWorld(60, 40, { threatMargin });
    const wolf = world.addThreat({ x: 30, y: 20.5, radius: 6 });
    const hero = world.spawn(at(2, 20), at(57, 20), { radius, speed: 6 });
    const each = () => expect(distance(hero, wolf)).toBeGreaterThanOrEqual(6 + radius + threatMargin / 2);
    world.finish(20, { each });
    expect(placeOf(hero)).toEqual(at(57, 20));
    expect(world.walked(hero)).toBeLessThan(62);
  });

  it('are refused when every route enters one, until one leaves', () => {
    const world = twoRooms(60, 60, [
      [8, 11],
      [48, 51],
    ]);
    const guards = [10, 50].map((y) => world.addThreat({ x: 30, y, radius: 5 }));
    const hero = world.spawn(at(3, 20), at(56, 20), { radius: 0.75, speed: 8 });
    world.run(30);
    expect([hero.status, world.eventsOf(hero)]).toEqual(['blocked', ['blocked']]);
    guards[1].moveTo({ x: 55, y: 58 });
    world.run(20);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(56, 20), ['blocked', 'resumed', 'arrived']]);
  });

  it('in a ring keep a navigator in', () => {
    const world = openWorld(60, 60);
    for (let i = 0; i < 12; i++)
      world.addThreat({ x: 30 + 14 * Math.cos(i / 1.91), y: 30 + 14 * Math.sin(i / 1.91), radius: 4 });
    const hero = world.spawn(at(30, 30), at(58, 30));
    world.run(20);
    expect(world.eventsOf(hero)).toEqual(['blocked']);
  });

  it('in a long fence are walked round', () => {
    const world = openWorld(100, 220);
    for (let y = 0; y < 200; y += 5) world.addThreat({ x: 50, y, radius: 3 });
    const hero = world.spawn(at(30, 5), at(70, 5), { speed: 15 });
    world.finish(90);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(70, 5), ['arrived']]);
  });

  it('stay avoided when the way round leads out of sensing range', () => {
    const world = twoRooms(
      60,
      300,
      [
        [5, 7],
        [290, 292],
      ],
      { senseRadius: 20 },
    );
    world.addThreat({ x: 30, y: 6, radius: 4 });
    const hero = world.spawn(at(2, 6), at(57, 6), { speed: 20 });
    world.finish(60);
    expect(placeOf(hero)).toEqual(at(57, 6));
    expect(world.walked(hero)).toBeLessThan(650);
  });

  it('are walked round when wider than any planning window', () => {
    const world = openWorld(400, 400);
    world.addThreat({ x: 200, y: 150, radius: 170 });
    const hero = world.spawn(at(5, 150), at(394, 150), { speed: 20 });
    world.finish(60);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(394, 150), ['arrived']]);
  });

  it.each([100, 1e9, 1e300])(
    'of radius %s that cover the whole map end a trip short of a goal further in',
    (radius) => {
      const world = openWorld(30, 30);
      world.addThreat({ x: 25, y: 25, radius });
      const hero = world.spawn(at(5, 5), at(24, 24));
      world.run(10);
      expect(distance(hero, at(24, 24))).toBeGreaterThan(26);
      expect(hero.status).not.toBe('moving');
    },
  );
});

describe('a navigator inside threats', () => {
  it.each([
    [3, 29],
    [3, 30],
    [90, 30],
  ])('leaves one of radius %s from x = %s, then goes round it', (radius, x) => {
    const world = openWorld(160, 160);
    world.addThreat({ x: 30, y: 30, radius });
    const hero = world.spawn({ x: radius > 30 ? 50 : x, y: 30 }, at(150, 150), { speed: 10 });
    world.finish(60);
    expect(placeOf(hero)).toEqual(at(150, 150));
  });

  it('is not wedged between two that overlap', () => {
    const world = openWorld(40, 40);
    const wolves = [17, 23].map((x) => world.addThreat({ x, y: 20, radius: 5 }));
    const hero = world.spawn({ x: 20, y: 20 });
    world.run(4);
    expect([hero.status, penetration(wolves, hero)]).toEqual(['idle', 0]);
  });

  it('slides out along a wall that it is pinned to', () => {
    const world = openWorld(40, 20);
    const wolf = world.addThreat({ x: 20, y: 4, radius: 6 });
    const hero = world.spawn({ x: 20, y: 0.75 }, null, { radius: 0.75 });
    world.run(4);
    expect(distance(hero, wolf)).toBeGreaterThan(6.75);
  });

  it('holds its ground in a corner while pinned, and resumes when a lane opens', () => {
    const world = openWorld(50, 50);
    const wolves = [
      { x: 9, y: 2 },
      { x: 2, y: 9 },
    ].map((place) => world.addThreat({ ...place, radius: 5 }));
    const hero = world.spawn(at(1, 1), at(45, 45), { radius: 0.75, speed: 6 });
    world.run(15, { each: (seconds) => wolves[0].moveTo({ x: 9, y: 2 + Math.sin(seconds) / 2 }) });
    expect([hero.status, penetration(wolves, hero)]).toEqual(['blocked', 0]);
    world.run(25, { each: (seconds) => wolves[0].moveTo({ x: 9 + 2 * seconds, y: 2 }) });
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(45, 45), ['blocked', 'resumed', 'arrived']]);
  });
});

describe('moving threats', () => {
  it.each([
    ['idle', null],
    ['arrived', at(19, 20)],
    ['blocked', at(35, 20)],
  ])('make a navigator that is %s step away and return, with no change of status', (status, goal) => {
    const world = twoRooms(40, 41, []);
    const hero = world.spawn(at(17, 20), goal, { speed: 4 });
    world.run(2);
    const [home, events] = [placeOf(hero), world.eventsOf(hero)];
    const wolf = world.addThreat({ x: 18, y: 0, radius: 3 });
    const each = (seconds) => {
      wolf.moveTo({ x: 18, y: 2 * seconds });
      expect([hero.status, distance(hero, wolf) > 3]).toEqual([status, true]);
    };
    world.run(25, { each });
    expect(distance(hero, home)).toBeLessThan(0.01);
    expect(world.eventsOf(hero)).toEqual(events);
  });

  it('are dodged early when faster than the navigator', () => {
    const world = openWorld(100, 40);
    const hero = world.spawn(at(60, 20));
    const wolf = world.addThreat({ x: 10, y: 20.5, radius: 2 });
    const each = (seconds) => {
      wolf.moveTo({ x: 10 + 5 * seconds, y: 20.5 });
      expect(distance(hero, wolf)).toBeGreaterThan(2);
    };
    world.run(16, { each });
  });

  it('that wander across the route never get a navigator inside 0.8 of their radius', () => {
    forSeeds(4, (seed) => {
      const { between } = dice(seed);
      const world = openWorld(140, 60);
      const mobs = Array.from({ length: 12 }, () => {
        const home = { x: between(25, 115), y: between(10, 50) };
        return { home, aim: home, threat: world.addThreat({ ...home, radius: between(4, 7) }) };
      });
      const hero = world.spawn(at(3, 30), at(136, 30), { radius: 0.75 });
      let closest = Infinity;
      const each = () => {
        for (const mob of mobs) {
          const { home, threat } = mob;
          if (distance(threat, mob.aim) < 0.1) mob.aim = { x: home.x + between(-8, 8), y: home.y + between(-8, 8) };
          const share = (1.5 * DT) / distance(threat, mob.aim);
          threat.moveTo({ x: threat.x + (mob.aim.x - threat.x) * share, y: threat.y + (mob.aim.y - threat.y) * share });
          closest = Math.min(closest, distance(hero, threat) / threat.radius);
        }
      };
      world.runUntil(() => hero.status === 'arrived', 200, { each });
      expect(placeOf(hero)).toEqual(at(136, 30));
      expect(closest).toBeGreaterThan(0.8);
    });
  });

  it('are not stepped into when they appear just ahead', () => {
    const world = openWorld(60, 20);
    const hero = world.spawn(at(2, 10), at(57, 10), { speed: 30 });
    world.run(0.5);
    world.addThreat({ x: hero.x + 3.1, y: hero.y, radius: 3 });
    world.finish(10);
    expect(placeOf(hero)).toEqual(at(57, 10));
  });
});
