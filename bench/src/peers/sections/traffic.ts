import { type Point, seededRandom } from '@navgym/hta';
import { detourCrowd, navcatCrowd } from '../crowds/mesh-crowds.js';
import { NavgymCrowd } from '../crowds/navgym-crowd.js';
import {
  ARRIVAL_DISTANCE,
  type Crowd,
  DT,
  OVERLAP_DISTANCE,
  openPoint,
  RADIUS,
  SPEED,
  type Workload,
} from '../crowds/workload.js';
import { rooms } from '../maps/generated.js';
import { distance, type GridMap } from '../maps/grid-map.js';
import { detourMesh, navcatMesh } from '../maps/nav-meshes.js';
import { atLeast, atMost, figure, percent, type Report } from '../report/report.js';

const AGENTS = 150;
const MINUTES = 4;
/** A slower step than this share of full speed has no direction to reverse. */
const CRAWL = 0.1;

interface Flow {
  tripsByMinute: number[];
  /** For each agent and second. */
  reversals: number;
  /** The share of agents that overlap another by over a tenth of their width, at the end. */
  overlapping: number;
}

export function traffic(): Report {
  const map = rooms(64);
  const work: Workload = { map, threats: [], trips: startsOn(map).map((from) => ({ from, to: from })) };
  const entrants: [string, Crowd][] = [
    ['navgym', new NavgymCrowd(work, true)],
    ['Detour', detourCrowd(detourMesh(map, { size: 0.25, radius: 3 }), work, true)],
    ['navcat', navcatCrowd(navcatMesh(map, { size: 0.25, radius: 3 }), work, true)],
    ['navgym, no avoidance', new NavgymCrowd(work, false)],
  ];
  const flows = entrants.map(([, crowd]) => runErrands(crowd, map));
  const lastMinute = ({ tripsByMinute }: Flow): number => tripsByMinute[MINUTES - 1];
  const rows = flows.map((flow, index) => ({
    Library: entrants[index][0],
    'Trips, first minute': String(flow.tripsByMinute[0]),
    'Trips, last minute': String(lastMinute(flow)),
    'Reversals a second': figure(flow.reversals),
    Overlapping: percent(flow.overlapping),
  }));
  return {
    tables: [{ caption: `${AGENTS} agents on errands for ${MINUTES} minutes:`, rows }],
    verdicts: [
      atLeast("Lasting traffic: trips over Detour's crowd", lastMinute(flows[0]) / lastMinute(flows[1]), 1),
      atMost('Lasting traffic: reversals of each agent', flows[0].reversals, 0.5, ' a second'),
    ],
  };
}

function startsOn(map: GridMap): Point[] {
  const random = seededRandom(5);
  const starts: Point[] = [];
  while (starts.length < AGENTS) {
    const point = openPoint(map, random);
    if (starts.every((other) => distance(point, other) > 2 * RADIUS)) starts.push(point);
  }
  return starts;
}

/** Each agent gets the same goals in every library, and its next as soon as it is near the last. */
function runErrands(crowd: Crowd, map: GridMap): Flow {
  const walkers = crowd.positions().map((at, agent) => {
    const random = seededRandom(100 + agent);
    return { at, random, goal: openPoint(map, random), step: { x: 0, y: 0 } };
  });
  for (const [agent, { goal }] of walkers.entries()) crowd.send(agent, goal);
  const ticksInMinute = Math.round(60 / DT);
  const tripsByMinute = new Array<number>(MINUTES).fill(0);
  let reversals = 0;
  for (let tick = 0; tick < MINUTES * ticksInMinute; tick++) {
    crowd.tick(DT);
    for (const [agent, at] of crowd.positions().entries()) {
      const walker = walkers[agent];
      const step = { x: at.x - walker.at.x, y: at.y - walker.at.y };
      if (distance(at, walker.at) > CRAWL * SPEED * DT) {
        reversals += +(step.x * walker.step.x + step.y * walker.step.y < 0);
        walker.step = step;
      }
      walker.at = at;
      if (distance(at, walker.goal) > ARRIVAL_DISTANCE) continue;
      tripsByMinute[Math.floor(tick / ticksInMinute)]++;
      walker.goal = openPoint(map, walker.random);
      crowd.send(agent, walker.goal);
    }
  }
  crowd.free?.();
  const overlapping = walkers.filter((one) =>
    walkers.some((other) => other !== one && distance(one.at, other.at) < OVERLAP_DISTANCE),
  );
  return { tripsByMinute, reversals: reversals / AGENTS / (60 * MINUTES), overlapping: overlapping.length / AGENTS };
}
