import {
  type Candidate,
  commandLineFlags,
  findMaps,
  type ImportOptions,
  type ImportResult,
  importMap,
  isImportError,
  MAX_MAP_FILE_BYTES,
  neighboursAmong,
} from '@navgym/importers';
import { expose, transfer } from 'comlink';
import type { Entry, Progress } from './entry.js';

const MEGABYTE = 1024 * 1024;
/** Of a larger set of files, only those that are named like maps are looked into. */
const MOST_BYTES_TO_SEARCH = 64 * MEGABYTE;
const MAP_NAME = /\.(tmx|tmj|json|world|ldtk|ya?ml|map|scen|csv|txt)$/i;

export interface MapRequest {
  map: Entry;
  /** The files that came with the map or for it. */
  beside: Entry[];
  /** Files from before, for whatever is not among those. */
  earlier: Entry[];
  options: ImportOptions;
}

export interface Imported extends ImportResult {
  /** Options that give this result, with every wall spelled as a rule. */
  options: ImportOptions;
  flags: string;
}

export type MapOutcome = Imported | { question: string; candidates: Candidate[] } | { missing: string[] };

/** The last import's files. A browser cannot read a file again once an editor has saved over it. */
let contents = new Map<number, Uint8Array>();

async function readEntry({ name, file }: Entry, progress: Progress): Promise<Uint8Array> {
  if (file.size > MAX_MAP_FILE_BYTES) {
    throw new Error(`${name}: a map's file may hold at most ${MAX_MAP_FILE_BYTES / MEGABYTE} MB`);
  }
  const bytes = new Uint8Array(file.size);
  for (let at = 0; at < bytes.length; at += 4 * MEGABYTE) {
    progress(`Reading ${name}`, at / bytes.length);
    const piece = await file
      .slice(at, at + 4 * MEGABYTE)
      .arrayBuffer()
      .catch((cause) => {
        throw new Error(`${name}: cannot be read. If it has changed since it was chosen, open it again.`, { cause });
      });
    bytes.set(new Uint8Array(piece), at);
  }
  return bytes;
}

/** The options that say what to import, with `walls` in place of all that say what the walls are. */
function spelledOut({ level, world, depth }: ImportOptions, { choices }: ImportResult): ImportOptions {
  const rules = choices.filter(({ taken }) => taken).map(({ rule }) => rule);
  return { world, level, depth, walls: rules.length > 0 ? rules : ['none'] };
}

const mapFiles = {
  /** The ids of the files that could be the map. */
  async findMaps(entries: Entry[], progress: Progress): Promise<number[]> {
    const isSmall = entries.reduce((sum, { file }) => sum + file.size, 0) <= MOST_BYTES_TO_SEARCH;
    const searched = entries.filter(
      ({ name, file }) => isSmall || (MAP_NAME.test(name) && file.size <= MAX_MAP_FILE_BYTES),
    );
    const likely: { name: string; id: number; bytes: Uint8Array }[] = [];
    for (const [index, entry] of searched.entries()) {
      progress(`Looking through ${searched.length} files`, index / searched.length);
      const file = { ...entry, bytes: await readEntry(entry, () => undefined) };
      if (findMaps([file]).length > 0) likely.push(file);
    }
    const maps = new Set<unknown>(findMaps(likely));
    return likely.filter((file) => maps.has(file)).map(({ id }) => id);
  },

  async importMap({ map, beside, earlier, options }: MapRequest, progress: Progress): Promise<MapOutcome> {
    const before = contents;
    const used = new Map<number, Uint8Array>();
    const bytesOf = async (entry: Entry): Promise<Uint8Array> => {
      const bytes = used.get(entry.id) ?? before.get(entry.id) ?? (await readEntry(entry, progress));
      used.set(entry.id, bytes);
      progress(`Finding the walls of ${map.name}`);
      return bytes;
    };
    const [near, far] = [beside, earlier].map((entries) => neighboursAmong(entries, bytesOf));
    const neighbours: ImportOptions = {
      read: (path) => near.read(path) ?? far.read(path),
      // Files that were added one by one have no folder.
      list: async (folder) => [...new Set([...(await near.list(folder)), ...(await near.list('.'))])],
    };
    try {
      const result = await importMap({ name: map.name, bytes: await bytesOf(map) }, { ...options, ...neighbours });
      const kept = earlier.filter(({ id }) => used.has(id)).map(({ name }) => name);
      if (kept.length > 0) result.notes.push(`Used from before: ${kept.join(', ')}.`);
      contents = used;
      const spelled = spelledOut(options, result);
      const { blocked, shapeIds } = result.scene.grid;
      return transfer({ ...result, options: spelled, flags: commandLineFlags(spelled) }, [
        blocked.buffer,
        shapeIds.buffer,
      ]);
    } catch (error) {
      if (!isImportError(error)) throw error;
      if (error.missing.length > 0 && !error.message.includes('cannot be read')) return { missing: error.missing };
      if (error.candidates.length === 0) throw error;
      return { question: error.summary, candidates: error.candidates };
    }
  },
};

export type MapFiles = typeof mapFiles;

expose(mapFiles);
