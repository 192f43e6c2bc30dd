import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MinHeap, SearchScratch } from '../src/index.js';

describe('MinHeap', () => {
  it('pops by key and then by id, whatever the order of pushing', () => {
    const entry = fc.record({ id: fc.nat(50), key: fc.integer({ min: -5, max: 5 }) });
    fc.assert(
      fc.property(fc.array(entry, { maxLength: 80 }), (entries) => {
        const heap = new MinHeap(1);
        for (const { id, key } of entries) heap.push(id, key);
        const popped = entries.map(() => ({ key: heap.minKey, id: heap.pop() }));
        expect(popped).toEqual([...entries].sort((a, b) => a.key - b.key || a.id - b.id));
      }),
      { seed: 1 },
    );
  });

  it('says that it is empty', () => {
    const heap = new MinHeap();
    heap.push(3, 1);
    heap.clear();
    expect([heap.size, heap.minKey, heap.pop()]).toEqual([0, Infinity, -1]);
  });
});

describe('SearchScratch', () => {
  it('closes each node once, at its cheapest cost', () => {
    const scratch = new SearchScratch(3);
    scratch.begin();
    scratch.reach(0, -1, 0, 0);
    expect(scratch.next()).toBe(0);
    scratch.reach(2, 0, 5, 5);
    scratch.reach(1, 0, 1, 1);
    expect(scratch.next()).toBe(1);
    expect([scratch.improves(2, 5), scratch.improves(2, 2), scratch.improves(0, -1)]).toEqual([false, true, false]);
    scratch.reach(2, 1, 2, 2);
    expect([scratch.next(), scratch.next()]).toEqual([2, -1]);
    expect(scratch.pathTo(2)).toEqual([0, 1, 2]);
  });

  it('forgets the last search and grows on demand', () => {
    const scratch = new SearchScratch(2);
    scratch.begin();
    scratch.reach(1, -1, 0, 0);
    scratch.begin();
    expect([scratch.isReached(1), scratch.isClosed(1), scratch.next()]).toEqual([false, false, -1]);
    scratch.begin(100);
    scratch.reach(99, -1, 7, 7);
    expect([scratch.next(), scratch.cost[99], scratch.isClosed(99)]).toEqual([99, 7, true]);
  });
});
