import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { CHASER_RADIUS, Game } from '../horde/game.js';
import { DESKTOP, PHONE, play, secondsPlayedInStall } from './play.js';
import { examplePage } from './serve-examples.js';

it('brings 2000 chasers to a player who has moved, none on top of another', () => {
  const game = new Game();
  game.player.setGoal({ x: 47, y: 5 });
  while (game.health > 0 && game.seconds < 60) game.tick(0.05);
  expect([game.health, game.chasers.length, game.shot > 10]).toEqual([0, 2000, true]);
  const neighbours = (chaser) => game.world.navigatorsWithin(chaser, 2 * CHASER_RADIUS - 0.01).length - 1;
  // One that has just come back at the edge may have landed on another.
  const overlapping = game.chasers.filter((chaser) => chaser.x < 117 && neighbours(chaser) > 0);
  expect([overlapping.length, game.chasers.some(({ inWall }) => inWall)]).toEqual([0, false]);
}, 240_000);

describe.skipIf(noBrowser)('the horde game', () => {
  const openGame = examplePage('horde');

  it('drives the player while a key is down, and takes a short step after a long frame', async () => {
    const { page, errors, until } = play(await openGame(DESKTOP));
    await until('player').toBe('idle');
    await page.keyboard.down('ArrowRight');
    await until('player').toBe('moving');
    await page.keyboard.up('ArrowRight');
    await until('player').toBe('idle');
    const seconds = await secondsPlayedInStall(page);
    expect([seconds > 0, seconds < 0.4, errors]).toEqual([true, true, []]);
  });

  it('ends when a tap sends the player into the horde, and starts again', async () => {
    const { page, errors, read, until, onCanvas } = play(await openGame(PHONE));
    await until('player').toBe('idle');
    await page.touchscreen.tap(...(await onCanvas(200, 312)));
    await until('result').toMatch(/You lasted/);
    expect(await read('health')).toBe('0');
    await page.getByRole('button', { name: 'Play again' }).tap();
    await until('health').toBe('100');
    expect([await page.isVisible('dialog'), errors]).toEqual([false, []]);
  }, 240_000);
});
