import { FlowField } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { openWorld } from './maps.js';
import { PlainGraph } from './plain-graph.js';
import { dice, FEATURES, forSeeds, randomCase } from './random-cases.js';
import { penetration } from './step-rules.js';

/** Changes that matter to nobody, and make everyone look for a better plan all the time. */
function distractions(world) {
  const { width, height, cellSize, origin } = world.walls;
  const stray = world.addThreat({ x: origin.x - 300 * cellSize, y: origin.y, radius: cellSize });
  world.fill([width - 2, height - 2, width - 1, height - 1]);
  return () => {
    stray.moveTo({ x: stray.x, y: origin.y + (world.tickCount % 20) * 0.1 * cellSize });
    world.setBlocked(width - 1, height - 1, world.tickCount % 2 === 0);
  };
}

function expectRest(world, options) {
  for (let round = 0; round < 2; round++) {
    world.finish(400, options);
    world.run(20, options);
  }
  const report = () => world.navigators.map((hero) => [hero.status, world.walked(hero), world.eventsOf(hero).length]);
  const before = report();
  world.run(10, options);
  expect(report()).toEqual(before);
  expect(before.map(([status]) => status)).not.toContain('moving');
}

describe('a pile that a threat has scattered', () => {
  it('walks back to where it stood, with no leap to the point that it was sent to', () => {
    forSeeds(6, (seed) => {
      const roll = dice(seed);
      const world = openWorld(30, 20, { avoidance: true });
      for (let row = 2; row < 18; row++) world.spawn({ x: 2.5, y: row + 0.5 }, { x: 20, y: 10 });
      world.finish(30);
      const wolf = world.addThreat({ x: roll.between(18, 22), y: roll.between(8, 12), radius: 1.5 });
      world.run(8);
      wolf.remove();
      expectRest(world, { dt: 0.05 });
    });
  });
});

describe('while far threats move and far walls change', () => {
  it.each(FEATURES)('slow navigators among standing threats come to rest, on maps with %s', (_, kinds) => {
    forSeeds(12, (seed) => {
      const { roll, world, body } = randomCase(seed, kinds);
      const { cellSize } = world.walls;
      const each = distractions(world);
      const graph = new PlainGraph(world, body);
      if (graph.places.length === 0) return;
      const anywhere = () => graph.pointOf(roll.pick(graph.places));
      const shells = Array.from({ length: 3 }, () => {
        const { x, y, radius } = world.addThreat({ ...anywhere(), radius: roll.between(0.5, 4) * cellSize });
        return { x, y, radius: radius + body.radius + cellSize };
      });
      const field = new FlowField(world, [anywhere(), anywhere(), anywhere()], body);
      const starts = Array.from({ length: 8 }, anywhere).filter((start) => penetration(shells, start) === 0);
      starts.forEach((start, index) => {
        const hero = world.spawn(start, null, { ...body, speed: 2 * cellSize });
        if (index % 2 === 0) hero.follow(field);
        else hero.setGoal(anywhere(), { range: roll.pick([0, 3]) * cellSize });
      });
      expectRest(world, { dt: 0.1, each });
    });
  });

  it.each([
    ['under a threat', (world) => world.addThreat({ x: 20, y: 10, radius: 3 })],
    ['behind a wall', (world) => world.fill([17, 0, 17, 19])],
  ])('a crowd sent to a point %s stands still', (_, deny) => {
    const world = openWorld(30, 20, { avoidance: true });
    const each = distractions(world);
    deny(world);
    for (let row = 4; row < 16; row++) world.spawn({ x: 2.5, y: row + 0.5 }, { x: 20, y: 10 });
    expectRest(world, { dt: 0.05, each });
  });
});
