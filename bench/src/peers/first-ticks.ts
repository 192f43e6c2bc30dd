// Prints how long the first ticks of a process take. With the argument `warm` it calls `warmUp` first.
import { warmUp } from '@navgym/hta';
import { NavgymCrowd } from './crowds/navgym-crowd.js';
import { timeTicks } from './crowds/time-ticks.js';
import { workload } from './crowds/workload.js';
import { timed } from './measure.js';

const work = workload(2000);
const [, warmUpMs] = timed(() => process.argv[2] === 'warm' && warmUp());
console.log(JSON.stringify({ warmUpMs, tickMs: timeTicks(new NavgymCrowd(work)) }));
