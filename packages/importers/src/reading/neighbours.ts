import { importError, isImportError, messageOf, quote } from '../import-error.js';
import type { MapFile, ReadFile } from '../map-import.js';
import { requireFileSize } from './limits.js';

/** Where a file mentions another. */
export interface Referrer {
  file: string;
  place: string;
}

/** Fetches the files that a map refers to. */
export class Neighbours {
  constructor(
    private readonly read: ReadFile | undefined,
    private readonly notes: string[],
  ) {}

  /** Looks where the reference says, then beside the referrer: paths often date from another machine. */
  async fetch(from: Referrer, kind: string, reference: string): Promise<MapFile> {
    const subject = `${from.place ? `${from.place}: ` : ''}the ${kind} ${quote(reference)}`;
    const stated = resolvePath(from.file, reference);
    let problem = `was not found at ${stated}`;
    for (const name of new Set([stated, resolvePath(from.file, baseName(reference))])) {
      let bytes: Uint8Array | undefined;
      try {
        bytes = await this.read?.(name);
      } catch (error) {
        if (isImportError(error)) throw error;
        if ((error as { code?: string } | undefined)?.code !== 'ENOENT')
          problem = `cannot be read: ${messageOf(error)}`;
      }
      if (!bytes) continue;
      if (name !== stated) this.notes.push(`The ${kind} ${quote(reference)} is missing, so ${quote(name)} was used.`);
      requireFileSize({ name, bytes });
      return { name, bytes };
    }
    throw importError('MISSING_FILE', from.file, `${subject} ${problem}`);
  }
}

/** Joins a reference to the folder of the file that holds it. */
export function resolvePath(referrer: string, reference: string): string {
  const isAbsolute = /^([a-z][a-z\d+.-]*:)?[/\\]/i.test(reference);
  const parts: string[] = [];
  for (const part of [...(isAbsolute ? [] : splitPath(referrer).slice(0, -1)), ...splitPath(reference)]) {
    if (part === '..' && parts.at(-1) && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function splitPath(path: string): string[] {
  return path.split(/[/\\]/);
}

export function baseName(path: string): string {
  return splitPath(path).at(-1) ?? '';
}
