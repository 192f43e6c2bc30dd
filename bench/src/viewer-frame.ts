// The script time of a workbench frame in Chromium, on the built-in scene with a large crowd, and on maps of two sizes.
import type { Viewer } from '@navgym/viewer-canvas';
import type { Page } from 'playwright-core';
import { servePage } from '../../packages/viewer-canvas/test/serve-page.js';
import { openPage } from '../../tooling/chromium.js';

declare const workbench: { viewer: Viewer };

const AGENTS = 2000;
const FRAMES = 200;
const ROUNDS = 3;
const TARGET_MS = 8;

/** `zoom` is in pixels a unit, 0 for the whole scene. The camera moves by `pan` pixels and `grow` times each frame. */
interface Shot {
  zoom: number;
  pan: number;
  grow: number;
}

const SHOTS: Record<string, Shot> = {
  'whole scene': { zoom: 0, pan: 0, grow: 1 },
  '4 px a cell': { zoom: 4, pan: 0, grow: 1 },
  '24 px a cell': { zoom: 24, pan: 0, grow: 1 },
  'panning at 8 px': { zoom: 8, pan: 12, grow: 1 },
  'zooming in': { zoom: 1, pan: 0, grow: 1.02 },
};

interface Timing {
  median: number;
  p95: number;
  drawing: number;
  stepsPerFrame: number;
  /** Chromium's own count of the processor time in scripts, which other programs do not inflate. */
  meanCpu: number;
}

async function film(page: Page, shot: Shot): Promise<Timing> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const frames = await page.evaluate(
    ({ zoom, pan, grow, count }) =>
      new Promise<{ scriptMs: number; simulationMs: number; steps: number }[]>((resolve) => {
        const { viewer } = workbench;
        const { camera } = viewer;
        camera.fit();
        if (zoom > 0) camera.lookAt({ x: camera.center.x - (pan * count) / zoom / 2, y: camera.center.y }, zoom);
        const seen: { scriptMs: number; simulationMs: number; steps: number }[] = [];
        const stop = viewer.on('frame', (frame) => {
          camera.lookAt({ x: camera.center.x + pan / camera.zoom, y: camera.center.y }, camera.zoom * grow);
          if (seen.push(frame) < count) return;
          stop();
          resolve(seen);
        });
      }),
    { ...shot, count: FRAMES },
  );
  const { metrics } = await devtools.send('Performance.getMetrics');
  await devtools.detach();
  const cpuSeconds = metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? Number.NaN;
  const meanCpu = Number(((cpuSeconds * 1000) / FRAMES).toFixed(1));
  const quantile = (values: number[], share: number): number =>
    Number(values.sort((a, b) => a - b)[Math.floor(share * values.length)].toFixed(1));
  const script = frames.map(({ scriptMs }) => scriptMs);
  const drawing = frames.map(({ scriptMs, simulationMs }) => scriptMs - simulationMs);
  const stepsPerFrame = Number((frames.reduce((sum, { steps }) => sum + steps, 0) / FRAMES).toFixed(1));
  return {
    median: quantile(script, 0.5),
    p95: quantile(script, 0.95),
    drawing: quantile(drawing, 0.5),
    stepsPerFrame,
    meanCpu,
  };
}

/** The round with the least median for each shot. The shots take turns, so that a busy machine slows them alike. */
async function bestTimings(page: Page, shots: Record<string, Shot>): Promise<Record<string, Timing>> {
  const best: Record<string, Timing> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, shot] of Object.entries(shots)) {
      const timing = await film(page, shot);
      if (!best[name] || timing.median < best[name].median) best[name] = timing;
    }
  }
  return best;
}

/** Replaces the scene with a square map of pillars, with nobody on it. */
function showPillars(side: number): void {
  const { viewer } = workbench;
  const { scene } = viewer.gym;
  const blocked = new Uint8Array(side * side).map((_, cell) => Number(cell % 8 < 2 && Math.floor(cell / side) % 8 < 2));
  const grid = { ...scene.grid, width: side, height: side, blocked, shapeIds: new Uint8Array(side * side) };
  viewer.load({ ...scene, grid, entities: [], placements: [] }, { agents: 0 });
}

const site = await servePage(new URL('../../apps/workbench/', import.meta.url));
try {
  const viewport = { width: 1280, height: 800 };
  const { page, errors } = await openPage(site.browser, site.url, { viewport });
  await page.waitForFunction('window.workbench?.viewer');
  const cast = await page.evaluate((agents) => {
    const { gym } = workbench.viewer;
    gym.spawn(agents - gym.agents.length);
    return `${gym.actors.count} actors and ${gym.agents.length} agents`;
  }, AGENTS);
  console.log(`${cast}, audited, in a ${viewport.width}×${viewport.height} window. Milliseconds of script a frame:`);
  const timings = await bestTimings(page, SHOTS);
  console.table(timings);
  for (const column of ['median', 'meanCpu'] as const) {
    const slowest = Math.max(...Object.values(timings).map((timing) => timing[column]));
    console.log(`The slowest ${column} is ${(slowest / TARGET_MS).toFixed(2)} of the ${TARGET_MS} ms target.`);
  }

  const bySize: Record<string, Timing> = {};
  for (const side of [512, 8192]) {
    await page.evaluate(showPillars, side);
    bySize[`${side}×${side}`] = (await bestTimings(page, { pan: SHOTS['panning at 8 px'] })).pan;
  }
  console.log('Panning over empty maps:');
  console.table(bySize, ['median', 'p95', 'meanCpu']);
  if (errors.length > 0) throw new Error(errors.join('\n'));
} finally {
  await site.close();
}
