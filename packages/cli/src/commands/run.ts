import { Gym, generateScene, MAX_AGENTS } from '@navgym/gym';
import type { Command } from 'commander';
import { isDebugging, printableLines } from '../failure.js';
import { type MapFlags, withMapOptions } from '../map-options.js';
import { fileName, positiveNumber, seedOption, wholeNumber } from '../option-values.js';
import { auditFailure, describeRun, reportOf } from '../run/report.js';
import { simulate } from '../run/simulate.js';
import { openScene } from '../scene-files.js';

const MAX_SECONDS = 24 * 60 * 60;
const MAX_WORLD_UNITS = 1_000_000;

interface RunOptions extends MapFlags {
  agents: number;
  seconds: number;
  seed: number;
  radius?: number;
  speed?: number;
  avoidance?: boolean;
  fog?: boolean;
  json?: boolean;
}

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('steer agents to random goals with no window, and audit every step')
    .argument('[scene]', 'a scene or map file (default: the built-in scene)', fileName)
    .option('--agents <n>', 'how many agents', wholeNumber(1, MAX_AGENTS), 2000)
    .option('--seconds <s>', 'simulated time', positiveNumber(MAX_SECONDS), 60)
    .addOption(seedOption('picks the starts and goals'))
    .option('--radius <units>', "each agent's body radius (default: suits the scene)", positiveNumber(MAX_WORLD_UNITS))
    .option('--speed <units>', 'distance each second (default: suits the scene)', positiveNumber(MAX_WORLD_UNITS))
    .option('--avoidance', 'agents also steer around each other')
    .option('--fog', 'walls are unknown until an agent senses them')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', '\nSet NAV_DEBUG=1 to print each replanning to stderr.');
  withMapOptions(command).action(run);
}

async function run(path: string | undefined, options: RunOptions): Promise<void> {
  const { agents, seconds, seed, radius, speed, avoidance, fog, json } = options;
  const gym = new Gym(path === undefined ? generateScene() : await openScene(path, options), {
    agents,
    seed,
    radius,
    speed,
    avoidance,
    fog,
    roam: true,
    audit: true,
    now: () => performance.now(),
    onDiagnostic: isDebugging()
      ? ({ tick, navigator, kind, work }) => console.error(`tick ${tick} agent ${navigator} ${kind} work ${work}`)
      : undefined,
  });
  if (gym.agents.length === 0) {
    const reason = `there is no safe place for an agent of radius ${gym.settings.radius}; try a smaller --radius`;
    throw new Error(`${path ?? 'the built-in scene'}: ${reason}`);
  }
  if (gym.agents.length < agents) {
    console.error(`note: found a place for only ${gym.agents.length} of ${agents} agents`);
  }
  const report = reportOf(gym, seed, simulate(gym, seconds));
  console.log(json ? printableLines(JSON.stringify(report, null, 2)) : describeRun(report));
  const failure = auditFailure(report);
  if (failure) throw new Error(failure);
}
