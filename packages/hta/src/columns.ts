export type Column = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array;

/** A longer copy of a typed array. */
export function lengthened<Kind extends Column>(column: Kind, length: number): Kind {
  const copy = new (column.constructor as new (length: number) => Kind)(length);
  copy.set(column);
  return copy;
}

/**
 * Rows kept as one typed array for each field. A subclass declares its columns with room for one row; a column may hold
 * several values for each row. A new row takes the lowest free id, so ids depend on nothing but the table's contents.
 */
export class Table {
  /** One more than the highest id in use. */
  count = 0;
  /** 0 for a free row. Otherwise it tells this row from all others that have had its id. */
  serial = new Uint32Array(1);
  private firstMaybeFree = 0;

  columns(): [name: string, column: Column][] {
    return Object.entries(this).filter(([, value]) => ArrayBuffer.isView(value));
  }

  /** Takes a row with every value 0. */
  add(serial: number): number {
    let id = this.firstMaybeFree;
    while (id < this.count && this.serial[id] !== 0) id++;
    this.firstMaybeFree = id + 1;
    if (id === this.count) this.resize(id + 1);
    this.serial[id] = serial;
    return id;
  }

  delete(id: number): void {
    const capacity = this.serial.length;
    for (const [, column] of this.columns()) {
      const width = column.length / capacity;
      column.fill(0, id * width, (id + 1) * width);
    }
    this.firstMaybeFree = Math.min(this.firstMaybeFree, id);
    while (this.count > 0 && this.serial[this.count - 1] === 0) this.count--;
    this.firstMaybeFree = Math.min(this.firstMaybeFree, this.count);
  }

  /** Empties the table and makes it `count` rows long, for the caller to fill. */
  reset(count: number): void {
    for (const [, column] of this.columns()) column.fill(0);
    this.firstMaybeFree = 0;
    this.resize(count);
  }

  private resize(count: number): void {
    const capacity = this.serial.length;
    this.count = count;
    if (count <= capacity) return;
    const grown = count + (count >> 2) + 15;
    for (const [name, column] of this.columns()) {
      Reflect.set(this, name, lengthened(column, (column.length / capacity) * grown));
    }
  }
}
