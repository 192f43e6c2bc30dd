import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashWorld, Navigator, NavWorld, orderGroup, WalkView } from '@navgym/hta';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, noBrowser, openPage } from '../../../tooling/chromium.js';
import { sourceAliases } from '../../../tooling/source-aliases.js';

const grid = {
  width: 40,
  height: 40,
  blocked: Array.from({ length: 1600 }, (_, cell) => +(cell % 40 === 20 && cell > 400)),
};

describe.skipIf(noBrowser)('a world in a Web Worker, bundled by Vite', () => {
  let outDir;
  let server;
  let browser;
  let page;
  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), 'navgym-worker-page-'));
    const root = fileURLToPath(new URL('page', import.meta.url));
    const config = { root, logLevel: 'error', resolve: { alias: sourceAliases }, build: { outDir } };
    await build(config);
    server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    browser = await launchChromium();
    ({ page } = await openPage(browser, server.resolvedUrls.local[0]));
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(outDir, { recursive: true, force: true });
  });

  it('moves a group exactly as Node does', async () => {
    const units = Array.from({ length: 30 }, (_, i) => ({ x: 2 + (i % 6), y: 20 + Math.floor(i / 6), radius: 0.4 }));
    const goal = { x: 30, y: 30 };
    const seen = await page.evaluate(
      async ({ grid, units, goal }) => {
        const world = await openWorld(startWorker(), grid, { avoidance: true });
        const ids = await world.send(units.map((unit) => ({ type: 'addNavigator', ...unit })));
        const recycle = await world.tick(0.1, { orders: [{ type: 'orderGroup', ids, goal }] });
        const frame = await world.tick(0.1, { steps: 99, recycle });
        const { code } = await world.tick(-1).catch((error) => error);
        return { positions: [...frame.positions], left: recycle.positions.length, hash: await world.hash(), code };
      },
      { grid, units, goal },
    );
    const world = new NavWorld(WalkView.fromBlocked(grid), { avoidance: true });
    orderGroup(
      units.map((unit) => new Navigator(world, unit)),
      goal,
    );
    for (let step = 0; step < 100; step++) world.tick(0.1);
    const positions = world.navigators.flatMap(({ x, y }) => [x, y]);
    expect(seen).toEqual({ positions, left: 0, hash: hashWorld(world), code: 'INVALID_ARGUMENT' });
  });

  it('rejects a pending call when the worker is terminated from outside', async () => {
    const code = await page.evaluate(async (grid) => {
      const worker = startWorker();
      const endless = (await openWorld(worker, grid)).tick(0.1, { steps: 1e12 });
      worker.terminate();
      return endless.catch((error) => error.code);
    }, grid);
    expect(code).toBe('WORKER_DIED');
  });

  it('rejects when the script is missing or throws', async () => {
    const messages = await page.evaluate((grid) => {
      const scripts = ['missing.js', URL.createObjectURL(new Blob(['throw new Error("broken")']))];
      return Promise.all(
        scripts.map((url) => openWorld(new Worker(url), grid).catch((error) => `${error.code} ${error.message}`)),
      );
    }, grid);
    expect(messages).toEqual([expect.stringMatching(/^WORKER_DIED/), expect.stringMatching(/^WORKER_DIED .*broken/)]);
  });

  it('refuses a second world in one worker, and keeps the first', async () => {
    const seen = await page.evaluate(async (grid) => {
      const worker = startWorker();
      const world = await openWorld(worker, grid);
      return [await openWorld(worker, grid).catch((error) => error.code), (await world.tick(1)).tickCount];
    }, grid);
    expect(seen).toEqual(['INVALID_ARGUMENT', 1]);
  });
});
