import { MAX_SCENE_CELLS, type ScenePoint } from '@navgym/scene-contract';
import { importError, quote } from '../../import-error.js';
import type { MapFile } from '../../map-import.js';
import type { Fields } from '../../reading/fields.js';
import { requireGridSize } from '../../reading/limits.js';
import type { Neighbours } from '../../reading/neighbours.js';
import { parseDocument } from './document.js';
import { Library } from './library.js';
import type { Chunk, Layer, TiledMap } from './model.js';
import { readProperties } from './properties.js';
import { decodeTiles } from './tile-data.js';

const ORIENTATIONS = ['orthogonal', 'oblique', 'isometric', 'staggered', 'hexagonal'] as const;
/** In all layers together, at four bytes each. */
const MAX_TILES = 2 * MAX_SCENE_CELLS;
const MAX_GROUP_DEPTH = 64;

/** A tile or object layer that is found but not yet read. */
type Leaf = Pick<Layer, 'kind' | 'path' | 'offset'> & { fields: Fields };

/** Reads a map with its tilesets and templates. */
export async function readMap(file: MapFile, neighbours: Neighbours): Promise<TiledMap> {
  const map = parseDocument(file, 'map');
  if (!map.has('layers')) throw map.fault('this is not a Tiled map: it has no layers');
  const orientation = ORIENTATIONS.find((name) => name === (map.text('orientation') || 'orthogonal'));
  if (!orientation) throw map.wrong('orientation', `one of ${ORIENTATIONS.join(', ')}`);
  const size = map.flag('infinite') ? undefined : sizeOf(map);
  if (size) requireGridSize(file.name, size.width, size.height);

  const leaves = findLeaves(map, [], { x: 0, y: 0 });
  const pending = leaves.map(({ kind, fields }) => (kind === 'tile' ? findChunks(fields, size) : []));
  const tileCount = pending.flat().reduce((sum, { width, height }) => sum + width * height, 0);
  if (tileCount > MAX_TILES) {
    throw importError('MAP_TOO_LARGE', file.name, `the layers hold ${tileCount} tiles; the limit is ${MAX_TILES}`);
  }

  const library = new Library(neighbours);
  const tileOf = await library.readTilesets(map.records('tilesets'));
  const layers: Layer[] = [];
  for (const [index, { fields, ...leaf }] of leaves.entries()) {
    const chunks = pending[index].map(({ holder, ...box }) => ({
      ...box,
      gids: decodeTiles(fields, holder, box.width, box.height),
    }));
    layers.push({ ...leaf, chunks, objects: await library.readObjects(fields, tileOf) });
  }
  return {
    file: file.name,
    version: map.text('tiledversion') || map.text('version'),
    orientation,
    size,
    tileWidth: map.whole('tilewidth', 1),
    tileHeight: map.whole('tileheight', 1),
    hexSide: orientation === 'hexagonal' ? map.whole('hexsidelength', 0, 0) : 0,
    staggersColumns: map.text('staggeraxis') === 'x',
    staggersEven: map.text('staggerindex') === 'even',
    properties: readProperties(map),
    layers,
    tileOf,
    tileProperties: library.tileProperties,
  };
}

function findLeaves(group: Fields, groupPath: string[], groupOffset: ScenePoint): Leaf[] {
  if (groupPath.length > MAX_GROUP_DEPTH) throw group.fault(`groups are nested more than ${MAX_GROUP_DEPTH} deep`);
  return group.records('layers').flatMap((entry): Leaf[] => {
    const path = [...groupPath, entry.text('name')];
    const fields = entry.at(`layer ${quote(path.join('/'))}`);
    const offset = { x: groupOffset.x + fields.number('offsetx', 0), y: groupOffset.y + fields.number('offsety', 0) };
    const type = fields.text('type') || (fields.has('data') ? 'tilelayer' : '');
    if (type === 'group') return findLeaves(fields, path, offset);
    if (type !== 'tilelayer' && type !== 'objectgroup') return [];
    return [{ kind: type === 'tilelayer' ? 'tile' : 'object', path, offset, fields }];
  });
}

function findChunks(layer: Fields, mapSize: TiledMap['size']): (Omit<Chunk, 'gids'> & { holder: Fields })[] {
  if (layer.has('chunks')) {
    return layer.records('chunks').map((chunk) => {
      const [x, y] = [chunk.whole('x'), chunk.whole('y')];
      return { x, y, ...sizeOf(chunk), holder: chunk.at(`${layer.place}, chunk at (${x}, ${y})`) };
    });
  }
  const { data = [] } = layer.raw;
  const isBlank = Array.isArray(data) ? data.length === 0 : typeof data === 'string' && data.trim() === '';
  if (!mapSize && isBlank) return [];
  const x = layer.whole('x', undefined, 0) + layer.whole('startx', undefined, 0);
  const y = layer.whole('y', undefined, 0) + layer.whole('starty', undefined, 0);
  return [{ x, y, ...sizeOf(layer, mapSize), holder: layer }];
}

function sizeOf(fields: Fields, fallback?: TiledMap['size']): { width: number; height: number } {
  return { width: fields.whole('width', 1, fallback?.width), height: fields.whole('height', 1, fallback?.height) };
}
