import { orderGroup } from '@navgym/hta';
import { expect, it } from 'vitest';
import { traits } from './deeds.js';
import { openWalls, placeOf } from './maps.js';
import { dice, forSeeds } from './random-cases.js';
import { WatchedWorld } from './watched-world.js';

/** Two floors with pillars, a door that may be shut, ladders of every kind, and towers of both sides. */
function battlefield(roll, avoidance) {
  const cellSize = roll.pick([1, 16]);
  const world = new WatchedWorld(openWalls(49, 36, { cellSize }), { avoidance });
  for (let left = roll.below(14); left > 0; left--) {
    const [col, row] = [3 + 6 * roll.below(8), 3 + 6 * roll.below(5)];
    world.fill([col, row, col + roll.below(3), row + roll.below(3)]);
  }
  world.fill([24, 0, 24, 35]);
  if (roll.random() < 0.5) world.fill([24, 18, 24, 20], false);
  const anywhere = () => ({ x: roll.between(1, 48) * cellSize, y: roll.between(1, 35) * cellSize });
  for (const row of [1, 13, 31].slice(roll.below(3))) {
    const terms = {
      duration: roll.pick([0, 0.5, 2]),
      capacity: roll.pick([1, 2, Infinity]),
      manual: roll.random() < 0.2,
    };
    world.addLink({
      from: { col: 19, row },
      to: { col: 31, row },
      twoWay: roll.random() < 0.7,
      allows: roll.pick([1, 2, ~0]),
      ...terms,
    });
  }
  for (let left = roll.below(4); left > 0; left--)
    world.addThreat({ ...anywhere(), radius: roll.between(1, 3) * cellSize, affects: roll.pick([1, 2, ~0]) });
  return { world, anywhere, cellSize };
}

it.each([false, true])(
  'bodies of every kind stay safe under any orders, and end their trips, with avoidance %s',
  (avoidance) => {
    forSeeds(20, (seed) => {
      const roll = dice(seed);
      const { world, anywhere, cellSize } = battlefield(roll, avoidance);
      const crew = Array.from({ length: 12 }, () => {
        const options = Object.assign({}, ...traits(world, roll).filter(() => roll.random() < 0.6));
        return world.spawn(anywhere(), anywhere(), { radius: 0.4 * cellSize, speed: 4 * cellSize, ...options });
      });
      const any = () => ({ x: roll.between(-4, 4) * cellSize, y: roll.between(-4, 4) * cellSize });
      const terms = () => ({ range: roll.pick([0.3, 2, 6]) * cellSize, lineOfSight: roll.random() < 0.5 });
      const driven = new Set();
      const orders = [
        (hero) => hero.setGoal(anywhere()),
        (hero) => hero.setGoal(anywhere(), terms()),
        // Only ever an earlier one, so that no chase goes round in a ring.
        (hero) => hero.id > 0 && hero.approach(crew[roll.below(hero.id)], terms()),
        (hero) => hero.setVelocity(any(), driven.add(hero)),
        (hero) => hero.moveBy(any()),
        (hero) => hero.change(roll.pick(traits(world, roll))),
        (hero) =>
          orderGroup(world.navigatorsWithin(hero, 8 * cellSize), anywhere(), {
            formation: roll.pick([undefined, 'keep', 'line', 'box']),
            matchSpeed: roll.random() < 0.5,
          }),
      ];
      const dt = roll.pick([1 / 30, 0.1]);
      const each = () => roll.random() < dt && crew.map((hero) => hero.completeLink());
      for (let round = 0; round < 30; round++) {
        roll.pick(orders)(roll.pick(crew));
        world.run(0.5, { dt, each });
      }
      for (const hero of driven) hero.setGoal(anywhere());
      world.finish(150, { dt, each });
      expect(crew.filter(({ status }) => status === 'moving').map(placeOf)).toEqual([]);
    });
  },
);
