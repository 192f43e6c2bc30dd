export type Column = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array;

/** Tiny, so that lists first grow before any code is optimised: engines recompile when a field first changes. */
export const FIRST_ROOM = 1;

/** A longer copy of a typed array. */
export function lengthened<Kind extends Column>(column: Kind, length: number): Kind {
  const copy = new (column.constructor as new (length: number) => Kind)(length);
  copy.set(column);
  return copy;
}

export interface ColumnType<Kind extends Column = Column> {
  new (length: number): Kind;
  new (buffer: ArrayBuffer): Kind;
  readonly BYTES_PER_ELEMENT: number;
}

interface ColumnOptions {
  /** Values in each row. Default 1. */
  width?: number;
  /** What a new row holds, and what a snapshot that lacks the column is read as. Default 0. */
  initial?: number;
  /** Whether a snapshot with rows is damaged if it lacks the column. Default false. */
  isRequired?: boolean;
}

export interface Declaration extends Required<ColumnOptions> {
  /** Its name in snapshots, which must never change; null for scratch that no tick leaves anything in. */
  section: string | null;
  type: ColumnType;
  values: Column;
}

/** The columns that one layer keeps for the rows of a table. Only that layer's methods and phases write to them. */
export class ColumnSet {
  readonly declarations: Declaration[] = [];

  /** Makes room for `capacity` rows. */
  grow(capacity: number): void {
    for (const [field, values] of Object.entries(this)) {
      const declaration = this.declarations.find((candidate) => candidate.values === values);
      if (!declaration) continue;
      declaration.values = lengthened(declaration.values, capacity * declaration.width);
      Reflect.set(this, field, declaration.values);
    }
  }

  protected column<Kind extends Column>(section: string | null, type: ColumnType<Kind>, options?: ColumnOptions): Kind {
    const { width = 1, initial = 0, isRequired = false } = options ?? {};
    const values = new type(width);
    this.declarations.push({ section, type, width, initial, isRequired, values });
    return values;
  }
}
