import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../../tooling/chromium.js';
import { parseTypedNumber } from '../src/controls/typed-numbers.js';
import { usePage } from './viewer-driver.js';

const LONG_PRESS_MS = 700;

it.each([
  ['2,000', true, 2000],
  ['2.000', true, 2000],
  [' 10 000', true, 10_000],
  ['2.000', false, 2],
  ['0,500', false, 0.5],
  ['1,5', false, 1.5],
])('reads the typed number %j', (text, isCount, value) => {
  expect(parseTypedNumber(text, isCount)).toBe(value);
});

describe.skipIf(noBrowser)("a viewer's inputs", () => {
  const site = usePage(new URL('page/', import.meta.url));

  async function mounted(given = {}, options = {}) {
    const user = await site.open('', { viewport: { width: 940, height: 900 }, ...options });
    const { page } = user;
    await page.evaluate((more) => {
      window.viewer = navgym.mountViewer(first, { scene: rooms(), gym, settings: { paused: true }, ...more });
      navgym.mountPanel(panel, viewer);
    }, given);
    return {
      ...user,
      hero: () => page.evaluate(() => (({ x, y, goal }) => ({ x, y, goal }))(viewer.gym.agents[0])),
      /** The cells that are not as in the scene, as "col,row". */
      changed: () =>
        page.evaluate(() => {
          const { grid, scene, costs } = viewer.gym;
          const differs = (cell) => ['blocked', 'shapeIds'].some((name) => grid[name][cell] !== scene.grid[name][cell]);
          const cells = [...grid.blocked.keys()].filter((cell) => differs(cell) || costs.has(cell));
          return cells.map((cell) => `${cell % grid.width},${Math.floor(cell / grid.width)}`);
        }),
    };
  }
  const near = (x, y) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });

  it('sends on a long press of the mouse, and pans if it then moves', async () => {
    const { page, hover, hero } = await mounted({ hud: false });
    for (const end of [[14, 19], null]) {
      await hover(12, 19);
      await page.mouse.down();
      await page.waitForTimeout(LONG_PRESS_MS);
      if (end) await hover(...end);
      await page.mouse.up();
      expect(await hero()).toEqual({ x: 5, y: 6, goal: end ? null : near(12, 19) });
    }
  });

  it('answers only to those that are live, and by default not to the keys of a hidden toolbar', async () => {
    const inputs = { pan: false, zoom: false, teleport: false, order: false, select: false, edit: false };
    const { page, click, drag, hero, spot } = await mounted({ hud: false, inputs });
    const state = async () => [
      await hero(),
      await spot(0, 0),
      await page.evaluate(() => [viewer.settings, viewer.gym.steps, viewer.selection.length, viewer.history.revision]),
    ];
    const before = await state();
    await click(12, 19);
    await click(28, 5, 'right');
    await drag([34, 13], [30, 18]);
    for (const key of ['Space', '.', '3', 'g', 'Enter', 'ArrowLeft', '+']) await page.keyboard.press(key);
    await page.keyboard.down('Shift');
    await drag([2, 2], [9, 9]);
    await page.keyboard.up('Shift');
    expect(await state()).toEqual(before);

    await page.evaluate(() => viewer.setInputs({ order: true, toolKeys: true }));
    await click(28, 5, 'right');
    await page.keyboard.press('3');
    expect([(await hero()).goal, await page.evaluate(() => viewer.settings.tool)]).toEqual([near(28, 5), 'wall']);
  });

  it('gives a goal and paints by keys alone, from anywhere on the page', async () => {
    const { page, hero, changed } = await mounted({ keys: 'page' });
    await page.evaluate(() => viewer.camera.lookAt({ x: 10.5, y: 10.5 }));
    for (const key of ['Shift+ArrowRight', 'g', '3']) await page.keyboard.press(key);
    expect((await hero()).goal).toEqual(near(11.5, 10.5));
    await page.keyboard.down('Enter');
    for (const key of ['ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
    await page.keyboard.up('Enter');
    expect(await changed()).toEqual(['11,10', '12,10', '12,11']);
    await page.getByLabel('Agents').pressSequentially('1');
    expect(await page.evaluate(() => viewer.settings.tool)).toBe('wall');
  });

  it.each(['Add 500', 'Avoidance'])('pauses on space after a click on %s, and does not repeat it', async (name) => {
    const { page } = await mounted();
    const state = () => page.evaluate(() => [viewer.gym.agents.length, viewer.gym.avoidance]);
    await page.getByText(name).click();
    const before = await state();
    await page.keyboard.press('Space');
    expect([await state(), await page.evaluate(() => viewer.settings.paused)]).toEqual([before, false]);
  });

  it('undoes and redoes strokes and the drag of an actor', async () => {
    const { page, click, drag, tool, changed } = await mounted();
    const home = () => page.evaluate(() => [...viewer.gym.actors.homes].map(Math.round));
    await drag([34, 13], [30, 18]);
    await tool('Cost');
    await drag([2.5, 14.5], [4.5, 14.5]);
    await tool('Erase');
    await click(3.5, 14.5);
    await click(10.5, 10.5);
    expect(await page.evaluate(() => [viewer.gym.walls.isBlocked(3, 14), viewer.gym.costs.size])).toEqual([false, 2]);
    await tool('Undo');
    expect(await page.evaluate(() => [viewer.gym.walls.isBlocked(3, 14), viewer.gym.costs.size])).toEqual([true, 3]);
    for (let times = 0; times < 3; times++) await page.keyboard.press('Control+z');
    expect([await changed(), await home()]).toEqual([[], [34, 13]]);
    await page.keyboard.press('Control+Shift+z');
    await tool('Redo');
    expect([await changed(), await home()]).toEqual([
      ['2,14', '3,14', '4,14'],
      [30, 18],
    ]);
  });

  it('paints after a finger has rested, sends nobody, and then hides the coordinates', async () => {
    const { page, fingers, hero, changed } = await mounted({ settings: { tool: 'wall' } }, { hasTouch: true });
    const touch = await fingers();
    await touch('touchStart', [10.5, 10.5]);
    await page.locator('.inspector').waitFor();
    await page.waitForTimeout(LONG_PRESS_MS);
    await touch('touchMove', [12.5, 10.5]);
    await touch('touchEnd');
    await page.locator('.inspector').waitFor({ state: 'hidden' });
    expect([await changed(), (await hero()).goal]).toEqual([['10,10', '11,10', '12,10'], null]);
  });

  it('takes a count with a comma, and adds agents where the first can walk', async () => {
    const { page } = await mounted();
    await page.evaluate(() => {
      for (let row = 0; row < 24; row++) viewer.gym.setBlocked(19, row, true);
      viewer.gym.teleport(viewer.gym.agents[0], { x: 25, y: 5 });
    });
    await page.getByLabel('Agents').fill('1,200');
    await page.keyboard.press('Enter');
    expect(await page.evaluate(() => viewer.gym.agents.filter(({ x }) => x > 19).length)).toBe(1200);
  });

  it("takes a flow field's arrows away when nobody follows it", async () => {
    const { page, picture } = await mounted({ hud: false });
    const before = await picture();
    await page.evaluate(() => void viewer.gym.orderByFlow(viewer.gym.agents, { x: 30, y: 5 }));
    expect(await picture()).not.toBe(before);
    await page.evaluate(() => viewer.gym.stop(viewer.gym.agents));
    expect(await picture()).toBe(before);
  });

  it('fits the map clear of every card', async () => {
    const { page, spot } = await mounted();
    await page.locator('.readout summary').click();
    const overlaps = async () => {
      const [low, high] = [await spot(0, 24), await spot(40, 0)];
      const boxes = await Promise.all(
        ['.readout', '.legend', '.toolbar'].map((name) => page.locator(name).boundingBox()),
      );
      return boxes.filter(
        ({ x, y, width, height }) => x < high.x && x + width > low.x && y < high.y && y + height > low.y,
      );
    };
    await expect.poll(overlaps, { timeout: 20_000 }).toEqual([]);
  });

  it('shows the ground of a coloured scene where its walls are hidden', async () => {
    const { page, mapColors } = await mounted({ layers: { geometry: false } });
    await page.evaluate(() => {
      const attributes = { 'material.0': '#999999 wall', 'material.1': '#55aa55 grass' };
      viewer.load(new navgym.SceneBuilder({ rows: ['#..'], shapeIds: [0, 1, 1], attributes }).build());
    });
    expect(await mapColors([0.5, 0.5])).toEqual(['#55aa55']);
  });

  it('offers no order in the plain mode, and says what a length is of', async () => {
    const { page, click, tool } = await mounted({ settings: { mode: 'plain', paused: true } });
    await page.evaluate(() => {
      for (let row = 0; row < 24; row++) viewer.gym.setBlocked(19, row, true);
      viewer.select(viewer.gym.agents);
    });
    await click(28, 5, 'right');
    await page.getByText(/Path to the nearest point: \d/).waitFor();
    await tool('Select');
    await page.getByText('1 selected · Right-drag pans').waitFor();
  });
});
