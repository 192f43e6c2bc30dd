// mineflayer-pathfinder brings half a gigabyte of game data, so it is no dependency of the workspace. It is installed
// into a cache on first use, and driven through a bot that has a world and no server.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Position } from '@navgym/layered';
import { type Hills, SIZE } from './hills.js';

const GAME_VERSION = '1.16.5';
const CHUNK_SIDE = 16;
const dependencies = {
  'mineflayer-pathfinder': '2.4.5',
  'prismarine-chunk': '1.41.0',
  'prismarine-registry': '1.12.0',
  'prismarine-world': '3.7.0',
};

function install(): NodeJS.Require {
  const folder = fileURLToPath(new URL('../../node_modules/.cache/mineflayer', import.meta.url));
  const [manifest, stamp] = ['package.json', 'installed.json'].map((name) => join(folder, name));
  const wanted = JSON.stringify({ private: true, dependencies });
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(manifest, wanted);
    execSync('npm install --prefix . --ignore-scripts --no-audit --no-fund', { cwd: folder, stdio: ['ignore', 2, 2] });
    writeFileSync(stamp, wanted);
  }
  return createRequire(manifest);
}

/** Gives the cells of a path, both ends included, or none. */
export type Finder = (from: Position, to: Position) => Position[];

/**
 * Its search for a walker that neither digs, builds nor leaps gaps: over the world that a real bot has, and over a
 * plain array, which spares it the making of a full block object at each look.
 */
export function mineflayerFinders(hills: Hills): Record<'own world' | 'plain array', Finder> {
  const load = install();
  const { Movements, goals } = load('mineflayer-pathfinder');
  const [AStar, Move] = ['astar', 'move'].map((name) => load(`mineflayer-pathfinder/lib/${name}`));
  const registry = load('prismarine-registry')(GAME_VERSION);
  const Chunk = load('prismarine-chunk')(registry);
  const world = new (load('prismarine-world')(registry))(null, null, 0).sync;
  const { air, stone } = registry.blocksByName;
  for (let x0 = 0; x0 < SIZE.x; x0 += CHUNK_SIDE) {
    for (let y0 = 0; y0 < SIZE.y; y0 += CHUNK_SIDE) {
      const chunk = new Chunk();
      for (let n = 0; n < CHUNK_SIDE * CHUNK_SIDE * SIZE.z; n++) {
        const [x, y, z] = [n % CHUNK_SIDE, Math.floor(n / CHUNK_SIDE) % CHUNK_SIDE, Math.floor(n / CHUNK_SIDE ** 2)];
        if (hills.at(x0 + x, y0 + y, z)) chunk.setBlockStateId({ x, y: z, z: y }, stone.defaultState);
      }
      world.setColumn(x0 / CHUNK_SIDE, y0 / CHUNK_SIDE, chunk);
    }
  }
  const shapes = [[], [[0, 0, 0, 1, 1, 1]]];
  const fromArray = (position: Position): object | null => {
    const { x, y: z, z: y } = position;
    if (x < 0 || y < 0 || z < 0 || x >= SIZE.x || y >= SIZE.y) return null;
    const block = z < SIZE.z ? hills.at(x, y, z) : 0;
    return { type: block ? stone.id : air.id, boundingBox: block ? 'block' : 'empty', shapes: shapes[block], position };
  };
  const finderOver = (blockAt: (position: Position) => object | null): Finder => {
    const movements = new Movements({ registry, blockAt, game: { minY: 0 } });
    // Its limit of a drop counts down to the floor block, so 4 is a fall of 3.
    const rules = {
      canDig: false,
      allow1by1towers: false,
      allowParkour: false,
      allowEntityDetection: false,
      maxDropDown: 4,
    };
    Object.assign(movements, rules);
    return (from, to) => {
      const start = new Move(from.x, from.z, from.y, 0, 0);
      const { status, path } = new AStar(
        start,
        movements,
        new goals.GoalBlock(to.x, to.z, to.y),
        Infinity,
        Infinity,
      ).compute();
      return status === 'success' ? [from, ...path.map(({ x, y, z }: Position) => ({ x, y: z, z: y }))] : [];
    };
  };
  return { 'own world': finderOver((position) => world.getBlock(position)), 'plain array': finderOver(fromArray) };
}
