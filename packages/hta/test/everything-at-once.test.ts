import { FlowField, hashWorld, orderGroup, restoreWorld, snapshotWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { editRandomly, FEATURES, forSeeds, randomCase } from './random-cases.js';

/** What a game might do between ticks. */
function mischief({ roll, world, body }, kinds) {
  const { width, height, origin, cellSize } = world.walls;
  const anywhere = () => ({
    x: origin.x + roll.between(0, width) * cellSize,
    y: origin.y + roll.between(0, height) * cellSize,
  });
  const someone = () => roll.pick(world.navigators);
  const some = () => world.navigators.filter(() => roll.random() < 0.6);
  const spawn = () => {
    const size = { radius: body.radius * roll.pick([1, 1, 0.6]), speed: roll.pick([2, 5, 9]) * cellSize };
    world.spawn(anywhere(), anywhere(), { ...body, ...size });
  };
  for (let count = 0; count < 12; count++) spawn();
  const sendAll = (order) => {
    for (const hero of some()) order(hero);
  };
  return [
    spawn,
    () => someone()?.remove(),
    () => someone()?.stop(),
    () => someone()?.teleport(anywhere()),
    () => Object.assign(someone() ?? {}, { holdGround: roll.random() < 0.5 }),
    () => orderGroup(some(), anywhere()),
    (goal = anywhere()) => sendAll((hero) => hero.setGoal(goal)),
    (goal = anywhere()) => sendAll((hero) => hero.setGoal(goal, { range: 2 * cellSize })),
    (field = new FlowField(world, [anywhere(), anywhere()])) => sendAll((hero) => hero.follow(field)),
    () => roll.pick(world.flowFields)?.remove(),
    () => world.addThreat({ ...(someone()?.goal ?? anywhere()), radius: roll.between(0.5, 3) * cellSize }),
    () => roll.pick(world.threats)?.moveTo(anywhere()),
    () => roll.pick(world.threats)?.remove(),
    () => editRandomly(world, roll, kinds, 2),
    () => Object.assign(world, { avoidance: roll.random() < 0.8 }),
  ];
}

describe.each(FEATURES)('under random orders, threats and edits, on maps with %s', (_, kinds) => {
  it('every step keeps the rules, and a restored twin takes the same ones', () => {
    forSeeds(4, (seed) => {
      const scene = randomCase(seed, kinds, [0.3, 0.49, 0.75]);
      const { roll, world } = scene;
      const deeds = mischief(scene, kinds);
      const dt = roll.pick([0.05, 0.1, 0.4]);
      world.avoidance = true;
      for (let round = 0; round < 25; round++) {
        roll.pick(deeds)();
        const twin = restoreWorld(snapshotWorld(world));
        world.run(roll.between(0, 5), { dt, each: () => twin.tick(dt) });
        expect(hashWorld(twin), `round ${round}`).toBe(hashWorld(world));
      }
    });
  });
});
