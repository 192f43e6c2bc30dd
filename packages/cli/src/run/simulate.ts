import type { Gym } from '@navgym/gym';
import { isDebugging } from '../failure.js';
import { counted } from '../wording.js';

const PROGRESS_INTERVAL_MS = 100;
const BAR_COLUMNS = 20;
const CLEAR_LINE = '\r\x1b[K';

/** The milliseconds that each step took. */
export interface StepTimes {
  /** In the navigation world's tick. */
  tick: Float32Array;
  /** In all: also wandering, new goals and the audit. */
  step: Float32Array;
}

/** Steps the gym through `seconds` as fast as it goes, with a progress line if stderr is a terminal. */
export function simulate(gym: Gym, seconds: number): StepTimes {
  const steps = Math.max(1, Math.round(seconds / gym.settings.stepSeconds));
  const times = { tick: new Float32Array(steps), step: new Float32Array(steps) };
  const showsProgress = process.stderr.isTTY && process.env.TERM !== 'dumb' && !isDebugging();
  let nextProgress = 0;
  for (let step = 0; step < steps; step++) {
    const start = performance.now();
    gym.step();
    const end = performance.now();
    times.tick[step] = gym.timings.navigation;
    times.step[step] = end - start;
    if (showsProgress && end >= nextProgress) {
      nextProgress = end + PROGRESS_INTERVAL_MS;
      showProgress(gym, (step + 1) / steps);
    }
  }
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  return times;
}

function showProgress(gym: Gym, fraction: number): void {
  const bar = '█'.repeat(Math.round(fraction * BAR_COLUMNS)).padEnd(BAR_COLUMNS, '░');
  const line = `${bar} ${Math.floor(fraction * 100)}%  ${gym.seconds.toFixed(1)} s  ${counted(gym.trips, 'trip')}`;
  // A line that wraps could not be drawn over.
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}
