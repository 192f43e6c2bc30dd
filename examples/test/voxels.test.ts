import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { examplePage } from './serve-examples.js';

describe.skipIf(noBrowser)('the voxels example', () => {
  const open = examplePage('voxels');

  it('has 200 agents walk, swim and climb while the visitor digs and builds', async () => {
    const { page, errors } = await open({ viewport: { width: 500, height: 800 } });
    const read = async (id) => Number(await page.textContent(`#${id}`));
    for (const id of ['walking', 'swimming', 'climbing']) {
      await expect.poll(() => read(id), { timeout: 60_000 }).toBeGreaterThan(0);
    }
    const counts = await page.$$eval('canvas + div output', (all) => all.map(({ value }) => Number(value)));
    expect(counts.reduce((sum, count) => sum + count)).toBe(200);

    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    const ground = [x + 0.5 * width, y + 0.7 * height];
    await page.mouse.click(...ground);
    await page.selectOption('#tool', 'stone');
    await page.mouse.click(...ground);
    // Neither the sky nor a drag edits anything.
    await page.mouse.click(x + 5, y + 5);
    await page.mouse.move(...ground);
    await page.mouse.down();
    await page.mouse.move(ground[0] + 40, ground[1]);
    await page.mouse.up();
    expect([await read('edits'), errors]).toEqual([2, []]);
  });
});
