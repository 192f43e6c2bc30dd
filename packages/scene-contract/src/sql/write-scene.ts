import type { Scene } from '../scene.js';
import { type Column, type Row, TABLES } from '../tables.js';
import { validRowsOf } from '../validation/validate.js';
import type { SqlDriver, SqlValue } from './driver.js';
import { statementsToCreate } from './schema.js';

/**
 * Creates the tables in an empty database and fills them, in one transaction. An invalid scene throws a `SceneError`
 * that calls it `name`, before anything is written.
 */
export function writeScene(driver: SqlDriver, scene: Scene, name: string): void {
  const tables = validRowsOf(scene, name);
  const written = TABLES.filter((table) => !table.optional || tables[table.name].length > 0);
  // Unlike BEGIN, this also works inside a transaction of the caller's.
  for (const statement of ['SAVEPOINT scene', ...written.flatMap(statementsToCreate)]) driver.execute(statement, [[]]);
  for (const { name: table, columns } of written) {
    driver.execute(
      `INSERT INTO ${table} VALUES (${columns.map(() => '?').join(', ')})`,
      tables[table].map((row: Row) => columns.map((column) => encode(column, row[column.name]))),
    );
  }
  driver.execute('RELEASE scene', [[]]);
}

function encode(column: Column, value: unknown): SqlValue {
  return column.type === 'JSON' && value !== null ? JSON.stringify(value) : (value as SqlValue);
}
