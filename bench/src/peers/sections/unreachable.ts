import { fastestOf } from '../../fastest-of.js';
import { easystar, l1PathFinder, navgym, pathfinding, plainAStar } from '../finders/grid-finders.js';
import { detour, navcat } from '../finders/mesh-finders.js';
import { pillars } from '../maps/generated.js';
import { centreOf, distance } from '../maps/grid-map.js';
import { timed } from '../measure.js';
import { atLeast, figure, type Report } from '../report/report.js';

const GOAL_CELL = 456;
const FENCE_DISTANCE = 8;

export function unreachable(): Report {
  const map = pillars(512);
  map.blocked.forEach((_, cell) => {
    const away = Math.max(Math.abs((cell % map.width) - GOAL_CELL), Math.abs(Math.floor(cell / map.width) - GOAL_CELL));
    if (away === FENCE_DISTANCE) map.blocked[cell] = 1;
  });
  const query = { from: centreOf(2, 30), to: centreOf(GOAL_CELL, GOAL_CELL) };
  const ours = [navgym('navgym', {}), navgym('navgym, `nearest: false`', { nearest: false })];
  const contenders = [plainAStar(8), ...ours, detour, navcat, l1PathFinder, pathfinding(8, 'A*'), easystar(8)];
  const outcomes = contenders.map(({ name, setUp }) => {
    const finder = setUp(map, [query]);
    const [end, firstMs] = timed(() => finder.findPath(query).at(-1));
    const [, ms] = fastestOf(firstMs > 20 ? 3 : 200, [() => finder.reset?.(), () => finder.findPath(query)]);
    finder.free?.();
    return { name, ms, gap: end && distance(end, query.to) };
  });
  const [flood, nearest, refusal] = outcomes;
  const isRight = Math.abs((nearest.gap ?? 0) - FENCE_DISTANCE - 1) <= 0.5 && refusal.gap === undefined;
  const rows = outcomes.map(({ name, ms, gap }) => ({
    Library: name,
    ms: figure(ms),
    Answer: gap === undefined ? 'no path' : `stops ${figure(gap)} cells short`,
  }));
  return {
    tables: [{ caption: `The goal is fenced in at ${FENCE_DISTANCE} cells, across the pillars map:`, rows }],
    verdicts: [atLeast('An unreachable goal: speed over a search that floods', flood.ms / nearest.ms, 25)],
    faults: isRight ? [] : [`Paths to a fenced goal end ${nearest.gap} and ${refusal.gap} cells from it`],
  };
}
