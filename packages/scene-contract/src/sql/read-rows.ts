import { MAX_SCENE_CELLS } from '../scene.js';
import { type Column, type Row, type Table, Undecodable } from '../tables.js';
import { show, UnreadBlob } from '../validation/rules.js';
import type { SqlDriver, SqlValue } from './driver.js';

interface Decoder {
  readonly encoding: string;
  decode(bytes: Uint8Array): string;
}

// Every engine has it, but the language's own library does not declare it.
declare const TextDecoder: new (encoding: string, options: { fatal: boolean; ignoreBOM: boolean }) => Decoder;

/** Reads a table that has all its columns. */
export function readRows(driver: SqlDriver, { name, columns }: Table): Row[] {
  const [[encoding]] = driver.select('PRAGMA encoding');
  const decoder = new TextDecoder(String(encoding), { fatal: true, ignoreBOM: true });
  const selection = columns.map((column) => `typeof(${column.name}), ${valueExpression(column)}`);
  return driver.select(`SELECT ${selection.join(', ')} FROM ${name}`).map((values) => {
    const row: Row = {};
    for (const [index, column] of columns.entries()) {
      row[column.name] = decode(column, values[2 * index], values[2 * index + 1], decoder);
    }
    return row;
  });
}

/**
 * Text is fetched as bytes, because drivers differ on NUL characters and silently mend bad UTF-8. A blob that cannot
 * be right is fetched as its length, which SQLite knows without reading it.
 */
function valueExpression({ name, type }: Column): string {
  const isWanted = type === 'BLOB' ? `length(${name}) = width * height AND length(${name}) <= ${MAX_SCENE_CELLS}` : '0';
  return `CASE typeof(${name})
    WHEN 'text' THEN CAST(${name} AS BLOB)
    WHEN 'blob' THEN CASE WHEN ${isWanted} THEN ${name} ELSE length(${name}) END
    ELSE ${name} END`;
}

function decode(column: Column, storedType: SqlValue, value: SqlValue, decoder: Decoder): unknown {
  if (storedType === 'blob') {
    if (column.type === 'JSON') return new Undecodable('must be JSON text, got a blob');
    // The copy is a plain array with a buffer of its own, whichever kind the driver gave.
    return typeof value === 'number' ? new UnreadBlob(value) : new Uint8Array(value as Uint8Array);
  }
  if (storedType !== 'text') return value;
  let text: string;
  try {
    text = decoder.decode(value as Uint8Array);
  } catch {
    return new Undecodable(`is not valid ${decoder.encoding.toUpperCase()}`);
  }
  if (column.type !== 'JSON') return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    return new Undecodable(`is not valid JSON: ${show(text)} (${(error as Error).message})`);
  }
}
