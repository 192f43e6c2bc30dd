import { createRequire } from 'node:module';
import { SceneError, type SqlDriver, type SqlValue } from '@navgym/scene-contract';
import type Sqlite from 'better-sqlite3';

let loaded: typeof Sqlite | undefined;

/** Loads better-sqlite3 on first use, so that this package can be imported where that failed to build. */
export function nativeSqlite(name: string): typeof Sqlite {
  if (loaded) return loaded;
  try {
    const Database: typeof Sqlite = createRequire(import.meta.url)('better-sqlite3');
    // The binary is not loaded until a database is opened.
    new Database(':memory:').close();
    loaded = Database;
    return loaded;
  } catch (cause) {
    const reason =
      'better-sqlite3 is not installed, or not built for this Node; install it again, or use @navgym/sqlite-web';
    throw new SceneError('NO_DRIVER', name, reason, { cause });
  }
}

export function hasNativeSqlite(): boolean {
  try {
    return Boolean(nativeSqlite(''));
  } catch {
    return false;
  }
}

export function codeOf(error: unknown): string {
  return (error as { code?: string }).code ?? '';
}

/** Whether SQLite failed because the file is damaged or of another kind. */
export function isNoDatabase(error: unknown): boolean {
  return codeOf(error) === 'SQLITE_NOTADB' || codeOf(error).startsWith('SQLITE_CORRUPT');
}

/** Lends a database to `use`, then closes it. */
export function withDatabase<Result>(database: Sqlite.Database, use: (database: Sqlite.Database) => Result): Result {
  try {
    return use(database);
  } finally {
    database.close();
  }
}

export function driverOf(database: Sqlite.Database): SqlDriver {
  return {
    select: (sql) => database.prepare(sql).raw().all() as SqlValue[][],
    execute(sql, runs): void {
      const statement = database.prepare(sql);
      for (const values of runs) statement.run(values);
    },
  };
}
