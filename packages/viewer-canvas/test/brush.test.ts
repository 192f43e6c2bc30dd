import fc from 'fast-check';
import { expect, it } from 'vitest';
import { strokeCells } from '../src/session/brush.js';

const grid = { width: 40, height: 40, cellSize: 0.5, origin: { x: -10, y: -10 } };

function draw(cells) {
  const marked = new Set(cells.map(({ col, row }) => `${col},${row}`));
  return [0, 1, 2, 3].map((row) => [0, 1, 2, 3, 4, 5].map((col) => (marked.has(`${col},${row}`) ? '#' : '.')).join(''));
}

it('leaves no diagonal gap in a slanted stroke', () => {
  expect(draw(strokeCells(grid, { x: -9.75, y: -9.75 }, { x: -7.75, y: -8.75 }, 1))).toEqual([
    '##....',
    '.###..',
    '...##.',
    '......',
  ]);
});

it('clips the brush to the grid', () => {
  expect(draw(strokeCells(grid, { x: -9.75, y: -9.75 }, { x: -30, y: -9.75 }, 3))).toEqual([
    '##....',
    '##....',
    '......',
    '......',
  ]);
});

it('covers every cell under the middle of a wide stroke, once, and none far from it', () => {
  const coordinate = fc.integer({ min: -700, max: 700 }).map((hundredths) => hundredths / 100);
  const point = fc.record({ x: coordinate, y: coordinate });
  const property = fc.property(point, point, (from, to) => {
    const cells = strokeCells(grid, from, to, 5);
    const keys = new Set(cells.map(({ col, row }) => `${col},${row}`));
    const line = Array.from({ length: 101 }, (_, i) => ({
      col: Math.floor((from.x + ((to.x - from.x) * i) / 100 + 10) * 2),
      row: Math.floor((from.y + ((to.y - from.y) * i) / 100 + 10) * 2),
    }));
    const isNear = (cell) =>
      line.some(({ col, row }) => Math.abs(col - cell.col) <= 4 && Math.abs(row - cell.row) <= 4);
    return keys.size === cells.length && line.every(({ col, row }) => keys.has(`${col},${row}`)) && cells.every(isNear);
  });
  fc.assert(property, { seed: 3 });
});
