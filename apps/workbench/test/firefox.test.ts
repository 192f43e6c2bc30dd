import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Gym, generateScene } from '@navgym/gym';
import { hashWorld } from '@navgym/hta';
import { saveScene } from '@navgym/sqlite-web';
import { describe, expect, it, onTestFinished } from 'vitest';
import { noBrowser } from '../../../tooling/chromium.js';
import { launchFirefox, noFirefox } from '../../../tooling/firefox.js';
import { ROOMS, tiledFiles, useWorkbench } from './workbench-driver.js';

const CROWD = { agents: 40, roam: true, avoidance: true };
const STEPS = 600;

describe.skipIf(noBrowser || noFirefox)('the workbench in Firefox', () => {
  const { site } = useWorkbench();

  it('opens a scene, takes an order and reaches the hash that Node does, then imports a map', async () => {
    const scene = generateScene();
    writeFileSync(join(site.folder, 'vale.sqlite'), await saveScene(scene));
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(`${site.url}?scene=vale.sqlite`);
    await page.waitForFunction(() => window.workbench?.viewer !== undefined && notice.hidden);
    await page.evaluate((options) => {
      const { viewer } = workbench;
      viewer.configure({ paused: true });
      viewer.load(viewer.gym.scene, options);
      viewer.on('order', ({ goal }) => Object.assign(window, { goal }));
    }, CROWD);
    await page.mouse.click(420, 300, { button: 'right' });
    await page.waitForFunction(() => window.goal !== undefined);
    const { goal, hash } = await page.evaluate((steps) => {
      for (let step = 0; step < steps; step++) workbench.viewer.step();
      return { goal: window.goal, hash: workbench.hash() };
    }, STEPS);

    const hashAfter = (isOrdered) => {
      const gym = new Gym(scene, CROWD);
      if (isOrdered) gym.order(gym.agents[0], goal);
      for (let step = 0; step < STEPS; step++) gym.step();
      return hashWorld(gym.world);
    };
    expect(hash).toBe(hashAfter(true));
    expect(hash).not.toBe(hashAfter(false));

    const files = Object.entries(tiledFiles({ Walls: ROOMS }));
    await page.evaluate((all) => {
      const chosen = new DataTransfer();
      for (const [name, text] of all) chosen.items.add(new File([text], name));
      Object.assign(picker, { files: chosen.files }).dispatchEvent(new Event('change'));
    }, files);
    await page.waitForFunction(() => workbench.viewer.gym.grid.width === 9);
    expect(errors).toEqual([]);
  }, 300_000);
});
