import { FlowField, Navigator, NavWorld, restoreWorld, seededRandom, snapshotWorld, WalkView } from '@navgym/hta';
import { fastestOf } from '../../fastest-of.js';
import { leastOfEachTick } from '../crowds/time-ticks.js';
import { type Stage, USES } from '../crowds/uses.js';
import { rooms } from '../maps/generated.js';
import { centreOf } from '../maps/grid-map.js';
import { mean, timed } from '../measure.js';
import { atMost, figure, type Report } from '../report/report.js';

const AGENTS = 1000;
const TICKS = 120;
const FRAME = 1 / 60;
const ROUNDS = 4;
const MAP = rooms(512);

function newStage(): Stage {
  const random = seededRandom(6);
  const anywhere = () => {
    for (;;) {
      const [col, row] = [Math.floor(random() * MAP.width), Math.floor(random() * MAP.height)];
      if (!MAP.blocked[row * MAP.width + col]) return centreOf(col, row);
    }
  };
  const [starts, goals] = [0, 1].map(() => Array.from({ length: AGENTS }, anywhere));
  return { world: new NavWorld(WalkView.fromBlocked(MAP)), anywhere, random, starts, goals };
}

function play(use: (typeof USES)[string], stage = newStage()): { tickMs: number[]; waiting: number } {
  const { world, starts, goals } = stage;
  const { body, order, beforeTick } = use(stage) ?? {};
  const agents = starts.map((start) => new Navigator(world, { ...start, radius: 0.4, speed: 4, ...body }));
  world.tick(FRAME);
  const step = (tick: number): void => {
    if (tick === 0 && order) order(agents);
    else if (tick === 0) for (const agent of agents) agent.setGoal(goals[agent.id]);
    beforeTick?.(tick);
    world.tick(FRAME);
  };
  const tickMs = Array.from({ length: TICKS }, (_, tick) => timed(() => step(tick))[1]);
  const unmoved = agents.filter(({ id, x, y }) => x === starts[id].x && y === starts[id].y);
  return { tickMs, waiting: unmoved.filter(({ status, path }) => status === 'moving' && path.length === 0).length };
}

function rollbackJob(fieldCount: number): () => void {
  const stage = newStage();
  const { world } = stage;
  play(USES.Plain, stage);
  for (let i = 0; i < fieldCount; i++) new FlowField(world, stage.anywhere(), { radius: 0.4 });
  return () => {
    const bytes = snapshotWorld(world);
    world.tick(FRAME);
    restoreWorld(bytes, world);
  };
}

/** Each feature, used hard, against the plain case. */
export function cliffs(): Report {
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(USES).map((use) => play(use)));
  const results = Object.keys(USES).map((name, index) => {
    const tickMs = leastOfEachTick(rounds.map((round) => round[index].tickMs));
    return { name, meanMs: mean(tickMs), worstMs: Math.max(...tickMs), waiting: rounds[0][index].waiting };
  });
  const [plain] = results;
  const rollbackMs = fastestOf(20, [0, 4].map(rollbackJob));
  const rows = results.map(({ name, meanMs, worstMs, waiting }) => ({
    Use: name,
    'Mean tick ms': figure(meanMs),
    'Mean, over plain': `${figure(meanMs / plain.meanMs)}×`,
    'Worst, over plain': `${figure(worstMs / plain.worstMs)}×`,
    Waiting: String(waiting),
  }));
  const dearest = (key: 'meanMs' | 'worstMs'): number => Math.max(...results.map((result) => result[key])) / plain[key];
  return {
    tables: [
      { caption: `${AGENTS} navigators, whose worst plain tick takes ${figure(plain.worstMs)} ms:`, rows },
      {
        caption: 'A snapshot, a tick and a rollback of the plain case:',
        rows: rollbackMs.map((ms, index) => ({ 'Flow fields': String(4 * index), ms: figure(ms) })),
      },
    ],
    verdicts: [
      atMost('The dearest feature: mean tick over the plain one', dearest('meanMs'), 10),
      atMost('The dearest feature: worst tick over the plain one', dearest('worstMs'), 3),
      atMost('A rollback with four flow fields: cost over one with none', rollbackMs[1] / rollbackMs[0], 3),
    ],
  };
}
