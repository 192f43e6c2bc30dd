import { readFileSync } from 'node:fs';
import { WalkView } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { Heist } from '../phaser/heist.js';
import { DESKTOP, PHONE, play, secondsPlayedInStall } from './play.js';
import { examplePage } from './serve-examples.js';

const readMap = () => JSON.parse(readFileSync(new URL('../phaser/keep.tmj', import.meta.url), 'utf8'));

describe('the rules of the heist', () => {
  const run = (heist, seconds, isDone = () => false) => {
    for (let tick = 0; tick < 30 * seconds && !isDone(); tick++) heist.tick(1 / 30);
  };
  /** A guard walks to and fro along the top row. */
  const hall = (middleRow, thief) => {
    const walls = WalkView.fromRows(['............', middleRow, '............'], { cellSize: 16 });
    const polygon = [0, 100].map((x) => ({ x, y: 0 }));
    return new Heist(walls, [
      { type: 'agent', ...thief },
      { type: 'patrol', x: 8, y: 8, polygon },
    ]);
  };

  it('has a guard chase and catch a thief in plain sight', () => {
    const heist = hall('............', { x: 100, y: 40 });
    run(heist, 5, () => heist.timesCaught > 0);
    expect([heist.guards[0].state, heist.timesCaught]).toEqual(['chasing', 1]);
  });

  it('hides the same thief behind a wall, while the guard walks there and back', () => {
    const heist = hall('###########.', { x: 100, y: 40 });
    const [guard] = heist.guards;
    run(heist, 5.5);
    expect(guard.body.x).toBeGreaterThan(90);
    run(heist, 5, () => guard.state !== 'patrolling');
    expect([guard.state, guard.body.x < 30]).toEqual(['patrolling', true]);
  });

  it('has a guard search where it lost the thief, and go back to its round', () => {
    const heist = hall('###########.', { x: 70, y: 8 });
    const [guard] = heist.guards;
    run(heist, 1, () => guard.state === 'chasing');
    heist.thief.teleport({ x: 8, y: 40 });
    heist.tick(1 / 30);
    expect(guard.state).toBe('searching');
    run(heist, 5, () => guard.state !== 'searching');
    expect([guard.state, Math.abs(guard.body.x - 70) < 2]).toEqual(['patrolling', true]);
  });

  it('can be won in the keep, where a careless thief is caught', () => {
    const [, { data }, { objects }] = readMap().layers;
    const walls = WalkView.fromBlocked({
      width: 30,
      height: 18,
      cellSize: 16,
      blocked: Uint8Array.from(data, Math.sign),
    });
    const heist = new Heist(walls, objects);

    run(heist, 300, () => {
      if (heist.chests.length > 0) heist.thief.setGoal(heist.chests[0]);
      return heist.chests.length === 0;
    });
    expect([heist.chests.length, heist.timesCaught > 0]).toEqual([0, true]);
  });
});

describe.skipIf(noBrowser)('the stealth game', () => {
  const openGame = examplePage('phaser');

  /** With the chests in a row north of the thief, where no guard comes, so that a win does not depend on timing. */
  async function openEasyGame(options) {
    const game = play(await openGame(options));
    await game.until('thief').toBe('idle');
    const map = readMap();
    const chests = map.layers[2].objects.filter(({ type }) => type === 'resource');
    for (const [i, chest] of chests.entries()) Object.assign(chest, { x: 24, y: 160 - 32 * i });
    await game.page.route('**/*.tmj', (route) => route.fulfill({ json: map }));
    await game.page.reload();
    await game.until('chests').toBe('3');
    return game;
  }

  it('is won by a tap on a phone, says so over the map, and starts again', async () => {
    const { page, errors, read, until, onCanvas } = await openEasyGame(PHONE);
    expect(await page.isVisible('dialog')).toBe(false);
    await page.touchscreen.tap(...(await onCanvas(48, 180)));
    await until('result').toMatch(/Times caught: 0/);
    const [dialog, map] = [await page.locator('dialog').boundingBox(), await page.locator('canvas').boundingBox()];
    expect([dialog.y >= map.y, dialog.y + dialog.height <= map.y + map.height]).toEqual([true, true]);
    await page.getByRole('button', { name: 'Play again' }).tap();
    await until('chests').toBe('3');
    expect([await page.isVisible('dialog'), await read('thief'), errors]).toEqual([false, 'idle', []]);
  });

  it('is played on the keyboard alone, and takes a short step after a long frame', async () => {
    const { page, errors, until } = await openEasyGame(DESKTOP);
    await page.keyboard.down('s');
    await until('thief').toBe('moving');
    await page.keyboard.up('s');
    await until('thief').toBe('idle');
    await page.keyboard.down('ArrowUp');
    await until('chests').toBe('0');
    await page.keyboard.up('ArrowUp');
    await page.keyboard.press('Enter');
    await until('chests').toBe('3');

    const seconds = await secondsPlayedInStall(page);
    expect([seconds > 0, seconds < 0.6, errors]).toEqual([true, true, []]);
  });
});
