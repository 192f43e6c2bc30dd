import { describe, expect, it, onTestFinished } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { examplePage } from './serve-examples.js';

describe.skipIf(noBrowser)('tower defence on a phone', () => {
  const openGame = examplePage('tower-defence');

  async function open() {
    const { page, errors } = await openGame({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
    onTestFinished(() => page.close());
    const board = () => page.locator('canvas').boundingBox();
    const { x, y, width, height } = await board();
    const tap = (col, row) => page.touchscreen.tap(x + (width * (col + 0.5)) / 30, y + (height * (row + 0.5)) / 17);
    const until = (id, as = String) => expect.poll(async () => as(await page.textContent(id)), { timeout: 90_000 });
    return { page, errors, board, tap, until };
  }

  it('keeps the board still when a message appears', async () => {
    const { errors, board, tap, until } = await open();
    const before = await board();
    await tap(9, 3);
    await until('#message').toBe('Refused: it would seal the route.');
    expect(await board()).toEqual(before);
    expect(errors).toEqual([]);
  });

  it('builds in the stream of creeps at every tap', async () => {
    const { page, errors, tap, until } = await open();
    await until('#leaked', Number).toBeGreaterThan(0);
    for (let i = 0; i < 12; i++) {
      await tap(1 + (i >> 1), 7 - (i >> 2));
      await until('#towers').toBe(`${5 - (i % 2)}`);
      expect(await page.textContent('#message')).toBe('');
    }
    expect(errors).toEqual([]);
  });
});
