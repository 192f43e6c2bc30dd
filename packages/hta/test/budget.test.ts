import { Navigator, NavWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, openWalls, openWorld } from './maps.js';
import { distance } from './step-rules.js';

describe('a threat that moves in steps', () => {
  it.each([15, 30, 90])('every %s ticks leaves a far agent alone, and is given way to in time', (ticks) => {
    const world = openWorld(70, 30);
    const guard = world.addThreat({ ...at(10, 15), radius: 3 });
    const idler = world.spawn(at(40, 15));
    for (let tick = 1; guard.x < 50; tick++) {
      if (tick % ticks === 0) guard.moveTo({ x: guard.x + 1, y: guard.y });
      world.tick(1 / 30);
      if (guard.x < 30) expect(world.walked(idler)).toBe(0);
      expect(distance(idler, guard)).toBeGreaterThan(3);
    }
  });
});

it('gives way early to one fast threat among slow ones', () => {
  const world = openWorld(120, 40);
  const strollers = [5, 15, 25].map((y) => world.addThreat({ x: 110, y, radius: 1 }));
  const arrow = world.addThreat({ x: 0, y: 20, radius: 1 });
  const idler = world.spawn(at(90, 20));
  for (let tick = 0; tick < 100; tick++) {
    for (const threat of strollers) threat.moveTo({ x: threat.x, y: threat.y + 0.03 });
    arrow.moveTo({ x: arrow.x + 1, y: 20 });
    world.tick(1 / 30);
    expect(distance(idler, arrow)).toBeGreaterThan(arrow.radius);
  }
});

it('plans escapes under the budget, and gives everyone a turn', () => {
  const notes = [];
  const world = new NavWorld(openWalls(80, 80), { planBudget: 4000, onDiagnostic: (note) => notes.push(note) });
  const crowd = Array.from(
    { length: 25 },
    (_, i) => new Navigator(world, at(36 + 2 * (i % 5), 36 + 2 * Math.floor(i / 5))),
  );
  world.addThreat({ x: 40, y: 40, radius: 25 });
  for (let tick = 0; tick < 150; tick++) world.tick(1 / 30);
  const escapes = notes.filter(({ kind }) => kind === 'escape');
  const workOf = (tick) => escapes.filter((note) => note.tick === tick).reduce((sum, { work }) => sum + work, 0);
  expect(Math.max(...escapes.map(({ tick }) => workOf(tick)))).toBeLessThan(4000);
  expect(new Set(escapes.map(({ navigator }) => navigator)).size).toBe(crowd.length);
});
