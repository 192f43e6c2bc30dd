import { NavWorld } from '@navgym/hta';
import { afterEach, expect, it, vi } from 'vitest';
import { at, cell, openWorld } from './maps.js';

afterEach(() => vi.restoreAllMocks());

it.each([
  ['is too fast', 0.4, { x: 9.5, y: 9.5 }, () => {}],
  ['clips a wall', 0.4, { x: 4.5, y: 2.8 }, (world) => world.setBlocked(3, 3, true)],
  [
    'clips a wall',
    0,
    at(3, 3),
    (world) => [cell(2, 3), cell(3, 2)].map(({ col, row }) => world.setBlocked(col, row, true)),
  ],
  ['enters a threat', 0.4, at(4, 2), (world) => world.addThreat({ ...at(3, 2), radius: 0.2 })],
  ['goes deeper', 0.4, at(3, 2), (world) => world.addThreat({ ...at(4, 2), radius: 3 })],
  ['climbs a ledge', 0.4, at(4, 2), (world) => world.setOneWay(cell(4, 2), cell(3, 2))],
  ['enters impassable', 0.4, at(4, 2), (world) => world.setCost(3, 2, Infinity)],
  ['overlaps', 0.4, at(4, 2), (world) => world.spawn({ x: 5.2, y: 2.5 })],
])('the watch that the other tests rely on notices a step that %s, with radius %s', (fault, radius, to, prepare) => {
  const world = openWorld(10, 10, { avoidance: true });
  const hero = world.spawn(at(2, 2), null, { radius });
  prepare(world);
  vi.spyOn(NavWorld.prototype, 'tick').mockImplementation(() => hero.teleport(to));
  expect(() => world.tick(1)).toThrow(fault);
});
