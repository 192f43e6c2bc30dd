import { type Column, TABLES, type Table } from '../tables.js';

function definitionOf(column: Column, table: Table): string {
  const definition = `${column.name} ${column.type === 'JSON' ? 'TEXT' : column.type}`;
  if (column !== table.columns[0]) return column.nullable ? definition : `${definition} NOT NULL`;
  if (table.single) return `${definition} PRIMARY KEY CHECK (id = 1)`;
  // SQLite lets a key that is no integer be NULL unless it is told otherwise.
  return `${definition} PRIMARY KEY${column.type === 'INTEGER' ? '' : ' NOT NULL'}`;
}

export function statementsToCreate(table: Table): string[] {
  const { name, columns, indexed } = table;
  const create = `CREATE TABLE ${name} (\n  ${columns.map((column) => definitionOf(column, table)).join(',\n  ')}\n)`;
  return indexed ? [create, `CREATE INDEX ${name}_${indexed} ON ${name} (${indexed})`] : [create];
}

/** The statements that create an empty scene file, without their semicolons. */
export const SCHEMA_STATEMENTS: readonly string[] = TABLES.filter(({ optional }) => !optional).flatMap(
  statementsToCreate,
);
