// A* with static distances beside A* with the Manhattan distance, in a room whose goal is just behind a long wall.
import { type Position, PositionSet, position, StaticDistances } from '@navgym/lattice';
import { fastestOf } from './fastest-of.js';

const SIZES = [
  [21, 13],
  [50, 50],
  [100, 100],
  [200, 200],
  [1000, 1000],
];

function hookedRoom(width: number, height: number): Position[] {
  const cells: Position[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const isWall = (x === 2 && y < height - 1) || (y === height - 2 && x >= 2 && x < width - 2);
      if (!isWall) cells.push(position(x, y, 0));
    }
  }
  return cells;
}

const rows = SIZES.flatMap(([width, height]) => {
  const map = new StaticDistances(hookedRoom(width, height), { cacheBytes: 0 });
  const [from, to] = [position(width - 1, 0, 0), position(0, 0, 0)];
  const scaled = (x: number, y: number): Position =>
    position(Math.round((x * width) / 21), Math.round((y * height) / 13), 0);
  const layouts = {
    none: [],
    scattered: [scaled(11, 2), scaled(8, 5), scaled(5, 8)],
    'in the way': [1, 2, 3].map((inset) => position(width - inset, height >> 1, 0)),
  };
  return Object.entries(layouts).map(([layout, cells]) => {
    const blockers = new PositionSet(cells);
    const guided = map.findPath(from, to, { blockers });
    const plain = map.findPath(from, to, { blockers, heuristic: 'manhattan' });
    if (guided.positions.length !== plain.positions.length) throw new Error('The two searches disagree.');
    // The cache holds one row, so asking about another goal makes the next search compute its row again.
    const [, cold, warm, manhattan] = fastestOf(width > 200 ? 3 : 30, [
      () => map.distance(from, from),
      () => map.findPath(from, to, { blockers }),
      () => map.findPath(from, to, { blockers }),
      () => map.findPath(from, to, { blockers, heuristic: 'manhattan' }),
    ]);
    return {
      room: `${width}×${height}`,
      blockers: layout,
      'path cells': guided.positions.length,
      'expanded, static': guided.expanded,
      'expanded, Manhattan': plain.expanded,
      'Manhattan ms': Number(manhattan.toFixed(2)),
      'speed-up, row cached': Number((manhattan / warm).toFixed(1)),
      'speed-up, new goal': Number((manhattan / cold).toFixed(1)),
    };
  });
});
console.table(rows);
