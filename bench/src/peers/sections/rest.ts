import { Navigator, NavWorld, type Point, seededRandom, WalkView } from '@navgym/hta';
import { maze } from '../maps/generated.js';
import { distance } from '../maps/grid-map.js';
import { atMost, percent, type Report } from '../report/report.js';

const CASES = 1000;
const LONGEST_SECONDS = 300;
const STILL_SECONDS = 5;
/** In rooms of one cell, along each side. */
const SIDES = [4, 5, 6, 7];

type Ending = 'arrived' | 'short' | 'restless';

export function rest(): Report {
  const tallies = [[2], [3], [4, 5, 6]].map((counts, row) => {
    const endings = Array.from({ length: CASES }, (_, index) => play(row * CASES + index + 1, counts));
    const share = (ending: Ending): number => endings.filter((each) => each === ending).length / CASES;
    return { counts, arrived: share('arrived'), short: share('short'), restless: share('restless') };
  });
  const rows = tallies.map(({ counts, arrived, short, restless }) => ({
    Bodies: counts.length === 1 ? String(counts[0]) : `${counts[0]} to ${counts[counts.length - 1]}`,
    'All arrive': percent(arrived),
    'At rest, some short': percent(short),
    'Not at rest': percent(restless),
  }));
  const restless = tallies.reduce((sum, tally) => sum + tally.restless, 0) / tallies.length;
  return {
    tables: [{ caption: `${CASES} random cases in each row:`, rows }],
    verdicts: [atMost('Bodies in narrow mazes: cases that do not come to rest', 100 * restless, 1, '%')],
  };
}

function play(seed: number, counts: number[]): Ending {
  const random = seededRandom(seed);
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
  const side = pick(SIDES);
  const world = new NavWorld(WalkView.fromBlocked(maze(side, random)), { avoidance: true });
  const roomCentres = (): Point[] =>
    Array.from({ length: side * side }, (_, room) => ({
      x: 2 * (room % side) + 1.5,
      y: 2 * Math.floor(room / side) + 1.5,
    }));
  const take = (points: Point[]): Point => points.splice(Math.floor(random() * points.length), 1)[0];
  const [starts, goals] = [roomCentres(), roomCentres()];
  const radius = pick([0.3, 0.35, 0.4, 0.45]);
  const trips = Array.from({ length: pick(counts) }, () => ({
    body: new Navigator(world, { ...take(starts), radius, speed: pick([2, 3, 5]) }),
    goal: take(goals),
  }));
  for (const { body, goal } of trips) body.setGoal(goal);

  const dt = pick([1 / 30, 0.05, 0.1, 0.25]);
  const isStill = ({ status, velocity }: Navigator): boolean =>
    status !== 'moving' && velocity.x === 0 && velocity.y === 0;
  for (let seconds = 0, stillFor = 0; stillFor < STILL_SECONDS; seconds += dt) {
    if (seconds > LONGEST_SECONDS) return 'restless';
    world.tick(dt);
    stillFor = world.navigators.every(isStill) ? stillFor + dt : 0;
  }
  const hasArrived = trips.every(({ body, goal }) => body.status === 'arrived' && distance(body, goal) <= 3 * radius);
  return hasArrived ? 'arrived' : 'short';
}
