import type { Collider } from '@navgym/scene-contract';
import { entityRole } from '../../drafting/entity-role.js';
import { boundsOf, centreOf } from '../../drafting/geometry.js';
import { SceneDraft } from '../../drafting/scene-draft.js';
import type { ImportOptions, ImportResult, MapFile } from '../../map-import.js';
import { chooseWalls } from './choose-walls.js';
import { objectOffset, WallDrawing } from './draw-walls.js';
import { layoutOf, type TileLayout } from './layout.js';
import { type Layer, layerName, type MapObject, type TiledMap } from './model.js';
import { footprint } from './outlines.js';
import { readMap } from './read-map.js';

/**
 * Imports a Tiled map, XML or JSON. World units are the map's pixels; on an isometric map a tile is `tileheight` units
 * each way, as it is for Tiled's objects. Objects that are not walls become entities. Rejects with an `ImportError`.
 */
export async function importTiled(file: MapFile, options: ImportOptions = {}): Promise<ImportResult> {
  const draft = new SceneDraft('tiled', file, options);
  const map = await readMap(file, draft.neighbours);
  const layout = layoutOf(map);
  const rule = chooseWalls(map, options, draft.notes);
  const { raster, wallObjects } = new WallDrawing(map, layout, rule, draft);
  for (const layer of map.layers) {
    for (const object of layer.objects) if (!wallObjects.has(object)) addEntity(draft, map, layout, layer, object);
  }
  return draft.finish({
    raster,
    walls: [rule.description, options.emptyIsWall && 'cells with no tile'].filter(Boolean).join(', and '),
    bodyRadius: layout.bodyRadius,
    revision: map.version,
    attributes: {
      ...Object.fromEntries(map.properties),
      orientation: map.orientation,
      tile_width: String(map.tileWidth),
      tile_height: String(map.tileHeight),
    },
  });
}

function addEntity(draft: SceneDraft, map: TiledMap, layout: TileLayout, layer: Layer, object: MapObject): void {
  const outline = footprint(map, object, layout);
  const bounds = boundsOf(outline?.points ?? [object]);
  const { x, y } = centreOf(bounds);
  const offset = objectOffset(map, layer);
  const attributes = { layer: layerName(layer), ...Object.fromEntries(object.properties) };
  const role = entityRole(object.className, attributes);
  const [halfWidth, halfHeight] = [tidy(bounds.width / 2), tidy(bounds.height / 2)];
  let collider: Collider | null = halfWidth > 0 && halfHeight > 0 ? { kind: 'box', halfWidth, halfHeight } : null;
  if (collider && object.shape === 'ellipse' && object.width === object.height) {
    collider = { kind: 'circle', radius: Math.abs(object.width) / 2 };
  }
  draft.entities.push({
    ...role,
    id: `object:${object.id || draft.entities.length + 1}`,
    label: object.name || role.category,
    x: tidy(x + offset.x),
    y: tidy(y + offset.y),
    collider,
    attributes: object.rotation ? { rotation: String(object.rotation), ...attributes } : attributes,
  });
}

/** Drops the noise that sines leave, so that a place reads as it does in the editor. */
function tidy(value: number): number {
  return Number(value.toFixed(6)) + 0;
}
