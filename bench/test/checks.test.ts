import { WalkView } from '@navgym/hta';
import { expect, it, vi } from 'vitest';
import { PlainAStar } from '../src/peers/finders/plain-a-star.js';
import { Trial } from '../src/peers/finders/trial.js';
import { centreOf, lengthOf, touchesWall } from '../src/peers/maps/grid-map.js';
import { fillIn } from '../src/peers/report/markdown.js';

// Memory is not weighed here, so there is no need for a real collection.
vi.stubGlobal('gc', () => {});

const blocked = WalkView.fromRows(['.#.#.', '.#.#.', '...#.']).toBlocked();
const map = { name: 'hook', width: 5, height: 3, blocked };
const query = { from: centreOf(0, 0), to: centreOf(2, 0) };

it('has a baseline that cuts no corner, and finds no way through a wall', () => {
  const search = new PlainAStar(map, 8);
  expect(lengthOf(search.findPath(query))).toBe(6);
  expect(search.findPath({ ...query, to: centreOf(4, 0) })).toEqual([]);
});

it('counts a path only if it joins the ends and crosses no wall', () => {
  const { from, to } = query;
  const lengthOfAnswer = (points) => {
    const trial = new Trial({ name: 'fixed', setUp: () => ({ findPath: () => points }) }, { map, queries: [query] });
    trial.setUp();
    trial.playRound(true);
    return trial.lengths[0];
  };
  expect(lengthOfAnswer([from, { x: 1, y: 2 }, { x: 2, y: 2 }, to])).toBeCloseTo(1 + Math.sqrt(10));
  for (const wrong of [[], [from, to], [from, centreOf(0, 2)], [centreOf(2, 2), to]])
    expect(lengthOfAnswer(wrong)).toBeNaN();
});

it('sees a body that overlaps a wall or the edge', () => {
  expect(touchesWall(map, centreOf(1, 2), 0.5)).toBe(false);
  expect(touchesWall(map, { x: 1.5, y: 2.4 }, 0.5)).toBe(true);
  expect(touchesWall(map, { x: 1.5, y: 2.6 }, 0.5)).toBe(true);
});

it('rewrites only what stands between a pair of markers', () => {
  expect(fillIn('a <!-- x -->old<!-- /x --> b', 'x', 'new')).toBe('a <!-- x -->\n\nnew\n\n<!-- /x --> b');
  expect(() => fillIn('a', 'x', 'new')).toThrow('no pair of "x" markers');
});
