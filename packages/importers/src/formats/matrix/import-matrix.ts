import { SceneDraft } from '../../drafting/scene-draft.js';
import { importError, named } from '../../import-error.js';
import type { ImportOptions, ImportResult, MapFile } from '../../map-import.js';
import { decodeText } from '../../reading/decode-text.js';
import { readCsvTable } from './csv-table.js';
import { readJsonTable } from './json-table.js';
import type { Table } from './table.js';

/**
 * Imports a CSV or JSON matrix of numbers, first row at the top. Every number but 0 is a wall unless `values` lists
 * the walls. Rejects with an `ImportError`.
 */
export async function importMatrix(file: MapFile, options: ImportOptions = {}): Promise<ImportResult> {
  const draft = new SceneDraft('matrix', file, options);
  const text = decodeText(file.bytes);
  const rows = /^\s*([[{]|\/[/*])/.test(text)
    ? readJsonTable(file.name, text)
    : readCsvTable(file.name, file.bytes, draft.notes);
  const values = options.values?.length ? new Set(options.values) : undefined;
  if (!values) requirePlainZero(file.name, rows);
  const isWall = (col: number, row: number): boolean => (values ? values.has(rows[row][col]) : rows[row][col] !== 0);
  const walls = values ? named('value', [...values]) : 'every value but 0';
  return draft.finishPlain({ width: rows[0].length, height: rows.length, isWall }, walls);
}

/** Tiled's CSV export writes -1 for an empty cell and 0 for a tile, while occupancy grids write -1 for the unknown. */
function requirePlainZero(file: string, rows: Table): void {
  if (!rows.some((row) => Array.prototype.includes.call(row, -1))) return;
  throw importError('CHOICE_NEEDED', file, 'choose what the walls are: -1 could be an empty cell or a wall', [
    { label: 'every value but -1', options: { values: [-1], invert: true } },
    { label: 'every value but 0', options: { values: [0], invert: true } },
  ]);
}
