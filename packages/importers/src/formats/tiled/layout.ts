import type { ScenePoint } from '@navgym/scene-contract';
import { type Box, type Outline, type Transform, transformed, translate } from '../../drafting/geometry.js';
import { commonCellSize } from '../../drafting/raster.js';
import { BODY_RADIUS_IN_TILES } from '../../drafting/scene-draft.js';
import type { TiledMap } from './model.js';

/** The narrowest way between two slanted tiles is this many cells or more; its sides take up to three of them. */
const CELLS_ACROSS_SLANTED_DOOR = 8;
const BODY_RADIUS_IN_SLANTED_DOORS = 0.3;

/** Converts between the ground, where objects are placed, and the screen, where they are turned and drawn. */
export interface Projection {
  toScreen: Transform;
  toGround: Transform;
}

/** Where a map's tiles lie, in the units that Tiled gives its objects. */
export interface TileLayout extends Projection {
  /** Before subdivision. */
  cellSize: number;
  bodyRadius: number;
  /** From one column and row to the next. */
  pitch: ScenePoint;
  boxOf(col: number, row: number): Box;
  /** Present where a tile does not fill its box. */
  outlineOf?: (col: number, row: number) => Outline;
  /** The point under the bottom left corner of a tile's image. */
  imageCornerOf(col: number, row: number): ScenePoint;
}

export const FLAT: Projection = { toScreen: (point) => point, toGround: (point) => point };

/** On an isometric ground, Tiled counts `height` units to a tile along both axes. */
export function isometric(width: number, height: number): Projection {
  const stretch = width / height;
  return {
    toScreen: ({ x, y }) => ({ x: ((x - y) * stretch) / 2, y: (x + y) / 2 }),
    toGround: ({ x, y }) => ({ x: y + x / stretch, y: y - x / stretch }),
  };
}

export function layoutOf(map: TiledMap): TileLayout {
  if (map.orientation === 'hexagonal' || map.orientation === 'staggered') return staggeredLayout(map);
  const isIsometric = map.orientation === 'isometric';
  const [width, height] = [isIsometric ? map.tileHeight : map.tileWidth, map.tileHeight];
  const corner = isIsometric ? { x: 0.5, y: 1.5 } : { x: 0, y: 1 };
  return {
    ...(isIsometric ? isometric(map.tileWidth, map.tileHeight) : FLAT),
    cellSize: commonCellSize([width, height]),
    bodyRadius: BODY_RADIUS_IN_TILES * Math.min(width, height),
    pitch: { x: width, y: height },
    boxOf: (col, row) => ({ x: col * width, y: row * height, width, height }),
    imageCornerOf: (col, row) => ({ x: (col + corner.x) * width, y: (row + corner.y) * height }),
  };
}

/** A staggered map's diamond is a hexagon whose straight sides have no length. */
function staggeredLayout(map: TiledMap): TileLayout {
  const { staggersColumns, staggersEven } = map;
  const side = staggersColumns ? { x: map.hexSide, y: 0 } : { x: 0, y: map.hexSide };
  // Tiled lays tiles out on whole pixels.
  const slant = {
    x: Math.max(Math.floor((map.tileWidth - side.x) / 2), 0.5),
    y: Math.max(Math.floor((map.tileHeight - side.y) / 2), 0.5),
  };
  const half = { x: slant.x + side.x, y: slant.y + side.y };
  const [width, height] = [half.x + slant.x, half.y + slant.y];
  const pitch = staggersColumns ? { x: half.x, y: height } : { x: width, y: half.y };
  const xs = [0, slant.x, half.x, width, width, half.x, slant.x, 0];
  const ys = [slant.y, 0, 0, slant.y, half.y, height, height, half.y];
  const outline = { points: xs.map((x, index) => ({ x, y: ys[index] })), filled: true };

  const boxOf = (col: number, row: number): Box => {
    const isShifted = ((staggersColumns ? col : row) & 1) === (staggersEven ? 0 : 1);
    const x = col * pitch.x + (isShifted && !staggersColumns ? half.x : 0);
    return { x, y: row * pitch.y + (isShifted && staggersColumns ? half.y : 0), width, height };
  };
  // The widest upright square that passes through any side of a tile into the next.
  const slantedCorridor = (2 * slant.x * slant.y + side.x * slant.y + side.y * slant.x) / (slant.x + slant.y);
  const door = Math.min(slantedCorridor, Math.max(slant.x, slant.y), map.hexSide || Infinity);
  const finest = door / CELLS_ACROSS_SLANTED_DOOR;
  return {
    ...FLAT,
    cellSize: finest >= 1 ? Math.floor(finest) : 1 / Math.ceil(1 / finest),
    bodyRadius: BODY_RADIUS_IN_SLANTED_DOORS * door,
    pitch,
    boxOf,
    outlineOf: (col, row) => {
      const { x, y } = boxOf(col, row);
      return transformed(outline, translate(x, y));
    },
    imageCornerOf: (col, row) => {
      const { x, y } = boxOf(col, row);
      return { x, y: y + height };
    },
  };
}
