import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { examplePage } from './serve-examples.js';

describe.skipIf(noBrowser)('the layered example', () => {
  const open = examplePage('layered');

  it.each(['rectangular', 'hex-pointy'])('routes three travellers through a %s valley and floods it', async (id) => {
    const { page, errors } = await open({ viewport: { width: 1000, height: 900 } });
    const captions = () => page.locator(`#${id} output`).allTextContents();
    const costs = async () => (await captions()).map((text) => Number(/cost ([\d.]+)/.exec(text)[1]));
    const storeys = page.locator(`#${id} canvas`);
    const groundFloor = () => storeys.first().evaluate((canvas) => canvas.toDataURL());
    expect(await storeys.count()).toBe(3);
    expect(await captions()).toEqual([
      expect.stringMatching(/^walker: cost [\d.]+$/),
      expect.stringMatching(/^swimmer: .*dive/),
      expect.stringMatching(/^flyer: .*take off/),
    ]);

    const [dry, dryPicture] = [await costs(), await groundFloor()];
    await page.click('text=Flood the valley');
    const wet = await costs();
    expect(wet[0]).toBeGreaterThan(dry[0]);
    expect(wet[1]).toBeLessThan(dry[1]);
    expect(await groundFloor()).not.toBe(dryPicture);
    await page.click('text=Drain the valley');
    expect(await costs()).toEqual(dry);

    await storeys.nth(1).click({ position: { x: 12, y: 60 } });
    for (const [n, near] of (await costs()).entries()) expect(near).toBeLessThan(dry[n]);
    expect(errors).toEqual([]);
  });

  it('says when a route ends short of the goal', async () => {
    const { page } = await open({ viewport: { width: 1000, height: 900 } });
    const storey = page.locator('#rectangular canvas').first();
    const cell = (await storey.boundingBox()).width / 18;
    const captions = () => page.locator('#rectangular output').allTextContents();
    await storey.click({ position: { x: 9.5 * cell, y: 10.5 * cell } });
    await page.click('text=Flood the valley');
    const [walker, swimmer] = await captions();
    expect(walker).toMatch(/^walker: cannot get there; stops \d+\.\d cells short/);
    expect(swimmer).toMatch(/^swimmer: cost/);
  });
});
