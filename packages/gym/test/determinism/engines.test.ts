import { fileURLToPath } from 'node:url';
import quickJsBuild from '@jitl/quickjs-wasmfile-release-sync';
import { seededRandom } from '@navgym/hta';
import { build } from 'esbuild';
import { newQuickJSWASMModuleFromVariant } from 'quickjs-emscripten-core';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchChromium, noBrowser } from '../../../../tooling/chromium.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

// Every engine runs this same text, Node included.
const { outputFiles } = await build({
  entryPoints: [pathOf('scripted-run.ts')],
  tsconfig: pathOf('../../../../tsconfig.json'),
  bundle: true,
  write: false,
  globalName: 'game',
});
const bundle = outputFiles[0].text;
const { askSomething, ScriptedRun } = new Function(`${bundle}; return game;`)();

const TICKS = 10_000;
const HALFWAY = TICKS / 2;

/** A script whose value is the hashes of a run whose second half is played from another engine's snapshot. */
const scriptForOtherEngines = (saved) => `${bundle}
  const run = new game.ScriptedRun().runTo(${HALFWAY});
  const firstHalf = run.hashes;
  const secondHalf = run.restore(${JSON.stringify(saved)}).runTo(${TICKS}).hashes.slice(firstHalf.length);
  JSON.stringify([...firstHalf, ...secondHalf]);`;

describe('a scripted run of 10,000 ticks', () => {
  let reference;
  let halfway;
  beforeAll(() => {
    reference = new ScriptedRun().runTo(TICKS);
    halfway = new ScriptedRun().runTo(HALFWAY).save();
  });

  it('keeps changing, and has every kind of event', () => {
    expect(new Set(reference.hashes).size).toBe(10);
    for (const [type, count] of Object.entries(reference.eventCounts)) expect(count, type).toBeGreaterThan(0);
  });

  it('gives other hashes once a navigator is off by a rounding error', () => {
    const run = new ScriptedRun().restore(halfway);
    const [navigator] = run.world.navigators;
    navigator.speed *= 1 + Number.EPSILON;
    expect(run.runTo(HALFWAY + 1000).hashes).not.toEqual(reference.hashes.slice(0, 6));
  });

  it('gives the same hashes in a fresh world restored halfway', () => {
    expect(new ScriptedRun().restore(halfway).runTo(TICKS).hashes).toEqual(reference.hashes);
  });

  it('gives the same hashes after a finished world is rolled back to halfway', () => {
    const run = new ScriptedRun().runTo(TICKS).restore(halfway, { inPlace: true });
    expect(run.runTo(TICKS).hashes).toEqual(reference.hashes);
  });

  it('gives the same hashes when it keeps guessing wrongly and rolling back', () => {
    const run = new ScriptedRun();
    const random = seededRandom(2);
    const guessWrongly = (world) => world.setBlocked(Math.floor(32 * random()), 9, random() < 0.5);
    // Just after edits and orders, when plans are queued and repairs are half done.
    for (let tick = 61; tick < TICKS; tick += 61) {
      const saved = run.runTo(tick).save();
      run.runTo(tick + 12, guessWrongly).restore(saved, { inPlace: tick % 2 === 0 });
    }
    expect(run.runTo(TICKS).hashes).toEqual(reference.hashes);
  });

  it('gives the same hashes with a query before every tick', () => {
    const random = seededRandom(3);
    expect(new ScriptedRun().runTo(TICKS, (world) => askSomething(world, random)).hashes).toEqual(reference.hashes);
  });

  it("gives the same hashes in QuickJS, which takes Node's snapshot halfway", async () => {
    const quickJs = await newQuickJSWASMModuleFromVariant(quickJsBuild);
    const hashes = quickJs.evalCode(scriptForOtherEngines(halfway));
    expect(JSON.parse(hashes)).toEqual(reference.hashes);
  });

  it.skipIf(noBrowser)("gives the same hashes in Chromium, which takes Node's snapshot halfway", async () => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const hashes = await page.evaluate(scriptForOtherEngines(halfway));
    expect(JSON.parse(hashes)).toEqual(reference.hashes);
  });
});
