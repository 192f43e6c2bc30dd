import { seededRandom } from '@navgym/hta';
import { NavgymCrowd } from '../crowds/navgym-crowd.js';
import { leastOfEachTick, timeTicks } from '../crowds/time-ticks.js';
import { type Workload, workload } from '../crowds/workload.js';
import { mean } from '../measure.js';
import { atMost, figure, type Report } from '../report/report.js';

const ROUNDS = 5;

/** Two ticks in three add a wall on a random cell, and the third takes the oldest away. */
function ticksWithEdits(work: Workload): number[] {
  const crowd = new NavgymCrowd(work);
  const random = seededRandom(5);
  const added: [col: number, row: number][] = [];
  const edit = (): void => {
    const isRemoval = crowd.world.tickCount % 3 === 2;
    if (!isRemoval) added.push([Math.floor(random() * work.map.width), Math.floor(random() * work.map.height)]);
    const [[col, row]] = isRemoval ? added.splice(0, 1) : added.slice(-1);
    crowd.world.setBlocked(col, row, !isRemoval);
  };
  return timeTicks(crowd, { timedBefore: edit });
}

export function edits(): Report {
  const work = workload(2000);
  const rounds = Array.from({ length: ROUNDS }, () => [timeTicks(new NavgymCrowd(work)), ticksWithEdits(work)]);
  const [quiet, edited] = [0, 1].map((side) => leastOfEachTick(rounds.map((round) => round[side])));
  const rows = Object.entries({ 'No edits': quiet, 'An edit every tick': edited }).map(([name, tickMs]) => ({
    Walls: name,
    'Mean tick ms': figure(mean(tickMs)),
    'Mean of the last 50': figure(mean(tickMs.slice(-50))),
    'Worst tick ms': figure(Math.max(...tickMs)),
  }));
  return {
    tables: [{ caption: '2000 moving navigators:', rows }],
    verdicts: [atMost('A wall edit every tick: mean tick over the quiet one', mean(edited) / mean(quiet), 2)],
  };
}
