import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bfs, isAdjacent, PositionSet, StaticDistances } from '../src/index.js';

const at = (x, y = 0, z = 0) => ({ x, y, z });
const key = ({ x, y, z }) => `${x},${y},${z}`;

function box(width, height, depth) {
  return Array.from({ length: width * height * depth }, (_, i) =>
    at(i % width, Math.floor(i / width) % height, Math.floor(i / (width * height))),
  );
}

/** Compares each reached cell with every other cell. */
function bruteForce(start, cells) {
  const reached = new Map([[key(start), { position: start, distance: 0 }]]);
  for (const { position: a, distance } of reached.values()) {
    for (const b of cells) {
      const touches = Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) === 1;
      if (touches && !reached.has(key(b))) reached.set(key(b), { position: b, distance: distance + 1 });
    }
  }
  return reached;
}

const SPACE = box(6, 5, 3).map(({ x, y, z }) => at(x - 3, y - 2, z + 2 ** 40));
const anyCell = fc.constantFrom(...SPACE);
const anyMap = fc.shuffledSubarray(SPACE, { minLength: 40 });

describe('bfs', () => {
  it('agrees with brute force on distance and order', () => {
    const property = fc.property(anyMap, anyCell, (cells, start) => {
      const expected = [...bruteForce(start, cells).values()].sort(
        ({ distance: d, position: a }, { distance: e, position: b }) => d - e || a.x - b.x || a.y - b.y || a.z - b.z,
      );
      const keys = new Set(cells.map(key));
      for (const passable of [cells, cells.values(), new PositionSet(cells), (cell) => keys.has(key(cell))]) {
        expect([...bfs(start, passable)]).toEqual(expected);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  it('looks no further into an endless world than it is asked to', () => {
    let questions = 0;
    const visits = bfs(at(0), () => ++questions > 0);
    expect(visits.next().value).toEqual({ position: at(0), distance: 0 });
    expect(questions).toBe(0);
    expect(visits.next().value).toEqual({ position: at(-1), distance: 1 });
    expect(questions).toBe(6);
  });

  it('refuses misuse at the call', () => {
    expect(() => bfs(at(0.5), [])).toThrow('start.x must be a safe integer, got 0.5');
    expect(() => bfs(at(0), undefined)).toThrow('passable must be an iterable of positions or a function');
    expect(() => bfs(at(0), [{ x: 1, y: 1 }])).toThrow('passable[…].z must be a safe integer');
  });
});

/** A room whose goal is just behind a wall that has to be walked all the way round. */
function hookedRoom(width, height) {
  const isWall = ({ x, y }) => (x === 2 && y < height - 1) || (y === height - 2 && x >= 2 && x < width - 2);
  return { map: new StaticDistances(box(width, height, 1).filter((cell) => !isWall(cell))), from: at(width - 1) };
}

describe('StaticDistances', () => {
  it('finds shortest paths among random blockers', () => {
    const queries = fc.array(fc.tuple(anyCell, anyCell, fc.subarray(SPACE, { maxLength: 25 })), { minLength: 4 });
    const property = fc.property(anyMap, queries, (cells, trips) => {
      const keys = new Set(cells.map(key));
      const maps = [
        new StaticDistances(cells).precompute(),
        new StaticDistances(cells.values(), { cacheBytes: 0 }),
        new StaticDistances((cell) => keys.has(key(cell))),
      ];
      for (const [from, to, blockers] of trips) {
        const free = cells.filter((cell) => !blockers.includes(cell));
        const steps = (open) => (keys.has(key(from)) ? bruteForce(from, open).get(key(to))?.distance : undefined);
        const [unblocked, shortest] = [steps(cells), steps(free)];
        const unread = new StaticDistances((cell) => keys.has(key(cell))).findPath(from, to, {
          blockers,
          heuristic: 'manhattan',
        });
        expect(unread.positions.length - 1).toBe(shortest ?? -1);
        expect(
          unread.positions
            .slice(1)
            .every((p, i) => free.some((cell) => key(cell) === key(p)) && isAdjacent(p, unread.positions[i])),
        ).toBe(true);
        for (const map of maps) {
          expect(map.distance(from, to)).toBe(unblocked ?? Infinity);
          for (const heuristic of ['static', 'manhattan']) {
            const { status, positions } = map.findPath(from, to, { blockers, heuristic });
            expect([status, positions.length - 1]).toEqual(shortest === undefined ? ['none', -1] : ['found', shortest]);
            if (status === 'none') continue;
            expect([positions[0], positions.at(-1)]).toEqual([from, to]);
            const open = new Set(free.map(key));
            expect(positions.slice(1).every((p, i) => open.has(key(p)) && isAdjacent(p, positions[i]))).toBe(true);
          }
        }
      }
    });
    fc.assert(property, { seed: 3, numRuns: 100 });
  });

  it.each([
    [21, 13],
    [200, 200],
  ])('expands in step with the path, not the area, in a %i×%i room', (width, height) => {
    const { map, from } = hookedRoom(width, height);
    const middle = height >> 1;
    const scattered = [at(width >> 1, 2), at(width >> 2, middle), at(5, height - 5)];
    const inTheWay = [at(width - 1, middle), at(width - 2, middle), at(width - 3, middle)];
    for (const blockers of [[], scattered, inTheWay]) {
      const guided = map.findPath(from, at(0), { blockers });
      const plain = map.findPath(from, at(0), { blockers, heuristic: 'manhattan' });
      expect([guided.status, guided.positions.length]).toEqual(['found', plain.positions.length]);
      expect(guided.expanded).toBeLessThanOrEqual((blockers === inTheWay ? 1.5 : 1) * guided.positions.length);
      expect(plain.expanded).toBeGreaterThan(map.size / 2);
    }
  });

  it('keeps its rows within the budget on a million cells', () => {
    const map = new StaticDistances(box(100, 100, 100), { cacheBytes: 9e6 });
    for (const x of [99, 98, 97]) {
      const { positions, expanded } = map.findPath(at(0), at(x, 99, 99));
      expect([positions.length, expanded]).toEqual([x + 199, x + 199]);
    }
    expect(map.cachedBytes).toBe(8e6);
    expect(() => map.precompute()).toThrow('cacheBytes must be at least 4000000000000');
  });

  it.each([65535, 65536])('measures a corridor of %i cells', (length) => {
    expect(new StaticDistances(box(length, 1, 1)).distance(at(0), at(length - 1))).toBe(length - 1);
  });

  it('refuses an endless map and keeps working', () => {
    const map = new StaticDistances(({ x, y, z }) => y === 0 && z === 0 && x >= 0 && x !== 3, { maxCells: 50 });
    expect(() => map.distance(at(0), at(9))).toThrow('at most maxCells (50)');
    expect([map.size, map.distance(at(0), at(2))]).toEqual([3, 2]);
  });

  it('asks a function only about the cells that a Manhattan search comes to', () => {
    let questions = 0;
    const map = new StaticDistances(() => ++questions > 0, { maxCells: 5000 });
    const search = (to, blockers) => map.findPath(at(0), to, { heuristic: 'manhattan', blockers });
    expect([search(at(1)).positions, questions]).toEqual([[at(0), at(1)], 7]);
    expect([search(at(30, 20, -10)).expanded, map.size]).toEqual([61, 0]);
    expect(() => search(at(9), (cell) => isAdjacent(cell, at(9)))).toThrow('at most maxCells (5000)');
  });

  it('can be searched again from inside a search', () => {
    const { map, from } = hookedRoom(9, 9);
    const expandedCells = [];
    const onExpand = (cell) => expandedCells.push(map.findPath(cell, at(4, 4)).positions[0]);
    const path = map.findPath(from, at(0), { onExpand });
    expect(path).toEqual(map.findPath(from, at(0)));
    expect(expandedCells).toEqual(path.positions);
  });
});
