import type { Box } from '../../drafting/geometry.js';
import type { SceneDraft } from '../../drafting/scene-draft.js';
import { type Candidate, importError, named, quote } from '../../import-error.js';
import type { MapFile } from '../../map-import.js';
import { decodeText } from '../../reading/decode-text.js';
import { Fields } from '../../reading/fields.js';
import { findNamed } from '../../reading/names.js';
import { parseJson } from '../../reading/parse-json.js';
import { Definitions } from './definitions.js';

/** A level with its layers, placed in pixels. */
export interface Level extends Box {
  name: string;
  layers: Fields[];
}

/** The levels to import, and the name of the level or world that they make up. */
export interface Selection {
  levels: Level[];
  part: string;
  version: string;
  definitions: Definitions;
}

interface World {
  name: string;
  layout: string;
  levels: Fields[];
}

/** Reads a project or a lone level file, and picks and places the levels that the options ask for. */
export async function selectLevels(draft: SceneDraft): Promise<Selection> {
  const project = parseFile(draft.file);
  const about = { version: project.text('jsonVersion'), definitions: new Definitions(project) };
  const { level: levelName, world: worldName } = draft.options;
  let worlds = readWorlds(project);
  if (worldName !== undefined) {
    const found = findNamed(worlds, worldName, ({ name }) => [name]);
    const problem = `there is no world called ${quote(worldName)}`;
    if (found.length === 0) throw importError('UNKNOWN_NAME', project.file, problem, worldCandidates(worlds));
    worlds = found;
  }
  if (levelName !== undefined) {
    const all = worlds.flatMap((world) => world.levels.map((level) => ({ world, level })));
    const found = findNamed(all, levelName, ({ level }) => [level.text('identifier'), level.text('iid')]);
    if (found.length === 1) {
      if (draft.options.depth !== undefined) draft.notes.push('The option depth has no effect on a single level.');
      const levels = await loadLevels(draft, [found[0].level]);
      return { levels, part: levels[0].name, ...about };
    }
    const owners =
      found.length > 0 ? found.map(({ world }) => world) : findNamed(worlds, levelName, ({ name }) => [name]);
    const problem = `there is no level called ${quote(levelName)}`;
    if (owners.length === 0) throw importError('UNKNOWN_NAME', project.file, problem, levelCandidates(worlds));
    worlds = owners;
  }
  if (worlds.length > 1) {
    throw importError('CHOICE_NEEDED', project.file, 'choose a world: there are several', worldCandidates(worlds));
  }
  return { levels: await stitch(draft, worlds[0]), part: worlds[0].name, ...about };
}

function parseFile({ name, bytes }: MapFile): Fields {
  return new Fields(name, '', parseJson(name, decodeText(bytes)));
}

function readWorlds(project: Fields): World[] {
  if (project.has('layerInstances')) return [{ name: '', layout: 'LinearHorizontal', levels: [project] }];
  const holders = project.list('worlds').length > 0 ? project.records('worlds') : [project];
  const worlds = holders
    .map((world) => ({
      name: world.text('identifier'),
      // Projects from before LDtk had a world map give their levels no position.
      layout: world.text('worldLayout') || 'LinearHorizontal',
      levels: world.records('levels'),
    }))
    .filter(({ levels }) => levels.length > 0);
  if (worlds.length === 0) throw project.fault('the project has no levels');
  return worlds;
}

function worldCandidates(worlds: World[]): Candidate[] {
  return worlds
    .filter(({ name }) => name)
    .map(({ name }) => ({ label: `world ${quote(name)}`, options: { world: name } }));
}

function levelCandidates(worlds: World[]): Candidate[] {
  return worlds.flatMap(({ name: world, levels }) =>
    levels.map((fields) => {
      const level = fields.text('identifier');
      if (worlds.length === 1) return { label: `level ${quote(level)}`, options: { level } };
      return { label: `level ${quote(level)} of world ${quote(world)}`, options: { world, level } };
    }),
  );
}

async function loadLevels({ neighbours }: SceneDraft, entries: Fields[]): Promise<Level[]> {
  const levels: Level[] = [];
  for (const entry of entries) {
    const name = entry.text('identifier');
    const level = entry.at(`level ${quote(name)}`);
    const path = level.has('layerInstances') ? '' : level.text('externalRelPath');
    const file = path ? await neighbours.seek(level, 'level file', path) : undefined;
    if (file || !path) levels.push(readLevel(name, file ? parseFile(file).at(level.place) : level));
  }
  neighbours.requireAll();
  return levels;
}

function readLevel(name: string, level: Fields): Level {
  if (!level.has('layerInstances')) throw level.wrong('layerInstances', 'a list');
  const layers = level
    .records('layerInstances')
    .map((layer) => layer.at(`${level.place}, layer ${quote(layer.text('__identifier'))}`));
  return { name, x: 0, y: 0, width: level.whole('pxWid', 1), height: level.whole('pxHei', 1), layers };
}

async function stitch(draft: SceneDraft, world: World): Promise<Level[]> {
  const entries = levelsAtDepth(draft, world);
  const levels = await loadLevels(draft, entries);
  let end = 0;
  for (const [index, level] of levels.entries()) {
    const entry = entries[index];
    // A linear layout stores no positions. Each level starts on a grid line, so that its cells stay whole.
    const grid = level.layers.reduce((widest, layer) => Math.max(widest, layer.whole('__gridSize', 1)), 1);
    const start = Math.ceil(end / grid) * grid;
    if (world.layout === 'LinearHorizontal') [level.x, end] = [start, start + level.width];
    else if (world.layout === 'LinearVertical') [level.y, end] = [start, start + level.height];
    else [level.x, level.y] = [entry.whole('worldX'), entry.whole('worldY')];
  }
  return levels;
}

function levelsAtDepth(draft: SceneDraft, world: World): Fields[] {
  const depthOf = (level: Fields): number => level.number('worldDepth', 0);
  const depths = [...new Set(world.levels.map(depthOf))].sort((a, b) => Math.abs(a) - Math.abs(b));
  const { depth = depths[0] } = draft.options;
  if (!depths.includes(depth)) {
    const candidates = depths.map((known) => ({ label: `depth ${known}`, options: { depth: known } }));
    throw importError('UNKNOWN_NAME', draft.file.name, `no level is at depth ${depth}`, candidates);
  }
  const others = depths.filter((known) => known !== depth);
  if (others.length > 0) draft.notes.push(`The levels at ${named('depth', others)} were left out.`);
  return world.levels.filter((level) => depthOf(level) === depth);
}
