import { candidatesOf, describe, type Source } from '../../choosing/catalogue.js';
import { isObstacleName, isWallName } from '../../choosing/wall-words.js';
import type { SceneDraft } from '../../drafting/scene-draft.js';
import { type Candidate, importError, named, quote } from '../../import-error.js';
import { isTrue } from '../../reading/fields.js';
import { findNamed, foldName } from '../../reading/names.js';
import { type Layer, layerName } from './model.js';
import { type Survey, spellingsOf } from './survey.js';

const MOST_TILE_CANDIDATES = 12;

/** Fills the draft's selection from the caller's options, or else with the obvious choice. */
export function chooseWalls(draft: SceneDraft, survey: Survey): void {
  const { selection, options, catalogue } = draft;
  const { layers = [], property, shapes, walls = [], emptyIsWall } = options;
  selection.isExplicit = layers.length > 0 || property !== undefined || shapes === true;
  if (selection.isExplicit) takeAsked(draft, survey);
  else if (walls.length === 0) selection.take(obviousChoice(draft, survey));
  selection.takeRules({ walls: walls.filter((rule) => !isCountedLater(rule)) });
  if (walls.length > 0) selection.isExplicit = true;
  if (emptyIsWall || walls.includes('empty')) selection.take([catalogue.source('empty')]);
  if (walls.includes('overhang')) selection.take([catalogue.source('overhang')], '');
}

/** What these match is only known once the walls are drawn. */
function isCountedLater(rule: string): boolean {
  return rule === 'empty' || rule === 'overhang';
}

/** `layers` alone are walls. With `property` or `shapes` they limit where those apply. */
function takeAsked(draft: SceneDraft, survey: Survey): void {
  const { selection, catalogue, options } = draft;
  const asked = options.layers?.length ? options.layers.flatMap((name) => findLayers(draft, survey, name)) : undefined;
  const finer = [
    ...(options.property === undefined ? [] : [findProperty(draft, survey, options.property)]),
    ...(options.shapes ? [catalogue.source('shapes')] : []),
  ];
  if (finer.length === 0) {
    selection.take((asked ?? []).map((layer) => survey.sourceOf(layer)));
    return;
  }
  const names = asked && [...new Set(asked.map(layerName))];
  const where = names ? ` in ${named('layer', names)}` : '';
  const pieces = (asked ?? survey.layers).flatMap((layer) => survey.piecesIn(layer));
  const present = finer.filter((source) => pieces.some(({ sources }) => sources.includes(source)));
  const absent = finer.filter((source) => !present.includes(source));
  if (absent.length > 0) draft.notes.push(`No tile or object${where} has ${describe(absent)}, so that had no effect.`);
  selection.take(finer, present.length > 0 ? describe(present) + where : '', names);
}

function obviousChoice(draft: SceneDraft, survey: Survey): Source[] {
  const { catalogue, options } = draft;
  const used = catalogue.sources.filter(({ count }) => count > 0);
  const collides = used.filter(({ kind, name }) => kind === 'property' && foldName(String(name)) === 'collides');
  const wallLayers = survey.layers.filter(({ path }) => path.some(isWallName));
  const sourcesOf = (layers: Layer[]): Source[] => [...new Set(layers.map((layer) => survey.sourceOf(layer)))];

  const isOwn = ({ name }: Source): boolean =>
    survey.layers.some((layer) => survey.piecesIn(layer).some((it) => isTrue(it.ownProperties.get(String(name)))));
  if (collides.some(isOwn)) {
    // The property is the finer choice, unless a wall layer does without it.
    const rivals = wallLayers.filter((layer) => {
      const pieces = survey.piecesIn(layer);
      return pieces.length > 0 && !pieces.some(({ sources }) => collides.some((source) => sources.includes(source)));
    });
    // Each map of a world may have its own way.
    if (rivals.length === 0 || survey.maps.length > 1) return [...sourcesOf(rivals), ...collides];
    const both = [...sourcesOf(rivals), ...collides];
    const together = { label: `${describe(both)} together`, options: { walls: both.map(({ rule }) => rule) } };
    throw unclear(draft, survey, `it has both ${describe(both)}`, [together]);
  }
  const wallNames = [...new Set(wallLayers.map(({ path }) => path.find(isWallName) as string))];
  if (new Set(wallNames.map(foldName)).size > 1 && survey.maps.length === 1) {
    const together = { label: `${named('layer', wallNames)} together`, options: { layers: wallNames } };
    throw unclear(draft, survey, `it has ${named('layer', wallNames)}`, [together]);
  }
  if (wallLayers.length > 0 || collides.length > 0 || options.emptyIsWall)
    return [...sourcesOf(wallLayers), ...collides];

  const telling = used.filter(({ kind, name }) => kind === 'shapes' || (kind !== 'tile' && isTelling(String(name))));
  if (telling.length > 0) return telling;
  throw unclear(draft, survey, 'no layer, property, class or terrain is named like a wall, and no tile has a shape');
}

/** A layer's name comes after those of its groups, and a property's value after its name. */
function isTelling(name: string): boolean {
  return /^(walkable|passable)=false$/i.test(name) || name.split(/\/|.*=/).some(isObstacleName);
}

function unclear(draft: SceneDraft, survey: Survey, reason: string, extra: Candidate[] = []): Error {
  const used = draft.catalogue.sources.filter(({ count }) => count > 0);
  const ofKind = (...kinds: string[]): Source[] => used.filter(({ kind }) => kinds.includes(kind));
  const area = survey.maps.reduce((sum, { size }) => sum + (size ? size.width * size.height : Infinity), 0);
  const painted = survey.layers.filter((layer) => layer.kind === 'tile' && survey.sourceOf(layer).count > 0);
  // Such layers hold walls and floor alike, so only their tiles can tell them apart.
  const areAllFull = ofKind('tile').length > 1 && painted.every((layer) => survey.sourceOf(layer).count >= area);
  const tiles = areAllFull ? ofKind('tile').sort((a, b) => b.count - a.count) : [];
  const candidates = [
    ...extra,
    ...layerCandidates(survey.layers.filter((layer) => !areAllFull || !painted.includes(layer))),
    ...propertyCandidates(draft),
    ...ofKind('shapes').map((source) => ({ label: describe([source]), options: { shapes: true } })),
    ...candidatesOf([...ofKind('class', 'terrain'), ...tiles.slice(0, MOST_TILE_CANDIDATES)]),
  ];
  const { name } = draft.file;
  if (candidates.length === 0) return importError('MALFORMED_MAP', name, 'the map has no tile or object layer');
  return importError('CHOICE_NEEDED', name, `choose what the walls are: ${reason}`, candidates);
}

function findLayers({ file }: SceneDraft, { layers }: Survey, name: string): Layer[] {
  const found = findNamed(layers, name, spellingsOf);
  if (found.length > 0) return found;
  const problem = `there is no tile or object layer called ${quote(name)}`;
  throw importError('UNKNOWN_NAME', file.name, problem, layerCandidates(layers));
}

function findProperty(draft: SceneDraft, survey: Survey, name: string): Source {
  const inUse = survey.layers.flatMap((layer) => survey.piecesIn(layer).flatMap((it) => [...it.properties.keys()]));
  const known = new Set([...inUse, ...survey.maps.flatMap(({ tileProperties }) => [...tileProperties])]);
  const [spelled] = findNamed([...known], name, (each) => [each]);
  if (spelled !== undefined) return draft.catalogue.source('property', spelled);
  const problem = `no tile or object has a property called ${quote(name)}`;
  throw importError('UNKNOWN_NAME', draft.file.name, problem, propertyCandidates(draft));
}

function layerCandidates(layers: Layer[]): Candidate[] {
  const byName = new Map(layers.map((layer) => [layerName(layer), layer.kind]));
  return [...byName].map(([name, kind]) => ({ label: `${kind} layer ${quote(name)}`, options: { layers: [name] } }));
}

function propertyCandidates({ catalogue }: SceneDraft): Candidate[] {
  return catalogue.sources
    .filter(({ kind, name, count }) => kind === 'property' && count > 0 && !String(name).includes('='))
    .map((source) => ({ label: describe([source]), options: { property: String(source.name) } }));
}
