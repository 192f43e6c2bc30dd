import type { ImportOptions } from './map-import.js';

/**
 * Why a map was not imported: it is no map (`UNKNOWN_FORMAT`), several were given (`SEVERAL_MAPS`), it is damaged
 * (`MALFORMED_MAP`), a neighbour is absent (`MISSING_FILE`), it is past a limit (`MAP_TOO_LARGE`), an option names
 * something that it lacks (`UNKNOWN_NAME`), or what to import is unclear (`CHOICE_NEEDED`).
 */
export type ImportErrorCode =
  | 'UNKNOWN_FORMAT'
  | 'SEVERAL_MAPS'
  | 'MALFORMED_MAP'
  | 'MISSING_FILE'
  | 'MAP_TOO_LARGE'
  | 'UNKNOWN_NAME'
  | 'CHOICE_NEEDED';

const CODES: readonly ImportErrorCode[] = [
  'UNKNOWN_FORMAT',
  'SEVERAL_MAPS',
  'MALFORMED_MAP',
  'MISSING_FILE',
  'MAP_TOO_LARGE',
  'UNKNOWN_NAME',
  'CHOICE_NEEDED',
];

/** One way to go on after an {@link ImportError}. */
export interface Candidate {
  /** Describes it for people. */
  label: string;
  /** Lay these over the options that were given, and import again. */
  options: ImportOptions;
}

/** A map could not be imported. The message names the file, the place and the cause, then lists any candidates. */
export interface ImportError extends Error {
  /** The kind of fault. */
  code: ImportErrorCode;
  /** The file at fault, which may be a neighbour of the map. */
  file: string;
  /** The message without its list of candidates. */
  summary: string;
  /** What could be chosen, for `CHOICE_NEEDED` and `UNKNOWN_NAME`. Otherwise empty. */
  candidates: Candidate[];
  /** For `MISSING_FILE`, every file that is known to be absent, as the map names it. Otherwise empty. */
  missing: string[];
}

/** Tells an {@link ImportError} from other errors, also across ESM and CJS copies. */
export function isImportError(error: unknown): error is ImportError {
  return error instanceof Error && 'candidates' in error && CODES.includes((error as ImportError).code);
}

export function importError(
  code: ImportErrorCode,
  file: string,
  problem: string,
  candidates: Candidate[] = [],
): ImportError {
  const summary = printable(`${file}: ${problem}`);
  const message = [summary, ...candidates.map(({ label }) => `  ${label}`)].join('\n');
  return Object.assign(new Error(message), { name: 'ImportError', code, file, summary, candidates, missing: [] });
}

export function malformed(file: string, place: string, problem: string): ImportError {
  return importError('MALFORMED_MAP', file, place ? `${place}: ${problem}` : problem);
}

const LONGEST_QUOTE = 120;

/** Shows a value from a file inside a message: in quotes, on one line, and cut short. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return value === undefined ? 'nothing' : String(value);
  return `"${printable(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value)}"`;
}

/** "layer "a"", or "layers "a", "b"". */
export function named(noun: string, names: readonly unknown[]): string {
  const plural = noun.replace(/y$/, 'ie').replace(/ss$/, 'sse');
  return `${names.length === 1 ? noun : `${plural}s`} ${names.map(quote).join(', ')}`;
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0];
}

function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
