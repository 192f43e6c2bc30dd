import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { examplePage } from './serve-examples.js';

describe.skipIf(noBrowser)('the lattice example', () => {
  const open = examplePage('lattice');

  it('compares the heuristics as blockers come and go', async () => {
    const { page, errors } = await open();
    const canvas = page.locator('#static canvas');
    const cell = (await canvas.boundingBox()).width / 32;
    const click = (x, y) => canvas.click({ position: { x: (x + 0.5) * cell, y: (y + 0.5) * cell } });
    const results = async () => (await page.locator('output').allTextContents()).map((text) => text.split(/, | ex/));

    const [guided, plain] = await results();
    expect([guided[0], plain[0], guided[1]]).toEqual(['73 steps', '73 steps', '74']);
    expect(Number(plain[1])).toBeGreaterThan(400);
    await click(27, 22);
    expect((await results()).map(([steps]) => steps)).toEqual(['75 steps', '75 steps']);
    await click(2, 2);
    expect((await results())[0][0], 'no blocker goes under the goal').toBe('75 steps');
    await page.click('#clear');
    const { x, y } = await canvas.boundingBox();
    await page.mouse.move(x + 0.5 * cell, y + 10.5 * cell);
    await page.mouse.down();
    await page.mouse.move(x + 4.5 * cell, y + 10.5 * cell);
    await page.mouse.up();
    expect((await results())[0][0], 'a quick drag leaves no hole').toBe('no way');
    await page.click('#clear');
    await page.selectOption('#tool', 'wall');
    await click(5, 2);
    expect((await results())[0][0]).toBe('19 steps');
    expect(errors).toEqual([]);
  });

  it('scrolls under a finger without editing, and edits with a tap', async () => {
    const { page } = await open({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });
    const canvas = page.locator('#static canvas');
    const picture = () => canvas.evaluate((element) => element.toDataURL());
    const [before, { x, y }] = [await picture(), await canvas.boundingBox()];
    const browser = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => browser.send('Input.dispatchTouchEvent', { type, touchPoints });
    // The scroll shows some frames after the swipe.
    const swipe = async () => {
      await touch('touchStart', { x: x + 150, y: y + 200 });
      for (let up = 20; up <= 120; up += 20) await touch('touchMove', { x: x + 150, y: y + 200 - up });
      await touch('touchCancel');
      return page.evaluate(() => scrollY);
    };
    await expect.poll(swipe, { timeout: 30_000 }).toBeGreaterThan(20);
    expect(await picture()).toBe(before);
    await canvas.tap({ position: { x: 150, y: 150 } });
    await expect.poll(picture, { timeout: 30_000 }).not.toBe(before);
  });
});
