import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WalkView } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, placeOf } from './maps.js';
import { WatchedWorld } from './watched-world.js';

const data = process.env.NAVGYM_DATA;
const MAPS = [
  '16room_000',
  'Aftershock',
  'AR0011SR',
  'brc202d',
  'den520d',
  'maze512-4-0',
  'maze512-16-0',
  'random512-20-0',
];
const QUERIES_A_MAP = 12 * Number(process.env.NAVGYM_SEEDS ?? 1);

function load(name) {
  const linesOf = (file) =>
    readFileSync(join(data, 'movingai', file), 'utf8')
      .trim()
      .split(/\r?\n/);
  const all = linesOf(`${name}.map.scen`).slice(1);
  const queries = all
    .filter((_, index) => (all.length - 1 - index) % Math.ceil(all.length / QUERIES_A_MAP) === 0)
    .map((line) => line.split(/\s+/).slice(4).map(Number))
    .map(([col, row, goalCol, goalRow, optimum]) => ({ from: at(col, row), to: at(goalCol, goalRow), optimum }));
  return { world: new WatchedWorld(WalkView.fromRows(linesOf(`${name}.map`).slice(4), { walls: '@OTW' })), queries };
}

describe.skipIf(!data)('the Moving AI maps', () => {
  it.each(MAPS)('%s has the published optima, which smooth paths and navigators come close to', (name) => {
    const { world, queries } = load(name);
    let [published, smooth] = [0, 0];
    for (const { from, to, optimum } of queries) {
      const { length } = world.findPath(from, to, { optimal: true });
      // The files round to as few as two decimals.
      expect(Math.abs(length - optimum)).toBeLessThan(0.0051);
      const path = world.findPath(from, to, { radius: 0.4 });
      expect(path.points.at(-1)).toEqual(to);
      published += optimum;
      smooth += path.length;
    }
    expect(smooth / published).toBeLessThan(1.05);

    const { from, to, optimum } = queries.at(-1);
    const hero = world.spawn(from, to, { speed: 30 });
    world.finish(optimum / 10);
    expect([placeOf(hero), world.walked(hero) < 1.1 * optimum]).toEqual([to, true]);
  });
});
