import type { Attributes, CellShape, SceneGrid } from '@navgym/scene-contract';
import { type Material, materialAttribute } from '../materials.js';
import type { Paint } from './palette.js';
import { forMap, SIZE, type Sketch } from './sketch.js';

const FULL: CellShape = { kind: 'full' };
const SHADOW_BRIGHTNESS = 0.86;
const SHAPE_ID_LIMIT = 256;

// The sides of a cell, as bits.
const WEST = 1;
const EAST = 2;
const SOUTH = 4;
const NORTH = 8;
/** In a look's key, past every set of sides. */
const SHADOWED = 16;

/** For a cell that is open on just two adjoining sides: the half that lies away from them. */
const HALF_AWAY_FROM = new Map([
  [WEST | SOUTH, triangleWithout(0, 0)],
  [EAST | SOUTH, triangleWithout(1, 0)],
  [WEST | NORTH, triangleWithout(0, 1)],
  [EAST | NORTH, triangleWithout(1, 1)],
]);

type EncodedCells = Pick<SceneGrid, 'blocked' | 'shapeIds' | 'shapes'> & { attributes: Attributes };

/** Gives each distinct look a shape id and a material. Id 0 stays a plain wall, for edits. */
export function encodeCells(sketch: Sketch): EncodedCells {
  const { paints, grounds } = sketch;
  const blocked = sketch.blockedCells();
  const shapeIds = new Uint8Array(SIZE * SIZE);
  const shapes: SceneGrid['shapes'] = { 0: { ...FULL } };
  const attributes: Attributes = {};
  const idsByPaint = new Map<Paint, Map<string | number, number>>();
  let idCount = 1;

  function idOf(paint: Paint, look: number, ground?: string): number {
    const ids = idsByPaint.get(paint) ?? new Map<string | number, number>();
    const key = ground ? look + ground : look;
    const known = ids.get(key);
    if (known !== undefined) return known;
    if (idCount === SHAPE_ID_LIMIT) return idOf(paint, 0);
    const material: Material = {
      name: paint.name,
      color: look === SHADOWED ? darken(paint.color) : paint.color,
      ground,
    };
    const [name, value] = materialAttribute(idCount, material);
    attributes[name] = value;
    if (paint.blocks) shapes[idCount] = JSON.parse(JSON.stringify(HALF_AWAY_FROM.get(look) ?? paint.shape ?? FULL));
    idsByPaint.set(paint, ids.set(key, idCount));
    return idCount++;
  }

  // Plain looks get their ids first, so that there is always one to fall back on.
  for (const paint of new Set(paints)) idOf(paint, 0);
  forMap((cell, col, row) => {
    const paint = paints[cell];
    if (paint.shape) {
      shapeIds[cell] = idOf(paint, 0, grounds[cell].underlay);
    } else if (!paint.blocks) {
      const isShadowed = col > 0 && paints[cell + SIZE - 1]?.tall;
      shapeIds[cell] = idOf(paint, isShadowed ? SHADOWED : 0);
    } else {
      const sides = paint.rounded ? openSides(blocked, col, row) : 0;
      const beside = paints[sides & WEST ? cell - 1 : cell + 1];
      shapeIds[cell] = HALF_AWAY_FROM.has(sides) ? idOf(paint, sides, beside.underlay) : idOf(paint, 0);
    }
  });
  return { blocked, shapeIds, shapes, attributes };
}

function openSides(blocked: Uint8Array, col: number, row: number): number {
  const cell = row * SIZE + col;
  return (
    (col > 0 && !blocked[cell - 1] ? WEST : 0) |
    (col < SIZE - 1 && !blocked[cell + 1] ? EAST : 0) |
    (row > 0 && !blocked[cell - SIZE] ? SOUTH : 0) |
    (row < SIZE - 1 && !blocked[cell + SIZE] ? NORTH : 0)
  );
}

function triangleWithout(x: number, y: number): CellShape {
  return {
    kind: 'polygon',
    points: [
      { x: 1 - x, y },
      { x: 1 - x, y: 1 - y },
      { x, y: 1 - y },
    ],
  };
}

function darken(color: string): string {
  return color.replace(/\w\w/g, (channel) =>
    Math.floor(Number.parseInt(channel, 16) * SHADOW_BRIGHTNESS)
      .toString(16)
      .padStart(2, '0'),
  );
}
