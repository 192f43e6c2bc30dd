import { hashWorld, NavWorld, restoreWorld, snapshotWorld } from '@navgym/hta';
import { expect, it } from 'vitest';
import { DEEDS, QUESTIONS } from './deeds.js';
import { openWalls } from './maps.js';
import { dice, forSeeds } from './random-cases.js';

function clutter(roll) {
  const walls = openWalls(40 + roll.below(40), 40 + roll.below(40), { cellSize: roll.pick([1, 32]) });
  for (let left = walls.width * walls.height * roll.between(0.02, 0.25); left > 0; left--) {
    const { col, row } = roll.cellIn(walls);
    walls.setBlocked(col, row, true);
  }
  return walls;
}

function ask(world, roll) {
  const body = { radius: roll.pick([0.4, 0.75, 1.2]) * world.walls.cellSize, costs: roll.pick(world.costProfiles) };
  roll.pick(QUESTIONS)(world, roll, roll.random() < 0.5 ? body : { radius: body.radius });
}

function takeWrongTurn(world, roll, dt) {
  const bytes = snapshotWorld(world);
  for (let left = 3; left > 0; left--) {
    roll.pick(Object.values(DEEDS))(world, roll);
    world.tick(dt);
  }
  restoreWorld(bytes, world);
}

it('worlds that are left alone, queried, rolled back and restored agree, whichever feature is used first', () => {
  forSeeds(6, (seed) => {
    const roll = dice(seed);
    const walls = clutter(roll);
    const options = { avoidance: roll.random() < 0.5, planBudget: roll.pick([300, 18_000]) };
    const worlds = Array.from({ length: 4 }, () => new NavWorld(walls, options));
    const dt = roll.pick([1 / 60, 0.05, 0.3]);
    const shuffled = Object.keys(DEEDS)
      .map((name) => [roll.random(), name])
      .sort(([a], [b]) => a - b)
      .map(([, name]) => name);
    // Each deed once in a random order, and more travellers in between, so that every first use has an audience.
    for (const name of shuffled.flatMap((name) => [name, roll.pick(['spawn', 'scatter', roll.pick(shuffled)])])) {
      ask(worlds[1], roll);
      takeWrongTurn(worlds[2], roll, dt);
      worlds[3] = restoreWorld(snapshotWorld(worlds[3]));
      const [deedSeed, ticks] = [roll.below(2 ** 30), roll.below(12)];
      for (const world of worlds) {
        DEEDS[name](world, dice(deedSeed));
        if (world === worlds[1]) ask(world, roll);
        for (let tick = 0; tick < ticks; tick++) world.tick(dt);
      }
      const hashes = worlds.map(hashWorld);
      expect(hashes, `after ${name}`).toEqual(hashes.map(() => hashes[0]));
    }
  });
});
