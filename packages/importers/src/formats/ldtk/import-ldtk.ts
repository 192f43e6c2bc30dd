import { entityRole } from '../../drafting/entity-role.js';
import { type Box, boundsOf, centreOf, cornersOf } from '../../drafting/geometry.js';
import { BODY_RADIUS_IN_TILES, SceneDraft } from '../../drafting/scene-draft.js';
import { commonCellSize, WallRaster } from '../../drafting/wall-raster.js';
import { named } from '../../import-error.js';
import type { ImportOptions, ImportResult, MapFile } from '../../map-import.js';
import { type Fields, toAttribute } from '../../reading/fields.js';
import { areaOf, chooseLayers, entityBox, forEachValue, nameOf } from './layers.js';
import { type Level, selectLevels } from './levels.js';

/**
 * Imports an LDtk project or level file. World units are pixels. One level starts at (0, 0); a world's levels stand at
 * their positions, with wall between them. Rejects with an `ImportError`.
 */
export async function importLdtk(file: MapFile, options: ImportOptions = {}): Promise<ImportResult> {
  const draft = new SceneDraft('ldtk', file, options);
  const { levels, part, version } = await selectLevels(draft);
  const names = [...new Set(chooseLayers(file.name, levels, options.layers ?? []))];
  const values = options.values?.length ? options.values : undefined;
  const isWallLayer = (layer: Fields): boolean => names.includes(nameOf(layer));
  const wallLayers = levels.flatMap((level) =>
    level.layers.filter(isWallLayer).map((layer) => ({ layer, area: areaOf(level, layer) })),
  );

  const bare = levels.filter(({ layers }) => !layers.some(isWallLayer));
  const floors: Box[] = [...wallLayers.map(({ area }) => area), ...bare];
  const bounds = boundsOf(floors.flatMap(cornersOf));
  const grids = [...new Set(wallLayers.map(({ layer }) => layer.whole('__gridSize', 1)))];
  const offsets = floors.flatMap(({ x, y }) => [x - bounds.x, y - bounds.y]);
  const raster = new WallRaster(file.name, bounds, commonCellSize(grids, offsets) / draft.subdivide);
  raster.blocked.fill(1);
  for (const floor of floors) raster.fillBox(floor, 0);
  for (const { layer, area } of wallLayers) drawLayer(raster, layer, area, values);

  for (const level of levels) {
    for (const layer of level.layers) if (!isWallLayer(layer)) addEntities(draft, level, layer);
  }
  const where = `${named('layer', names)}${levels.length > 1 ? ` of ${levels.length} levels` : ''}`;
  return draft.finish({
    raster,
    walls: values ? `${named('value', values)} in ${where}` : where,
    bodyRadius: BODY_RADIUS_IN_TILES * grids.reduce((a, b) => Math.min(a, b)),
    part,
    revision: version,
  });
}

function drawLayer(raster: WallRaster, layer: Fields, area: Box, values: readonly number[] | undefined): void {
  const grid = layer.whole('__gridSize', 1);
  const columns = area.width / grid;
  const fill = ({ x, y }: { x: number; y: number }, width = grid, height = grid): void =>
    raster.fillBox({ x: area.x + x, y: area.y + y, width, height });
  if (layer.text('__type') === 'IntGrid') {
    forEachValue(layer, (cell, value, isEmpty) => {
      const isWall = values ? values.includes(value) : !isEmpty;
      if (isWall) fill({ x: (cell % columns) * grid, y: Math.floor(cell / columns) * grid });
    });
    return;
  }
  for (const tile of [...layer.records('gridTiles'), ...layer.records('autoLayerTiles')]) fill(tile.pair('px'));
  for (const box of layer.records('entityInstances').map(entityBox)) fill(box, box.width || grid, box.height || grid);
}

function addEntities(draft: SceneDraft, level: Level, layer: Fields): void {
  for (const entity of layer.records('entityInstances')) {
    const area = areaOf(level, layer);
    const box = entityBox(entity);
    const { x, y } = centreOf(box);
    const [halfWidth, halfHeight] = [box.width / 2, box.height / 2];
    const fields = entity.records('fieldInstances').filter((field) => field.has('__value'));
    const attributes = {
      level: level.name,
      layer: nameOf(layer),
      ...Object.fromEntries(fields.map((field) => [nameOf(field), toAttribute(field.raw.__value)])),
    };
    const role = entityRole(nameOf(entity), attributes);
    draft.entities.push({
      ...role,
      id: entity.text('iid') || `entity:${draft.entities.length + 1}`,
      label: nameOf(entity) || role.category,
      x: area.x + x,
      y: area.y + y,
      collider: halfWidth > 0 && halfHeight > 0 ? { kind: 'box', halfWidth, halfHeight } : null,
      attributes,
    });
  }
}
