import { type Box, boundsOf, cornersOf } from '../../drafting/geometry.js';
import { malformed } from '../../import-error.js';
import type { TileLayout } from './layout.js';
import { forEachTile, objectOffset, type TiledMap } from './model.js';
import { footprint } from './outlines.js';

/** In tiles. A wall that passes the edge by less does not make the map larger. */
const SLACK = 1e-3;

/** The ground under some columns and rows. Staggered ones stick out, so the two outermost on each side are measured. */
export function areaOf(layout: TileLayout, { x, y, width, height }: Box): Box {
  const ends = (start: number, count: number): number[] =>
    [0, 1, count - 2, count - 1].filter((step) => step >= 0 && step < count).map((step) => start + step);
  const boxes = ends(x, width).flatMap((col) => ends(y, height).map((row) => layout.boxOf(col, row)));
  return boundsOf(boxes.flatMap(cornersOf));
}

/** The columns and rows of an infinite map's tiles or, if it has none, of its objects. */
export function usedTiles(map: TiledMap, layout: TileLayout): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (col: number, row: number): void => {
    [left, top] = [Math.min(left, col), Math.min(top, row)];
    [right, bottom] = [Math.max(right, col), Math.max(bottom, row)];
  };
  for (const layer of map.layers) forEachTile(layer, (_, col, row) => include(col, row));
  for (const layer of left > right ? map.layers : []) {
    const offset = objectOffset(map, layer);
    for (const { x, y } of layer.objects.flatMap((object) => footprint(map, object, layout)?.points ?? [object])) {
      include(Math.floor((x + offset.x) / layout.pitch.x), Math.floor((y + offset.y) / layout.pitch.y));
    }
  }
  if (left > right) throw malformed(map.file, '', 'the map is infinite and has no tiles or objects, so no size');
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** Adds columns and rows to `tiles`, which lie on `area`, until they cover `wanted` too. */
export function grownOver({ pitch }: TileLayout, tiles: Box, area: Box, wanted: Box): Box {
  const more = (excess: number, step: number): number => Math.max(0, Math.ceil(excess / step - SLACK));
  const [left, top] = [more(area.x - wanted.x, pitch.x), more(area.y - wanted.y, pitch.y)];
  return {
    x: tiles.x - left,
    y: tiles.y - top,
    width: left + tiles.width + more(wanted.x + wanted.width - area.x - area.width, pitch.x),
    height: top + tiles.height + more(wanted.y + wanted.height - area.y - area.height, pitch.y),
  };
}
