import type { Scene } from '../scene.js';
import { type Column, type Row, TABLES } from '../tables.js';
import { validRowsOf } from '../validation/validate.js';
import type { SqlDriver, SqlValue } from './driver.js';
import { SCHEMA_STATEMENTS } from './schema.js';

/**
 * Creates the tables in an empty database and fills them, in one transaction. An invalid scene throws a `SceneError`
 * that calls it `name`, before anything is written.
 */
export function writeScene(driver: SqlDriver, scene: Scene, name: string): void {
  const tables = validRowsOf(scene, name);
  for (const statement of ['BEGIN', ...SCHEMA_STATEMENTS]) driver.execute(statement, [[]]);
  for (const { name: table, columns } of TABLES) {
    driver.execute(
      `INSERT INTO ${table} VALUES (${columns.map(() => '?').join(', ')})`,
      tables[table].map((row: Row) => columns.map((column) => encode(column, row[column.name]))),
    );
  }
  driver.execute('COMMIT', [[]]);
}

function encode(column: Column, value: unknown): SqlValue {
  return column.type === 'JSON' && value !== null ? JSON.stringify(value) : (value as SqlValue);
}
