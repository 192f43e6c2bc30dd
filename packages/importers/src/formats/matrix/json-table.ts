import { importError, malformed, named, quote } from '../../import-error.js';
import { isRecord } from '../../reading/fields.js';
import { requireGridSize } from '../../reading/limits.js';
import { parseJson } from '../../reading/parse-json.js';
import { cellValue, type Table } from './table.js';

/** Reads a list of rows, alone or as the only such field of an object. */
export function readJsonTable(file: string, text: string): Table {
  const rows = findRows(file, parseJson(file, text));
  const width = Array.isArray(rows[0]) ? rows[0].length : 0;
  if (width === 0) throw malformed(file, 'row 1', `expected a list of numbers, got ${quote(rows[0])}`);
  requireGridSize(file, width, rows.length);
  return rows.map((row, index) => {
    const place = `row ${index + 1}`;
    if (!Array.isArray(row)) throw malformed(file, place, `expected a list of numbers, got ${quote(row)}`);
    if (row.length !== width) throw malformed(file, place, `the row has ${row.length} cells, but row 1 has ${width}`);
    const values = row.map(cellValue);
    const wrong = values.findIndex(Number.isNaN);
    if (wrong >= 0)
      throw malformed(file, `${place}, column ${wrong + 1}`, `expected a number, got ${quote(row[wrong])}`);
    return values;
  });
}

function findRows(file: string, json: unknown): unknown[] {
  if (Array.isArray(json)) return json;
  const fields = isRecord(json) ? json : {};
  const keys = Object.keys(fields).filter((key) => Array.isArray(fields[key]) && Array.isArray(fields[key][0]));
  if (keys.length === 1) return fields[keys[0]] as unknown[];
  const found = keys.length > 1 ? `it has a matrix in each of the ${named('field', keys)}` : 'it has no list of rows';
  throw importError('UNKNOWN_FORMAT', file, `the JSON is not a Tiled map, an LDtk project or one matrix: ${found}`);
}
