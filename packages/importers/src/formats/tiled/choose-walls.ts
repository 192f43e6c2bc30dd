import { type Candidate, importError, named, quote } from '../../import-error.js';
import type { ImportOptions } from '../../map-import.js';
import { isTrue } from '../../reading/fields.js';
import { findNamed, foldName, isWallName } from '../../reading/names.js';
import { forEachTile, type Layer, layerName, type Tile, type TiledMap } from './model.js';
import { tileShapes } from './outlines.js';

/** What counts as a wall. With neither `property` nor `shapes`, everything in `layers` does. */
export interface WallRule {
  layers: Layer[];
  property?: string;
  shapes: boolean;
  description: string;
}

/** What the tiles and objects of some layers offer. */
interface Survey {
  properties: Set<string>;
  trueProperties: Set<string>;
  hasShapes: boolean;
}

/** Turns the caller's options into a rule, or finds the obvious one. */
export function chooseWalls(map: TiledMap, options: ImportOptions, notes: string[]): WallRule {
  const { layers: names = [], property, shapes = false, emptyIsWall } = options;
  if (names.length === 0 && property === undefined && !shapes) {
    const obvious = obviousChoice(map, notes);
    if (obvious) return chooseWalls(map, obvious, notes);
    if (emptyIsWall) return { layers: [], shapes, description: '' };
    throw unclear(map, 'no layer is called Collision, Walls or Solid, and no tile has a true "collides" property');
  }
  const layers = names.length > 0 ? [...new Set(names.flatMap((name) => findLayers(map, name)))] : map.layers;
  const spelled = property === undefined ? undefined : findProperty(map, property);
  const where = names.length > 0 ? named('layer', [...new Set(layers.map(layerName))]) : '';
  const what = [spelled !== undefined && `property ${quote(spelled)}`, shapes && 'tile collision shapes'];
  const description = [what.filter(Boolean).join(' and '), where].filter(Boolean).join(' in ');
  return { layers, property: spelled, shapes, description };
}

function obviousChoice(map: TiledMap, notes: string[]): ImportOptions | undefined {
  const wallLayers = map.layers.filter(({ path }) => path.some(isWallName));
  const wallNames = [...new Set(wallLayers.map(({ path }) => path.find(isWallName) as string))];
  const property = [...survey(map, map.layers).trueProperties].find((name) => foldName(name) === 'collides');
  if (property !== undefined) {
    // The property is the finer choice, unless a wall layer does without it.
    const rivals = wallLayers.filter((layer) => !isEmpty(layer) && !survey(map, [layer]).trueProperties.has(property));
    if (rivals.length === 0) return { property };
    throw unclear(map, `it has both ${named('layer', rivals.map(layerName))} and property ${quote(property)}`);
  }
  if (new Set(wallNames.map(foldName)).size > 1) {
    const together = { label: `${named('layer', wallNames)} together`, options: { layers: wallNames } };
    throw unclear(map, `it has ${named('layer', wallNames)}`, [together]);
  }
  if (wallNames.length === 0) return undefined;
  const others = map.layers.filter((layer) => !wallLayers.includes(layer)).map(layerName);
  const similar = others.filter((name) => /colli|wall|solid/i.test(name));
  if (similar.length > 0) notes.push(`Not taken as walls: ${named('layer', similar)}.`);
  return { layers: wallNames };
}

function unclear(map: TiledMap, reason: string, extra: Candidate[] = []): Error {
  const found = survey(map, map.layers);
  const candidates = [
    ...extra,
    ...layerCandidates(map),
    ...propertyCandidates(found),
    ...(found.hasShapes ? [{ label: 'tile collision shapes', options: { shapes: true } }] : []),
  ];
  if (candidates.length === 0) return importError('MALFORMED_MAP', map.file, 'the map has no tile or object layer');
  return importError('CHOICE_NEEDED', map.file, `choose what the walls are: ${reason}`, candidates);
}

/** A name may be a layer or a group, alone or with the groups above it. */
function findLayers(map: TiledMap, name: string): Layer[] {
  const paths = ({ path }: Layer): string[] => path.map((_, index) => path.slice(0, index + 1).join('/'));
  const found = findNamed(map.layers, name, (layer) => [...layer.path, ...paths(layer)]);
  if (found.length > 0) return found;
  const problem = `there is no tile or object layer called ${quote(name)}`;
  throw importError('UNKNOWN_NAME', map.file, problem, layerCandidates(map));
}

function findProperty(map: TiledMap, name: string): string {
  const found = survey(map, map.layers);
  const [spelled] = findNamed([...found.properties, ...map.tileProperties], name, (known) => [known]);
  if (spelled !== undefined) return spelled;
  const problem = `no tile or object has a property called ${quote(name)}`;
  throw importError('UNKNOWN_NAME', map.file, problem, propertyCandidates(found));
}

function layerCandidates(map: TiledMap): Candidate[] {
  const byName = new Map(map.layers.map((layer) => [layerName(layer), layer.kind]));
  return [...byName].map(([name, kind]) => ({ label: `${kind} layer ${quote(name)}`, options: { layers: [name] } }));
}

function propertyCandidates({ trueProperties }: Survey): Candidate[] {
  return [...trueProperties].map((property) => ({ label: `property ${quote(property)}`, options: { property } }));
}

function isEmpty({ chunks, objects }: Layer): boolean {
  return objects.length === 0 && chunks.every(({ gids }) => gids.every((gid) => gid === 0));
}

function survey(map: TiledMap, layers: Layer[]): Survey {
  const gids = new Set<number>();
  for (const layer of layers) forEachTile(layer, (gid) => gids.add(gid));
  const objects = layers.flatMap((layer) => layer.objects);
  const tiles = [...gids].map(map.tileOf).filter((tile): tile is Tile => tile !== undefined);
  const properties = [...tiles, ...objects].flatMap((owner) => [...owner.properties]);
  return {
    properties: new Set(properties.map(([name]) => name)),
    trueProperties: new Set(properties.filter(([, value]) => isTrue(value)).map(([name]) => name)),
    hasShapes: [...tiles, ...objects.map(({ tile }) => tile)].some((tile) => tile && tileShapes(tile).length > 0),
  };
}
