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
    expect((await results())[0][0]).toBe('no way');
    await page.click('#clear');
    await page.selectOption('#tool', 'wall');
    await click(5, 2);
    expect((await results())[0][0]).toBe('19 steps');
    expect(errors).toEqual([]);
  });
});
