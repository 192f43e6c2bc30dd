/** What SQLite stores. An integer beyond 2^53 may be rounded: the reader refuses it. */
export type SqlValue = string | number | Uint8Array | null;

/** All that scenes need from an open SQLite database. Both methods throw what the database throws. */
export interface SqlDriver {
  /** Runs a query and returns its rows, each as values in column order. */
  select(sql: string): SqlValue[][];
  /** Runs one statement once for each list of values, which fill its `?` marks. */
  execute(sql: string, runs: Iterable<SqlValue[]>): void;
}
