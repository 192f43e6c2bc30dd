import { WalkView } from '@navgym/hta';
import { WatchedWorld } from './watched-world.js';

/** The centre of a cell of size 1. */
export const at = (col, row) => ({ x: col + 0.5, y: row + 0.5 });
export const cell = (col, row) => ({ col, row });
export const placeOf = ({ x, y }) => ({ x, y });
export const reportOf = ({ id, x, y, status, goal, velocity, path, corridor }) => ({
  id,
  x,
  y,
  status,
  goal,
  velocity,
  path,
  corridor,
});

export function openWalls(width, height, placement = {}) {
  return WalkView.fromBlocked({ width, height, blocked: new Uint8Array(width * height), ...placement });
}

export function openWorld(width, height, options) {
  return new WatchedWorld(openWalls(width, height), options);
}

/** A world drawn as rows of text, and the centre of the cell that each letter marks. */
export function drawn(rows, { cellSize, origin, ...options } = {}) {
  const walls = WalkView.fromRows(rows, { cellSize, origin });
  const marks = rows.flatMap((text, row) =>
    Array.from(text.matchAll(/[A-Z]/g), (match) => [match[0], walls.cellCenter(match.index, row)]),
  );
  return { world: new WatchedWorld(walls, options), ...Object.fromEntries(marks) };
}

/** Open ground with a wall down the middle column, which has a door at each `[firstRow, lastRow]`. */
export function twoRooms(width, height, doors, options) {
  const world = openWorld(width, height, options);
  const middle = width >> 1;
  world.fill([middle, 0, middle, height - 1]);
  for (const [first, last] of doors) world.fill([middle, first, middle, last], false);
  return world;
}

/** Navigators in rows and columns, `pitch` cells apart. */
export function squad(world, [firstCol, firstRow], cols, rows, pitch = 1, bodyOf = (_) => ({})) {
  return Array.from({ length: cols * rows }, (_, i) =>
    world.spawn(at(firstCol + pitch * (i % cols), firstRow + pitch * Math.floor(i / cols)), null, bodyOf(i)),
  );
}
