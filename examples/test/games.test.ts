import { readFileSync } from 'node:fs';
import { WalkView } from '@navgym/hta';
import { importMap } from '@navgym/importers';
import { describe, expect, it } from 'vitest';
import { GATE, Game } from '../tower-defence/game.js';

describe('tower defence', () => {
  const run = (game, seconds) => {
    for (let tick = 0; tick < 20 * seconds; tick++) game.tick(1 / 20);
  };

  it('sends creeps through the last gap, and refuses to close it', () => {
    const game = new Game();
    const route = game.field.costAt(GATE);
    expect(game.toggleTower({ col: 20, row: 13 })).toBeUndefined();
    expect(game.toggleTower({ col: 20, row: 14 })).toBe('it would seal the route');
    expect(game.toggleTower({ col: 0, row: 0 })).toBe('that is rock');
    expect(game.toggleTower({ col: 30, row: 0 })).toBe('that is rock');
    run(game, 12);
    expect(game.field.costAt(GATE)).toBeGreaterThan(route);
    expect([game.towers.size, game.score.stopped]).toEqual([1, 0]);
    // All that have had the time to walk it have got through.
    const spareSeconds = 12 - game.field.costAt(GATE) / 4.5;
    expect(game.score.leaked).toBeGreaterThanOrEqual(Math.max(1, Math.floor(spareSeconds / 0.6)));
  });

  it('builds on a creep, which steps out and carries on', () => {
    const game = new Game();
    run(game, 1);
    const [creep] = game.creeps.keys();
    expect(game.toggleTower(game.world.walls.cellAt(creep))).toBeUndefined();
    run(game, 3);
    expect([creep.inWall, creep.status, creep.x > 9]).toEqual([false, 'moving', true]);
  });

  it('sends a creep that is walled in back to the gate', () => {
    const game = new Game();
    run(game, 1);
    const [creep] = game.creeps.keys();
    const { col, row } = game.world.walls.cellAt(creep);
    creep.teleport(game.world.walls.cellCenter(col, row));
    for (const [right, down] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      expect(game.toggleTower({ col: col + right, row: row + down })).toBeUndefined();
    }
    let ticks = 0;
    while (creep.x > 1 && ticks++ < 20) game.tick(1 / 20);
    expect(creep.x).toBeLessThan(1);
    run(game, 0.5);
    expect([creep.status, creep.x > 1]).toEqual(['moving', true]);
  });

  it('stops every creep with enough towers', () => {
    const game = new Game();
    for (let col = 1; col < 9; col++) for (const row of [2, 4, 6]) game.toggleTower({ col, row });
    run(game, 20);
    expect(game.score.leaked).toBe(0);
    expect(game.score.stopped).toBeGreaterThan(20);
  });
});

it("imports the keep's Tiled map with the walls that the game uses", async () => {
  const bytes = readFileSync(new URL('../phaser/keep.tmj', import.meta.url));
  const { scene } = await importMap({ name: 'keep.tmj', bytes });
  const { data } = JSON.parse(bytes.toString()).layers.find((layer) => layer.name === 'Walls');
  expect([...WalkView.fromBlocked(scene.grid).toBlocked()]).toEqual(data.map(Math.sign));
});
