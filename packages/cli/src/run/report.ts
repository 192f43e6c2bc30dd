import type { Gym } from '@navgym/gym';
import { counted, factSheet } from '../wording.js';
import type { StepTimes } from './simulate.js';

interface Spread {
  mean: number;
  p99: number;
  max: number;
}

/** What `navgym run --json` prints. */
export interface RunReport {
  scene: { id: string; label: string; width: number; height: number };
  seed: number;
  seconds: number;
  ticks: number;
  agents: number;
  radius: number;
  speed: number;
  avoidance: boolean;
  fog: boolean;
  actors: Gym['actorCounts'];
  trips: number;
  statuses: ReturnType<Gym['statusCounts']>;
  clips: number;
  threatEntries: number;
  stepsInThreat: number;
  firstFault: Gym['audit']['firstFault'];
  tickMs: Spread;
  stepMs: Spread;
}

export function reportOf(gym: Gym, seed: number, times: StepTimes): RunReport {
  const { metadata, grid } = gym.scene;
  const { clips, threatEntries, stepsInThreat, firstFault } = gym.audit;
  return {
    scene: { id: metadata.sceneId, label: metadata.label, width: grid.width, height: grid.height },
    seed,
    seconds: rounded(gym.seconds),
    ticks: gym.steps,
    agents: gym.agents.length,
    radius: gym.settings.radius,
    speed: gym.settings.speed,
    avoidance: gym.avoidance,
    fog: gym.fog,
    actors: gym.actorCounts,
    trips: gym.trips,
    statuses: gym.statusCounts(),
    clips,
    threatEntries,
    stepsInThreat,
    firstFault,
    tickMs: spreadOf(times.tick),
    stepMs: spreadOf(times.step),
  };
}

export function spreadOf(samples: Float32Array): Spread {
  const sorted = samples.slice().sort();
  return {
    mean: rounded(sorted.reduce((sum, sample) => sum + sample, 0) / sorted.length),
    p99: rounded(sorted[Math.ceil(sorted.length * 0.99) - 1]),
    max: rounded(sorted[sorted.length - 1]),
  };
}

export function describeRun(report: RunReport): string {
  const { scene, actors } = report;
  const statuses = Object.entries(report.statuses).filter(([, count]) => count > 0);
  const modes = (['avoidance', 'fog'] as const).filter((mode) => report[mode]).map((mode) => `, with ${mode}`);
  const duration = `${report.seconds} s in ${counted(report.ticks, 'tick')}`;
  return factSheet(
    `${scene.label} (${scene.width}×${scene.height}): ${duration}, seed ${report.seed}${modes.join('')}`,
    [
      ['agents', `${report.agents} (${statuses.map(([status, count]) => `${count} ${status}`).join(', ')})`],
      ['actors', `${actors.observed} observed, ${actors.synthetic} synthetic`],
      ['trips', `${report.trips} completed`],
      ['audit', faultCounts(report)],
      ['navigation tick', describeSpread(report.tickMs)],
      ['whole step', describeSpread(report.stepMs)],
    ],
  );
}

/** Why the audit failed, or null if it passed. */
export function auditFailure(report: RunReport): string | null {
  if (report.firstFault === null) return null;
  const { step, agent, from, to } = report.firstFault;
  const first = `agent ${agent} at tick ${step}, from (${from.x}, ${from.y}) to (${to.x}, ${to.y})`;
  return `the audit failed with ${faultCounts(report)}; the first was ${first}`;
}

function faultCounts({ clips, threatEntries }: RunReport): string {
  return `${counted(clips, 'clip')}, ${counted(threatEntries, 'threat entry', 'threat entries')}`;
}

function describeSpread({ mean, p99, max }: Spread): string {
  return `mean ${mean.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms, max ${max.toFixed(2)} ms`;
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}
