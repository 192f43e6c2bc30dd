// Records docs/images/crowd.svg from a real crowd: npx tsx scripts/write-animation.ts
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Navigator, NavWorld, WalkView } from '@navgym/hta';
import { root } from '../tooling/packages.js';

const [COLS, ROWS] = [48, 16];
const PIXELS_PER_CELL = 16;
const RADIUS = 0.4;
const [SQUAD_COLS, SQUAD_ROWS, PITCH] = [4, 10, 1.3];
/** A wall down the middle, as first rows and lengths. It leaves two doors. */
const WALL = {
  col: 23,
  width: 2,
  runs: [
    [0, 3],
    [6, 4],
    [13, 3],
  ],
};
const COLORS = ['#4cc2ff', '#ffb340'];
const FRAME_SECONDS = 0.2;
const TICKS_PER_FRAME = 6;
const LAST_FRAME_SECONDS = 1;

const rows = Array.from({ length: ROWS }, (_, row) => {
  const isWall = WALL.runs.some(([first, length]) => row >= first && row < first + length);
  return ('.'.repeat(WALL.col) + (isWall ? '#' : '.').repeat(WALL.width)).padEnd(COLS, '.');
});
const world = new NavWorld(WalkView.fromRows(rows), { avoidance: true });

const walkers = COLORS.flatMap((color, side) =>
  Array.from({ length: SQUAD_COLS * SQUAD_ROWS }, (_, index) => {
    const depth = PITCH * (index % SQUAD_COLS);
    const y = 2 + PITCH * Math.floor(index / SQUAD_COLS);
    const [west, east] = [3 + depth, COLS - 7 + depth];
    const body = new Navigator(world, { x: side === 0 ? west : east, y, radius: RADIUS, speed: 4 });
    body.setGoal({ x: side === 0 ? east : west, y });
    return { body, color, frames: [] as string[] };
  }),
);

const pixels = (cells: number): number => Math.round(cells * PIXELS_PER_CELL);
for (let stillFor = 0; stillFor < LAST_FRAME_SECONDS; ) {
  for (const { body, frames } of walkers) frames.push(`${pixels(body.x)} ${pixels(body.y)}`);
  for (let tick = 0; tick < TICKS_PER_FRAME; tick++) world.tick(FRAME_SECONDS / TICKS_PER_FRAME);
  if (walkers.every(({ body }) => body.status !== 'moving')) stillFor += FRAME_SECONDS;
}

const seconds = (walkers[0].frames.length * FRAME_SECONDS).toFixed(1);
const walls = WALL.runs.map(
  ([first, length]) =>
    `<rect x="${pixels(WALL.col)}" y="${pixels(first)}" width="${pixels(WALL.width)}" height="${pixels(length)}" fill="#5b677a"/>`,
);
const discs = walkers.map(
  ({ color, frames }) =>
    `<circle r="${pixels(RADIUS)}" fill="${color}" transform="translate(${frames[0]})"><animateTransform attributeName="transform" type="translate" dur="${seconds}s" repeatCount="indefinite" values="${frames.join(';')}"/></circle>`,
);
const lines = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${pixels(COLS)} ${pixels(ROWS)}" width="${pixels(COLS)}">`,
  '<title>Two squads change sides through two doors</title>',
  '<rect width="100%" height="100%" rx="8" fill="#141b26"/>',
  ...walls,
  ...discs,
  '</svg>\n',
];
writeFileSync(join(root, 'docs/images/crowd.svg'), lines.join('\n'));
