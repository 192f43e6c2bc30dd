import { sceneFromRows } from '../mapping/from-rows.js';
import type { SceneRows } from '../mapping/scene-rows.js';
import { SCHEMA_VERSION, type Scene } from '../scene.js';
import { refuseViolations, SceneError, type Violation } from '../scene-error.js';
import { MAX_TABLE_ROWS, TABLES, type Table } from '../tables.js';
import { TOO_MANY_ROWS, type UncheckedRows, validateRows } from '../validation/validate.js';
import type { SqlDriver } from './driver.js';
import { readRows } from './read-rows.js';

/** SQLite's words for a corrupt file. Drivers agree on these, but not on error codes. */
const CORRUPTION = /malformed|not a database|unsupported file format/;

/** Reads and validates the scene in an open database, using only queries. Throws a `SceneError` that calls it `name`. */
export function readScene(driver: SqlDriver, name: string): Scene {
  const violations: Violation[] = [];
  const tables: UncheckedRows = {};
  try {
    refuseNewerSchema(driver, name);
    for (const table of TABLES) {
      if (table.optional && columnsOf(driver, table.name).length === 0) {
        tables[table.name] = [];
        continue;
      }
      const reasons = reasonsNotToRead(driver, table);
      for (const reason of reasons) violations.push({ table: table.name, row: null, reason });
      if (reasons.length === 0) tables[table.name] = readRows(driver, table);
    }
  } catch (cause) {
    if (cause instanceof SceneError) throw cause;
    const message = cause instanceof Error ? cause.message : String(cause);
    if (CORRUPTION.test(message)) throw new SceneError('DAMAGED', name, `the file is damaged: ${message}`, { cause });
    throw new SceneError('UNREADABLE', name, `cannot be read: ${message}`, { cause });
  }
  refuseViolations(name, violations.concat(validateRows(tables)));
  return sceneFromRows(tables as unknown as SceneRows);
}

/** Comes first, since a later version may have any other tables and columns. */
function refuseNewerSchema(driver: SqlDriver, name: string): void {
  if (!columnsOf(driver, 'metadata').includes('schema_version') || isRecursive(driver, 'metadata')) return;
  const version = driver.select('SELECT schema_version FROM metadata LIMIT 1')[0]?.[0];
  if (typeof version !== 'number' || version <= SCHEMA_VERSION) return;
  const reason = `schema version ${version} is newer than version ${SCHEMA_VERSION}, which this navgym reads; update navgym`;
  throw new SceneError('NEWER_SCHEMA', name, reason);
}

function reasonsNotToRead(driver: SqlDriver, { name, columns }: Table): string[] {
  const present = columnsOf(driver, name);
  if (present.length === 0) return ['the table is missing'];
  const missing = columns.filter((column) => !present.includes(column.name));
  if (missing.length > 0) return missing.map((column) => `the column ${column.name} is missing`);
  if (isRecursive(driver, name)) return ['must not be a recursive view, since one may never end'];
  const excess = driver.select(`SELECT 1 FROM ${name} LIMIT 1 OFFSET ${MAX_TABLE_ROWS}`);
  return excess.length > 0 ? [TOO_MANY_ROWS] : [];
}

function columnsOf(driver: SqlDriver, table: string): string[] {
  return driver.select(`PRAGMA table_xinfo(${table})`).map(([, name]) => String(name).toLowerCase());
}

function isRecursive(driver: SqlDriver, table: string): boolean {
  return driver.select(`EXPLAIN QUERY PLAN SELECT * FROM ${table}`).some((step) => step.includes('RECURSIVE STEP'));
}
