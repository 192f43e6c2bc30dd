import { seededRandom } from '@navgym/hta';
import { cell, openWalls } from './maps.js';
import { WatchedWorld } from './watched-world.js';

export function dice(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return {
    random,
    below,
    between: (low, high) => low + random() * (high - low),
    pick: (choices) => choices[below(choices.length)],
    cellIn: ({ width, height }) => cell(below(width), below(height)),
  };
}

/** A maze with one way between any two rooms, whose passages are `passage` cells wide. */
export function mazeWalls(rooms, passage, { pick }, placement) {
  const pitch = passage + 1;
  const walls = openWalls(rooms * pitch + 1, rooms * pitch + 1, placement);
  for (let row = 0; row < walls.height; row++) {
    for (let col = 0; col < walls.width; col++) walls.setBlocked(col, row, row % pitch === 0 || col % pitch === 0);
  }
  const seen = new Set([0]);
  for (const trail = [0]; trail.length > 0; ) {
    const room = trail.at(-1);
    const sideways = [room - 1, room + 1].filter((next) => Math.floor(next / rooms) === Math.floor(room / rooms));
    const next = pick(
      [...sideways, room - rooms, room + rooms].filter((to) => to >= 0 && to < rooms * rooms && !seen.has(to)),
    );
    if (next === undefined) {
      trail.pop();
      continue;
    }
    const later = Math.max(room, next);
    const [col, row] = [(later % rooms) * pitch, Math.floor(later / rooms) * pitch];
    for (let i = 1; i <= passage; i++)
      walls.setBlocked(...(sideways.includes(next) ? [col, row + i] : [col + i, row]), false);
    seen.add(next);
    trail.push(next);
  }
  return walls;
}

/** Noise, long fences with gaps, or a maze, with room for a footprint of `size` cells here and there. */
export function randomWalls(roll, size, placement) {
  const style = roll.pick(['noise', 'fences', 'fences', 'maze']);
  if (style === 'maze') return mazeWalls(3 + roll.below(6), size + roll.below(2), roll, placement);
  const walls = openWalls(12 + roll.below(45), 12 + roll.below(45), placement);
  const density = roll.between(0, style === 'noise' ? 0.4 : 0.08) / (size * size);
  for (let left = walls.width * walls.height * density; left > 0; left--) {
    const { col, row } = roll.cellIn(walls);
    walls.setBlocked(col, row, true);
  }
  for (let fences = style === 'fences' ? 2 + roll.below(12 / size) : 0; fences > 0; fences--) {
    let { col, row } = roll.cellIn(walls);
    const [cols, rows] = roll.pick([
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
      [1, 1],
      [1, -1],
    ]);
    for (; col >= 0 && row >= 0 && col < walls.width && row < walls.height; col += cols, row += rows)
      walls.setBlocked(col, row, roll.random() > 0.04);
  }
  return walls;
}

function randomRectangle(world, roll, longest) {
  const { width, height } = world.walls;
  const { col, row } = roll.cellIn(world.walls);
  return [col, row, Math.min(width - 1, col + roll.below(longest)), Math.min(height - 1, row + roll.below(longest))];
}

/** Random edits of each kind. */
const EDITS = {
  walls(world, roll) {
    const [col, row, lastCol, lastRow] = randomRectangle(world, roll, 16);
    world.fill(
      roll.pick([
        [col, row, lastCol, row],
        [col, row, col, lastRow],
        [col, row, col, row],
      ]),
      roll.random() < 0.6,
    );
  },
  costs(world, roll) {
    const cost = roll.pick([0.5, 1, 1.5, 3, 10, Infinity]);
    world.paint(randomRectangle(world, roll, 8), (col, row) => world.setCost(col, row, cost));
  },
  kinds(world, roll) {
    const kind = roll.below(4);
    world.paint(randomRectangle(world, roll, 8), (col, row) => world.setTerrain(col, row, kind));
  },
  ledges(world, roll) {
    const [col, row, lastCol, lastRow] = randomRectangle(world, roll, 30);
    const [cols, rows] = roll.pick([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]);
    const { width, height } = world.walls;
    const oneWay = roll.random() < 0.85;
    world.paint(cols ? [col, row, col, lastRow] : [col, row, lastCol, row], (topCol, topRow) => {
      const foot = cell(topCol + cols, topRow + rows);
      if (foot.col >= 0 && foot.row >= 0 && foot.col < width && foot.row < height)
        world.setOneWay(cell(topCol, topRow), foot, oneWay);
    });
  },
  links(world, roll) {
    const [from, to] = [roll.cellIn(world.walls), roll.cellIn(world.walls)];
    if (roll.random() < 0.25) roll.pick(world.links)?.remove();
    else if (from.col !== to.col || from.row !== to.row)
      world.addLink({ from, to, cost: roll.pick([0.5, 1, 7]), twoWay: roll.random() < 0.5 });
  },
};

export function editRandomly(world, roll, kinds, count) {
  for (let left = count; left > 0; left--) EDITS[roll.pick(kinds)](world, roll);
}

const PLACEMENTS = [
  {},
  {},
  { cellSize: 32, origin: { x: -100, y: 48 } },
  { cellSize: 0.05, origin: { x: -1.3, y: 7.7 } },
];

/** A random map with some edits of the given kinds, and a body for it. */
export function randomCase(seed, kinds, radiiInCells = [0, 0.3, 0.49, 0.5, 0.75, 1, 1.4]) {
  const roll = dice(seed);
  const radiusInCells = roll.pick(radiiInCells);
  const walls = randomWalls(roll, Math.floor(2 * radiusInCells) + 1, roll.pick(PLACEMENTS));
  const world = new WatchedWorld(walls, { threatMargin: walls.cellSize / 2 });
  const costs = kinds.includes('kinds') ? world.addCostProfile({ 1: 4, 2: 0.25, 3: Infinity }) : undefined;
  editRandomly(world, roll, kinds, 3 * kinds.length);
  return { roll, world, body: { radius: radiusInCells * walls.cellSize, costs } };
}

/** What the property tests put on their maps. */
export const FEATURES = [
  ['walls', ['walls']],
  ['costs', ['walls', 'costs', 'kinds']],
  ['ledges', ['walls', 'ledges', 'ledges']],
  ['links', ['walls', 'links', 'links']],
  ['everything', ['walls', 'costs', 'kinds', 'ledges', 'links']],
];

/** Runs `check` for each seed, and names the seed in any failure. NAVGYM_SEEDS multiplies their number. */
export function forSeeds(count, check) {
  for (let seed = 1; seed <= count * Number(process.env.NAVGYM_SEEDS ?? 1); seed++) {
    try {
      check(seed);
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}
