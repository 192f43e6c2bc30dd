import type { Contender } from '../finders/finder.js';
import { easystar, l1PathFinder, navgym, pathfinding, plainAStar } from '../finders/grid-finders.js';
import { detour, navcat } from '../finders/mesh-finders.js';
import { compete, type Trial } from '../finders/trial.js';
import { rooms } from '../maps/generated.js';
import { generatedSet, querySets } from '../maps/query-sets.js';
import { geometricMean, mean, median } from '../measure.js';
import { atLeast, figure, percent, type Report, type Table } from '../report/report.js';

/** Some lengths are published to two decimal places. */
const PUBLISHED_ROUNDING = 0.006;

/** For each map, the trials of every contender. The plain A* comes first. */
type Results = Trial[][];

const trialOf = (trials: Trial[], contender: Contender): Trial =>
  trials.find((trial) => trial.contender === contender) as Trial;

function speedOf(results: Results, contender: Contender, rival = results[0][0].contender): number {
  return geometricMean(
    results.map((trials) => trialOf(trials, contender).speedOver(trialOf(trials, rival))).filter(Number.isFinite),
  );
}

async function competeOnEveryMap(contenders: Contender[]): Promise<Results> {
  // A small map first, so that nobody is timed before its code is compiled.
  compete(contenders, generatedSet(rooms(96)));
  return (await querySets()).map((set) => compete(contenders, set));
}

/** 8-way and any-angle paths, and the time to build a world. */
export async function paths(): Promise<Report> {
  const [smooth, optimal] = [navgym('navgym', {}), navgym('navgym, optimal', { optimal: true })];
  const peers = [detour, navcat, pathfinding(8, 'A*'), pathfinding(8, 'jump points'), easystar(8)];
  const results = await competeOnEveryMap([plainAStar(8), smooth, optimal, ...peers]);
  const large = results.filter(([{ set }]) => set.map.width === 512 && set.map.height === 512);
  const builds = large.map((trials) => [trialOf(trials, optimal), trialOf(trials, detour)]);
  const report = describe(results, 'Paths, 8-way or any angle');
  report.tables.push({
    caption: "Building a 512×512 world, in ms. navgym's time includes its landmarks and its first six queries.",
    rows: builds.map(([ours, theirs]) => ({
      Map: ours.set.map.name,
      navgym: figure(ours.setUpMs),
      Detour: figure(theirs.setUpMs),
      Ratio: figure(theirs.setUpMs / ours.setUpMs),
    })),
  });
  // The median, since one noisy map that Recast is very slow on would carry a mean.
  const buildSpeed = median(builds.map(([ours, theirs]) => theirs.setUpMs / ours.setUpMs));
  report.verdicts.push(
    atLeast('`findPath`: speed over a plain A*', speedOf(results, smooth), 50),
    atLeast('`findPath`: speed over Detour', speedOf(results, smooth, detour), 1),
    atLeast('`optimal: true`: speed over a plain A*', speedOf(results, optimal), 10),
    atLeast("Building a 512×512 world: speed over Detour's mesh, median map", buildSpeed, 10),
  );
  return report;
}

export async function fourWay(): Promise<Report> {
  const ours = navgym('navgym', { neighbours: 4 });
  const peers = [l1PathFinder, pathfinding(4, 'A*'), easystar(4)];
  const results = await competeOnEveryMap([plainAStar(4), ours, ...peers]);
  const report = describe(results, 'Paths, 4-way');
  report.verdicts.push(atLeast('`neighbours: 4`: speed over l1-path-finder', speedOf(results, ours, l1PathFinder), 1));
  return report;
}

function describe(results: Results, title: string): Report {
  const contenders = results[0].map(({ contender }) => contender);
  const bars = contenders.map((contender) => ({ label: contender.name, value: speedOf(results, contender) }));
  return {
    tables: [summaryOf(results, contenders), speedsByMap(results)],
    verdicts: [],
    panels: [
      { title, unit: 'Times as fast as a plain A*; longer is better', bars: bars.sort((a, b) => b.value - a.value) },
    ],
    faults: faultsIn(results),
  };
}

function summaryOf(results: Results, contenders: Contender[]): Table {
  const rows = contenders.map((contender, place) => {
    const trials = results.map((each) => each[place]).filter(({ queryMs }) => queryMs.length > 0);
    const stretches = results.flatMap((each) =>
      each[place].lengths.map((length, index) => length / each[0].lengths[index]),
    );
    const arrived = stretches.filter(Number.isFinite);
    return {
      Library: contender.name,
      Speed: `${figure(speedOf(results, contender))}×`,
      'Mean ms': figure(geometricMean(trials.map(({ queryMs }) => mean(queryMs)))),
      'Worst ms': figure(Math.max(...trials.flatMap(({ queryMs }) => queryMs))),
      'Set-up ms': figure(geometricMean(trials.map(({ setUpMs }) => setUpMs))),
      MB: figure(mean(trials.map(({ bytes }) => bytes)) / 1e6),
      Length: percent(mean(arrived)),
      Arrive: percent(arrived.length / stretches.length),
      Queries: String(stretches.length),
    };
  });
  return { caption: `Over ${results.length} maps:`, rows };
}

function speedsByMap(results: Results): Table {
  const rows = results.map(([plain, ...others]) => {
    const speeds = others.map((trial) => trial.speedOver(plain));
    const cells = others.map(({ contender, lengths }, place) => {
      const text = figure(speeds[place]) + (lengths.some(Number.isNaN) ? ' †' : '');
      return [contender.name, speeds[place] === Math.max(...speeds.filter(Number.isFinite)) ? `**${text}**` : text];
    });
    return { Map: plain.set.map.name, 'plain A*, ms': figure(mean(plain.queryMs)), ...Object.fromEntries(cells) };
  });
  return {
    caption:
      'Times as fast as the plain A*, with the fastest in bold. † marks one that failed some queries, and – one that sat out.',
    rows,
  };
}

function faultsIn(results: Results): string[] {
  return results.flatMap((trials) => {
    const [plain] = trials;
    const answerable = trials.filter((trial) => trial === plain || trial.contender.name.startsWith('navgym'));
    return answerable.flatMap(({ contender, lengths, set }) =>
      lengths.flatMap((length, index) => {
        const { from, to, published } = set.queries[index];
        const shortest = plain.lengths[index];
        const isShortest = !contender.shortestIn || Math.abs(length - shortest) < 1e-6;
        const isPublished = contender.shortestIn !== 8 || Math.abs(length - (published ?? length)) < PUBLISHED_ROUNDING;
        const isRight = length > 0 && isShortest && isPublished;
        const trip = `${set.map.name} from ${from.x}, ${from.y} to ${to.x}, ${to.y}`;
        return isRight
          ? []
          : [`${contender.name} on ${trip}: length ${length}, shortest ${shortest}, published ${published}`];
      }),
    );
  });
}
