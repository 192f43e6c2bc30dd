import { GCProfiler, getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';
import { NavgymCrowd } from '../crowds/navgym-crowd.js';
import { workload } from '../crowds/workload.js';
import { liveBytes, sum } from '../measure.js';
import { atMost, figure, type Report } from '../report/report.js';

const TICKS = 1000;
const DT = 1 / 60;
/** The engine's own bookkeeping moves by about this much. */
const NOISE_KB = 50;

export function garbage(): Report {
  const work = workload(2000);
  const results = [false, true].map((avoidance) => {
    // The first crowd only gets the code compiled.
    weigh(new NavgymCrowd(work, avoidance));
    return { avoidance, ...weigh(new NavgymCrowd(work, avoidance)) };
  });
  const rows = results.map(({ avoidance, grown, allocated, collections, moving }) => ({
    Avoidance: avoidance ? 'on' : 'off',
    'Heap growth kB': figure(grown / 1000),
    'Allocated, bytes a tick': figure(allocated / TICKS),
    Collections: String(collections),
    'Still moving': String(moving),
  }));
  const mostGrown = Math.max(...results.map(({ grown }) => grown));
  return {
    tables: [{ caption: `2000 navigators over ${TICKS} steady ticks:`, rows }],
    verdicts: [atMost('Growth of the heap over 1000 steady ticks', mostGrown / 1000, NOISE_KB, ' kB')],
  };
}

function liveDataBytes(): number {
  const all = liveBytes();
  const code = getHeapSpaceStatistics().filter((space) => space.space_name.startsWith('code'));
  return all - sum(code.map((space) => space.space_used_size));
}

function weigh(crowd: NavgymCrowd): { grown: number; allocated: number; collections: number; moving: number } {
  crowd.order();
  for (let tick = 0; tick < 300; tick++) crowd.tick(DT);
  const liveBefore = liveDataBytes();
  const { allocated, collections } = allocationsOf(() => {
    for (let tick = 0; tick < TICKS; tick++) crowd.tick(DT);
  });
  const grown = liveDataBytes() - liveBefore;
  return {
    grown,
    allocated,
    collections,
    moving: crowd.world.navigators.filter(({ status }) => status === 'moving').length,
  };
}

/** What the heap gained, plus what each collection took from it meanwhile. */
function allocationsOf(job: () => void): { allocated: number; collections: number } {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  job();
  const gained = getHeapStatistics().used_heap_size - before;
  const { statistics } = profiler.stop();
  const freed = statistics.map(
    ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
  );
  return { allocated: gained + sum(freed), collections: statistics.length };
}
