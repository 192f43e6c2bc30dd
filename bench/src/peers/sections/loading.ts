import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { NavWorld, WalkView } from '@navgym/hta';
import { leastOfEachTick } from '../crowds/time-ticks.js';
import { pillars } from '../maps/generated.js';
import { centreOf } from '../maps/grid-map.js';
import { mean, timed } from '../measure.js';
import { atLeast, figure, type Report } from '../report/report.js';

const PROCESSES = 3;
const MAP_SIDES = [512, 8192];
const TOGGLES = 20;

function firstTicks(mode: 'cold' | 'warm'): { row: Record<string, string>; worstMs: number } {
  const script = fileURLToPath(new URL('../first-ticks.ts', import.meta.url));
  const runs: { warmUpMs: number; tickMs: number[] }[] = Array.from({ length: PROCESSES }, () =>
    JSON.parse(execFileSync(process.execPath, [...process.execArgv, script, mode], { encoding: 'utf8' })),
  );
  const tickMs = leastOfEachTick(runs.map((run) => run.tickMs));
  const worstMs = Math.max(...tickMs);
  const row = {
    Process: mode === 'warm' ? 'After `warmUp()`' : 'Cold',
    '`warmUp` ms': mode === 'warm' ? figure(Math.min(...runs.map((run) => run.warmUpMs))) : '–',
    'Worst tick ms': figure(worstMs),
    'Mean tick ms': figure(mean(tickMs)),
  };
  return { row, worstMs };
}

/** A wall down the middle has one door. */
function halves(side: number): Record<string, string> {
  const map = pillars(side);
  const middle = side / 2;
  for (let row = 1; row < side; row++) map.blocked[row * side + middle] = 1;
  const world = new NavWorld(WalkView.fromBlocked(map));
  const [from, to] = [centreOf(middle - 40, 0), centreOf(middle + 40, 0)];
  const [, firstMs] = timed(() => world.isReachable(from, to));
  const [, toggleMs] = timed(() => {
    for (let toggle = 0; toggle < TOGGLES; toggle++) {
      world.setBlocked(middle, 0, toggle % 2 === 0);
      if (world.isReachable(from, to) === (toggle % 2 === 0)) throw new Error('A door was not noticed.');
    }
  });
  return {
    Map: `${side}×${side}`,
    'First query ms': figure(firstMs),
    'Toggling the door ms': figure(toggleMs / TOGGLES),
  };
}

/** What is paid once: compiling the library, and building a view. */
export function loading(): Report {
  const [cold, warm] = [firstTicks('cold'), firstTicks('warm')];
  return {
    tables: [
      { caption: 'The first 100 ticks of 2000 navigators:', rows: [cold.row, warm.row] },
      { caption: 'Two halves of a map, with one door between them:', rows: MAP_SIDES.map(halves) },
    ],
    verdicts: [atLeast('The worst tick of a new process: cold over warmed up', cold.worstMs / warm.worstMs, 4)],
  };
}
