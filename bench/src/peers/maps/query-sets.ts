import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '@navgym/hta';
import { importMovingAi, readScenarios } from '@navgym/importers/movingai';
import { PlainAStar } from '../finders/plain-a-star.js';
import { pillars, rooms, scatter } from './generated.js';
import { centreOf, type GridMap, isWall, type Query } from './grid-map.js';

export interface QuerySet {
  map: GridMap;
  queries: Query[];
}

const QUERIES_A_MAP = 40;

/** The generated maps, and the Moving AI maps when `NAVGYM_DATA` is set. */
export async function querySets(): Promise<QuerySet[]> {
  const generated = [pillars(512), rooms(512), scatter(128)].map(generatedSet);
  if (!process.env.NAVGYM_DATA) return generated;
  const folder = join(process.env.NAVGYM_DATA, 'movingai');
  const names = readdirSync(folder).filter((name) => name.endsWith('.map'));
  return [...generated, ...(await Promise.all(names.sort().map((name) => publishedSet(folder, name))))];
}

export function generatedSet(map: GridMap): QuerySet {
  const random = seededRandom(3);
  const anyCell = (): [number, number] => [Math.floor(random() * map.width), Math.floor(random() * map.height)];
  const search = new PlainAStar(map, 8);
  const queries: Query[] = [];
  while (queries.length < QUERIES_A_MAP) {
    const [from, to] = [anyCell(), anyCell()];
    if (isWall(map, ...from) || isWall(map, ...to)) continue;
    const query = { from: centreOf(...from), to: centreOf(...to) };
    if (search.findPath(query).length > 1) queries.push(query);
  }
  return { map, queries };
}

async function publishedSet(folder: string, name: string): Promise<QuerySet> {
  const read = (file: string): { name: string; bytes: Uint8Array } => ({
    name: file,
    bytes: readFileSync(join(folder, file)),
  });
  const { width, height, blocked } = (await importMovingAi(read(name))).scene.grid;
  const scenarios = readScenarios(read(`${name}.scen`)).filter(({ optimalLength }) => optimalLength > 0);
  // They are listed from short to long. Steps of the golden ratio spread any first few over every length.
  const queries = Array.from({ length: QUERIES_A_MAP }, (_, index) => {
    const { start, goal, optimalLength } = scenarios[Math.floor(((0.5 + 0.618034 * index) % 1) * scenarios.length)];
    return { from: centreOf(start.x, start.y), to: centreOf(goal.x, goal.y), published: optimalLength };
  });
  return {
    map: { name: name.replace(/\.map$/, ''), width, height, blocked, isNoisy: name.startsWith('random') },
    queries,
  };
}
