import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../../tooling/chromium.js';
import { COLORS } from '../src/draw/theme.js';
import { usePage } from './viewer-driver.js';

describe.skipIf(noBrowser)('using a viewer', () => {
  const site = usePage(new URL('page/', import.meta.url));

  async function mounted(settings = {}, options = {}) {
    const user = await site.open('', { viewport: { width: 940, height: 900 }, ...options });
    await user.page.evaluate((given) => {
      window.viewer = navgym.mountViewer(first, { scene: rooms(), gym, settings: given });
      navgym.mountPanel(panel, viewer);
    }, settings);
    return user;
  }

  it('teleports on a left click, and walks to a right click', async () => {
    const { page, click, expectArrival } = await mounted();
    await page.evaluate(() => {
      window.heard = [];
      for (const name of ['order', 'arrived']) viewer.on(name, () => heard.push(name));
    });
    await click(12, 19);
    expect(await page.evaluate(() => viewer.gym.agents[0].y)).toBeCloseTo(19, 0);
    await click(28, 5, 'right');
    await expectArrival(28, 5, 0.2);
    expect(await page.evaluate(() => heard)).toEqual(['order', 'arrived']);
  });

  it('pans with a drag, zooms at the cursor, and fits again', async () => {
    const { page, spot, drag, hover, tool } = await mounted();
    const [home, target] = [await spot(10, 10), await spot(15, 8)];
    await drag([10, 10], [15, 8]);
    expect(await spot(10, 10)).toEqual({ x: expect.closeTo(target.x, 1), y: expect.closeTo(target.y, 1) });
    const zoom = await page.evaluate(() => viewer.camera.zoom);
    await hover(10, 10);
    await page.mouse.wheel(0, -350);
    await page.waitForFunction((before) => viewer.camera.zoom > 1.9 * before, zoom);
    const { x, y } = await spot(10, 10);
    expect(Math.hypot(x - target.x, y - target.y)).toBeLessThan(2);
    await tool('Fit');
    expect(await spot(10, 10)).toEqual(home);
    expect(await page.evaluate(() => viewer.gym.agents[0].x)).toBe(5);
  });

  it('changes the pixels with every layer, and restores them', async () => {
    const { page, picture } = await mounted({ paused: true });
    await page.evaluate(() => {
      // Only a trip longer than a local path has a corridor to show.
      viewer.load(rooms(80), { ...gym, avoidance: true });
      const { gym: live } = viewer;
      for (let i = 0; i < 40; i++) live.order(live.addAgent({ x: 9 + (i % 5) * 2, y: 8 + (i >> 2) }), { x: 28, y: 19 });
      for (let step = 0; step < 45; step++) live.step();
      live.setCost(10, 10, 5);
      live.orderByFlow([live.addAgent({ x: 30, y: 20 })], { x: 3, y: 20 });
      live.teleport(live.agents[0], { x: 2, y: 2 });
      live.order(live.agents[0], { x: 115, y: 2 });
      for (let step = 0; step < 3; step++) live.step();
    });
    const plain = await picture();
    const boxes = await page.locator('.checklist input').all();
    expect(boxes).toHaveLength(15);
    for (const box of boxes) {
      const name = await box.evaluate((input) => input.click() ?? input.closest('label.lil-controller').textContent);
      expect(await picture(), name).not.toBe(plain);
      await box.evaluate((input) => input.click());
      if (name !== 'Fog') expect(await picture(), name).toBe(plain);
    }
  });

  it('reroutes a walking agent round a painted wall', async () => {
    const { page, click, drag, tool, mapColors, expectArrival } = await mounted({ paused: true });
    const routeReachesFarDoor = () =>
      page.evaluate(() => {
        const [hero] = viewer.gym.agents;
        for (let step = 0; step < 60; step++) viewer.step();
        return [...hero.path, ...hero.corridor].some(({ y }) => y > 15);
      });
    await page.getByLabel('Speed').first().fill('2');
    await click(30, 6, 'right');
    expect(await routeReachesFarDoor()).toBe(false);
    await tool('Wall');
    await drag([19.5, 3.5], [19.5, 8.5]);
    expect(await mapColors([19.5, 6.5])).toEqual([COLORS.wall]);
    expect(await routeReachesFarDoor()).toBe(true);
    await page.getByLabel('Speed').first().fill('40');
    await tool('Play');
    await expectArrival(30, 6, 0.2);
    await tool('Erase');
    await click(19.5, 6.5);
    expect(await mapColors([19.5, 6.5], [19.5, 5.5])).toEqual([COLORS.ground, COLORS.wall]);
  });

  it('gives agents limits from the panel, where 0 is none, and draws the way that they face', async () => {
    const { page, picture } = await mounted({ paused: true });
    const limits = () =>
      page.evaluate(() => ['acceleration', 'turnRate', 'forwardOnly'].map((name) => viewer.gym.agents[0][name]));
    await page.getByLabel('Acceleration').fill('40');
    await page.getByLabel('Turn rate').fill('1,5');
    await page.getByLabel('Forward only').check();
    expect(await limits()).toEqual([40, 1.5, true]);
    await page.getByLabel('Acceleration').fill('0');
    expect(await limits()).toEqual([Infinity, 1.5, true]);
    const before = await picture();
    await page.evaluate(() => void Object.assign(viewer.gym.agents[0], { facing: { x: 0, y: 1 } }));
    expect(await picture()).not.toBe(before);
  });

  it('shows the plain path, and keeps it up with colliders, clearance and costs', async () => {
    const { page, click, drag, tool } = await mounted({ paused: true });
    await page.evaluate(() => viewer.on('path', (path) => Object.assign(window, { path })) && 0);
    await page.getByLabel('Mode').selectOption('Plain path');
    await page.getByLabel('Clearance').fill('0');
    await click(21.5, 12.5);
    await click(29.5, 12.5, 'right');
    await page.waitForFunction(() => path.length > 9);
    await page.getByLabel('Avoid colliders').click();
    await page.waitForFunction(() => Math.abs(path.length - 8) < 0.2);
    await tool('Cost');
    await drag([27.5, 11.5], [27.5, 13.5]);
    await page.waitForFunction(() => path.length > 9);
    await page.getByLabel('Clearance').fill('2.5');
    await page.waitForFunction(() => path.startMoved);
  });

  it('spawns a crowd, orders those in a box, and sends all along a flow field', async () => {
    const { page, click, drag, tool } = await mounted({ paused: true });
    await page.getByLabel('Agents').fill('30');
    await page.keyboard.press('Enter');
    await page.getByLabel('Avoidance').click();
    expect(await page.evaluate(() => [viewer.gym.agents.length, viewer.gym.world.avoidance])).toEqual([30, true]);
    await tool('Select');
    await drag([0.5, 12], [19.5, 0.5]);
    await click(10, 19, 'right');
    const groups = await page.evaluate(() => {
      const ids = (agents) => agents.map(({ id }) => id);
      const { agents } = viewer.gym;
      const inside = agents.filter(({ x, y, radius }) => x - radius < 19.5 && y - radius < 12);
      return [inside, viewer.selection, agents.filter((agent) => !viewer.gym.isRoaming(agent))].map(ids);
    });
    expect(groups[0].length).toBeGreaterThan(2);
    expect(groups).toEqual([groups[0], groups[0], groups[0]]);

    await page.keyboard.press('Escape');
    await tool('Flow');
    await click(10, 6);
    const farthest = await page.evaluate(() => {
      for (let step = 0; step < 600; step++) viewer.step();
      return Math.max(...viewer.gym.agents.map(({ x, y }) => Math.hypot(x - 10, y - 6)));
    });
    expect(farthest).toBeLessThan(14);
  });

  it('drags a threat, steps once, and shows scene text as text', async () => {
    const { page, drag, hover, tool } = await mounted({ paused: true });
    await drag([34, 13], [30, 18]);
    await tool('Step');
    const state = await page.evaluate(() => [
      viewer.gym.steps,
      ...viewer.gym.world.threats.flatMap(({ x, y }) => [x, y]),
    ]);
    expect(state.map(Math.round)).toEqual([1, 30, 18]);
    await hover(30.5, 18.5);
    await page.getByText('cell 30, 18').waitFor();
    const text = await page.locator('.inspector').textContent();
    expect(text).toContain('<img src=x onerror=alert(1)>');
    expect(text).toContain('mood: <b>calm</b>');
  });

  it('does the same by touch', async () => {
    const { page, spot, expectArrival } = await mounted({}, { hasTouch: true });
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      device.send('Input.dispatchTouchEvent', { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    const start = await spot(12, 19);
    await Promise.all([touch('touchStart', start), touch('touchEnd')]);
    await page.waitForFunction(() => viewer.gym.agents[0].y > 18);
    await touch('touchStart', await spot(28, 5));
    await page.waitForFunction(() => viewer.gym.agents[0].goal);
    await touch('touchEnd');
    await expectArrival(28, 5, 0.2);

    const zoom = await page.evaluate(() => viewer.camera.zoom);
    await touch('touchStart', { x: 280, y: 200 }, { x: 360, y: 200 });
    await touch('touchMove', { x: 240, y: 200 }, { x: 400, y: 200 });
    await touch('touchEnd');
    await page.waitForFunction((before) => Math.abs(viewer.camera.zoom / before - 2) < 0.01, zoom);
    const { x } = await spot(20, 12);
    await Promise.all([
      touch('touchStart', { x: 300, y: 200 }),
      touch('touchMove', { x: 350, y: 200 }),
      touch('touchEnd'),
    ]);
    await expect.poll(async () => (await spot(20, 12)).x - x, { timeout: 20_000 }).toBeCloseTo(50);
    await expectArrival(28, 5, 0.2);
  });
});
