import { SceneError, type SqlDriver, type SqlValue } from '@navgym/scene-contract';
import initSqlJs, { type Database, type SqlJsStatic } from 'sql.js';

let engine: Promise<SqlJsStatic> | undefined;

/** Starts sql.js on the first call. Later calls share it, unless it failed to start. */
export async function startEngine(wasmUrl: URL | string | undefined, name: string): Promise<SqlJsStatic> {
  engine ??= start(wasmUrl?.toString());
  try {
    return await engine;
  } catch (cause) {
    engine = undefined;
    const problem = cause instanceof Error ? cause.message : String(cause);
    const reason = `SQLite could not start (${problem}); set wasmUrl to where sql.js/dist/sql-wasm.wasm is served`;
    throw new SceneError('NO_DRIVER', name, reason, { cause });
  }
}

async function start(wasmUrl: string | undefined): Promise<SqlJsStatic> {
  if (wasmUrl === undefined) return initSqlJs();
  const isFetchable = 'location' in globalThis || /^(https?|data|blob):/.test(wasmUrl);
  if (!isFetchable) return initSqlJs({ locateFile: () => wasmUrl });
  // sql.js remembers a failed start for good, so it only gets a file that has arrived whole.
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`${wasmUrl} answered ${response.status}`);
  const wasmBinary = await response.arrayBuffer();
  if (!WebAssembly.validate(wasmBinary)) throw new Error(`${wasmUrl} is not WebAssembly`);
  return initSqlJs({ wasmBinary });
}

/** Lends a database to `use` as a driver, then closes it. */
export function withDriver<Result>(database: Database, use: (driver: SqlDriver) => Result): Result {
  try {
    return use({
      select: (sql): SqlValue[][] => database.exec(sql)[0]?.values ?? [],
      execute(sql, runs): void {
        const statement = database.prepare(sql);
        for (const values of runs) statement.run(values);
        statement.free();
      },
    });
  } finally {
    database.close();
  }
}
