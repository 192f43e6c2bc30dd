import { describe, expect, it } from 'vitest';
import { segmentToSquare } from '../../grid/test/exact-geometry.js';
import { at, drawn, openWorld, placeOf, twoRooms } from './maps.js';
import { dice, forSeeds } from './random-cases.js';

const picture = ({ walls }) =>
  Array.from({ length: walls.height }, (_, row) =>
    Array.from({ length: walls.width }, (_, col) => (walls.isBlocked(col, row) ? '#' : '.')).join(''),
  );
const polygon = (x, y, corners) => ({ kind: 'polygon', x, y, points: corners.map(([x, y]) => ({ x, y })) });
const box = (x, y, halfWidth, halfHeight) => ({ kind: 'box', x, y, halfWidth, halfHeight });

it.each([
  ['a circle', { kind: 'circle', x: 2.5, y: 1.5, radius: 0.6 }, ['..#..', '.###.', '..#..']],
  ['a box that ends on cell edges', box(2, 1.5, 1, 0.5), ['.....', '.##..', '.....']],
  ['a box partly off the grid', box(5, 0, 1.5, 1.5), ['...##', '...##', '.....']],
  ['a box far off the grid', box(-50, 0, 1, 1), ['.....', '.....', '.....']],
  [
    'a concave polygon',
    polygon(1, 0, [
      [0, 0],
      [1, 0],
      [1, 2],
      [2, 2],
      [2, 0],
      [3, 0],
      [3, 3],
      [0, 3],
    ]),
    ['.#.#.', '.#.#.', '.###.'],
  ],
])('%s blocks the cells that it overlaps', (_, shape, rows) => {
  const world = openWorld(5, 3);
  world.addObstacle(shape);
  expect(picture(world)).toEqual(rows);
});

function overlaps({ kind, x, y, radius, points }, col, row) {
  if (kind === 'circle') return segmentToSquare({ x, y }, { x, y }, col, row, 1) < radius;
  const edges = points.map((point, i) => [point, points[(i + 1) % 3]].map((end) => ({ x: x + end.x, y: y + end.y })));
  const sides = edges.map(([a, b]) => Math.sign((b.x - a.x) * (row - a.y) - (b.y - a.y) * (col - a.x)));
  return new Set(sides).size === 1 || edges.some(([a, b]) => segmentToSquare(a, b, col, row, 1) === 0);
}

it('blocks exactly what the walls and the remaining shapes cover, after any adds, moves and removals', () => {
  forSeeds(5, (seed) => {
    const { between, pick, cellIn, random } = dice(seed);
    const [world, bare] = [openWorld(14, 12), openWorld(14, 12)];
    const somewhere = () => ({ x: between(-2, 16), y: between(-2, 14) });
    const corner = () => [between(-5, 5), between(-5, 5)];
    const changes = [
      () => world.addObstacle({ kind: 'circle', ...somewhere(), radius: between(0.1, 4) }),
      () => world.addObstacle({ ...polygon(0, 0, [corner(), corner(), corner()]), ...somewhere() }),
      () => pick(world.obstacles)?.moveTo(somewhere()),
      () => pick(world.obstacles)?.remove(),
      () => {
        const [{ col, row }, blocked] = [cellIn(world.walls), random() < 0.6];
        for (const each of [world, bare]) each.setBlocked(col, row, blocked);
      },
    ];
    for (let left = 30; left > 0; left--) {
      pick(changes)();
      const isCovered = (col, row) => world.obstacles.some(({ shape }) => overlaps(shape, col, row));
      expect(picture(world)).toEqual(
        picture(bare).map((text, row) => text.replace(/\./g, (open, col) => (isCovered(col, row) ? '#' : open))),
      );
    }
  });
});

describe('an obstacle', () => {
  it('keeps its own copy of its shape', () => {
    const { world } = drawn(['....']);
    const shape = box(0.5, 0.5, 0.4, 0.4);
    const crate = world.addObstacle(shape);
    shape.halfWidth = 9;
    crate.moveTo(at(2, 0));
    expect(picture(world)).toEqual(['..#.']);
  });

  it('in a door blocks a navigator until the last one there is gone', () => {
    const world = twoRooms(21, 9, [[4, 4]]);
    const crates = [
      world.addObstacle(box(10.5, 4.5, 1, 1)),
      world.addObstacle({ kind: 'circle', ...at(10, 4), radius: 0.3 }),
    ];
    const hero = world.spawn(at(2, 4), at(18, 4));
    world.run(4);
    crates[0].remove();
    world.run(4);
    expect(hero.status).toBe('blocked');
    crates[1].moveTo(at(3, 1));
    world.run(6);
    expect([placeOf(hero), world.eventsOf(hero)]).toEqual([at(18, 4), ['blocked', 'resumed', 'arrived']]);
  });

  it('that sweeps to and fro across a route is got past', () => {
    const world = openWorld(40, 16);
    const cart = world.addObstacle(box(20, 8, 2, 3));
    const hero = world.spawn(at(2, 8), at(37, 8));
    world.finish(40, { each: (seconds) => cart.moveTo({ x: 20, y: 8 + 4 * Math.sin(seconds / 2) }) });
    expect(placeOf(hero)).toEqual(at(37, 8));
  });
});
