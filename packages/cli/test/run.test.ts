import { join } from 'node:path';
import { SceneBuilder } from '@navgym/scene-contract';
import { expect, it } from 'vitest';
import { auditFailure, spreadOf } from '../src/run/report.js';
import { workplace } from './command.js';

const SHORT_RUN = ['run', 'yard.sqlite', '--agents', '5', '--seconds', '20'];

it('reports trips and a clean audit as JSON, the same for the same seed', async () => {
  const { navgym } = workplace();
  const [first, debugged] = await Promise.all(
    [{}, { NAV_DEBUG: '1' }].map((env) => navgym([...SHORT_RUN, '--json'], env)),
  );
  expect(first).toMatchObject({ code: 0, stderr: '' });
  const { tickMs, stepMs, ...outcome } = JSON.parse(first.stdout);
  expect(outcome).toMatchObject({ agents: 5, seconds: 20, ticks: 1200, clips: 0, threatEntries: 0, avoidance: false });
  expect(outcome.trips).toBeGreaterThan(5);
  expect(tickMs.mean).toBeGreaterThan(0);
  expect(stepMs.max).toBeGreaterThanOrEqual(tickMs.max);
  expect(JSON.parse(debugged.stdout)).toMatchObject(outcome);
  expect(debugged.stderr).toMatch(/^(tick \d+ agent \d+ [a-z-]+ work \d+\n)+$/);
});

it('prints a summary, with the modes that were on', async () => {
  const { code, stdout } = await workplace().navgym([...SHORT_RUN, '--avoidance', '--fog', '--seed', '9']);
  expect(code).toBe(0);
  expect(stdout).toContain('Yard (16×8): 20 s in 1200 ticks, seed 9, with avoidance, with fog');
  expect(stdout).toContain('0 clips, 0 threat entries');
});

it('runs the built-in scene when it is given none', async () => {
  const { code, stdout } = await workplace().navgym(['run', '--agents', '20', '--seconds', '1', '--json']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ scene: { width: 512 }, agents: 20, clips: 0, threatEntries: 0 });
});

it.skipIf(!process.env.NAVGYM_DATA)('steers agents through the captured zone', async () => {
  const zone = join(process.env.NAVGYM_DATA ?? '', 'scenes/ravencairn.sqlite');
  const { code, stdout } = await workplace().navgym(['run', zone, '--agents', '300', '--seconds', '3', '--json']);
  expect(code).toBe(0);
  const actors = { observed: 32, synthetic: 1582 };
  expect(JSON.parse(stdout)).toMatchObject({ agents: 300, actors, clips: 0, threatEntries: 0 });
});

it('fails when no agent fits, since an empty run would prove nothing', async () => {
  const { navgym } = workplace(new SceneBuilder({ rows: ['###', '###'] }).build());
  expect(await navgym(SHORT_RUN)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('no safe place') });
});

it('names the first fault of a failed audit', () => {
  const firstFault = { kind: 'clip', step: 8, agent: 3, from: { x: 1, y: 2 }, to: { x: 1.5, y: 2 } };
  expect(auditFailure({ clips: 2, threatEntries: 1, firstFault })).toBe(
    'the audit failed with 2 clips, 1 threat entry; the first was agent 3 at tick 8, from (1, 2) to (1.5, 2)',
  );
});

it('takes the 99th percentile by rank', () => {
  expect(spreadOf(Float32Array.from({ length: 200 }, (_, index) => 200 - index))).toEqual({
    mean: 100.5,
    p99: 198,
    max: 200,
  });
});
