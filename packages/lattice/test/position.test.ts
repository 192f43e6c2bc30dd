import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  add,
  comparePositions,
  isAdjacent,
  manhattanDistance,
  neighbours,
  PositionMap,
  PositionSet,
  position,
  samePosition,
  scale,
  subtract,
} from '../src/index.js';

const MAX = Number.MAX_SAFE_INTEGER;

describe('positions', () => {
  it('adds, subtracts and scales without making -0', () => {
    expect(add(position(1, 2, 3), position(-1, 5, 1))).toEqual({ x: 0, y: 7, z: 4 });
    expect(subtract(position(1, 2, 3), position(-1, 5, 3))).toEqual({ x: 2, y: -3, z: 0 });
    expect(scale(position(0, 2, -3), -2)).toEqual({ x: 0, y: -4, z: 6 });
  });

  it('orders by x, then y, then z', () => {
    const ordered = [position(-MAX, 9, 9), position(0, -1, 9), position(0, 0, -1), position(0, 0, 0)];
    expect([...ordered].reverse().sort(comparePositions)).toEqual(ordered);
    expect(samePosition({ x: -0, y: 1, z: 2 }, position(0, 1, 2))).toBe(true);
    expect(samePosition(position(0, 1, 3), position(0, 1, 2))).toBe(false);
  });

  it('has six ordered neighbours, one step away', () => {
    const centre = position(1, 2, 3);
    const around = neighbours(centre);
    expect(new PositionSet(around).size).toBe(6);
    expect([...around].sort(comparePositions)).toEqual(around);
    expect(around.every((cell) => isAdjacent(centre, cell))).toBe(true);
    expect(isAdjacent(centre, centre)).toBe(false);
    expect(isAdjacent(centre, position(2, 3, 3))).toBe(false);
    expect(manhattanDistance(centre, position(-1, 5, 7))).toBe(9);
    expect(neighbours(position(MAX, -MAX, 0))).toHaveLength(4);
  });

  it.each([0.5, NaN, Infinity, MAX + 1, '1', undefined])('refuses the coordinate %s', (y) => {
    const bad = { x: 0, y, z: 0 };
    const calls = [
      () => position(0, y, 0),
      () => add(bad, bad),
      () => comparePositions(bad, bad),
      () => manhattanDistance(bad, bad),
      () => neighbours(bad),
      () => new PositionSet([bad]),
      () => new PositionMap().get(bad),
    ];
    for (const call of calls) expect(call).toThrow(/\.y must be a safe integer, got /);
  });

  it('shows little of a long value that it refuses', () => {
    expect(() => position('7'.repeat(5000), 0, 0)).toThrow(/got "7{99}…$/);
  });

  it('refuses a result that overflows', () => {
    expect(() => add(position(MAX, 0, 0), position(1, 0, 0))).toThrow(
      expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
    );
    expect(() => scale(position(0, 0, MAX), 2)).toThrow('product.z');
  });
});

describe('collections', () => {
  it('behave like a Map with string keys', () => {
    const coordinate = fc.constantFrom(0, 1, -1, 2 ** 32, MAX, -MAX);
    const cell = fc.tuple(coordinate, coordinate, coordinate).map(([x, y, z]) => ({ x, y, z }));
    const edits = fc.array(fc.tuple(cell, fc.nat(2)), { maxLength: 400, size: 'max' });
    const property = fc.property(edits, (steps) => {
      const map = new PositionMap();
      const oracle = new Map();
      for (const [key, value] of steps) {
        const text = JSON.stringify(key);
        expect(map.get(key)).toBe(oracle.get(text)?.[1]);
        if (value === 0) expect(map.delete(key)).toBe(oracle.delete(text));
        else {
          map.set(key, value);
          oracle.set(text, [key, value]);
        }
      }
      expect([...map]).toEqual([...oracle.values()]);
      expect(map.size).toBe(oracle.size);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('copy their keys, and can be changed while iterated', () => {
    const scratch = { x: 0, y: 0, z: 0 };
    const set = new PositionSet().add(scratch);
    scratch.x = 99;
    const seen = [];
    for (const cell of set) {
      seen.push(cell.x);
      set.delete(cell);
      if (cell.x < 3) set.add({ ...cell, x: cell.x + 1 });
    }
    expect(seen).toEqual([0, 1, 2, 3]);
    set.add(scratch).clear();
    expect([set.size, set.has(scratch)]).toEqual([0, false]);
  });
});
