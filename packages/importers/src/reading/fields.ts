import { type ImportError, isImportError, malformed, quote } from '../import-error.js';

/** Keeps every product of a few numbers from a file finite. */
const LARGEST_NUMBER = 1e12;

/** A record from a parsed file, whose fields are checked as they are read. Faults name the file and the place. */
export class Fields {
  readonly raw: Record<string, unknown>;

  constructor(
    readonly file: string,
    readonly place: string,
    value: unknown,
  ) {
    if (!isRecord(value)) throw this.fault(`expected an object, got ${quote(value)}`);
    this.raw = value;
  }

  fault(problem: string): ImportError {
    return malformed(this.file, this.place, problem);
  }

  /** The same record under a better name, once that has been read from it. */
  at(place: string): Fields {
    return new Fields(this.file, place, this.raw);
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  number(key: string, fallback?: number): number {
    const value = toNumber(this.raw[key] ?? fallback);
    if (Math.abs(value) <= LARGEST_NUMBER) return value;
    throw this.wrong(key, Number.isNaN(value) ? 'a number' : `a number within ±${LARGEST_NUMBER}`);
  }

  /** A whole number of at least `least`. */
  whole(key: string, least = -LARGEST_NUMBER, fallback?: number): number {
    const value = this.number(key, fallback);
    if (Number.isInteger(value) && value >= least) return value;
    throw this.wrong(key, least > -LARGEST_NUMBER ? `a whole number, ${least} or more` : 'a whole number');
  }

  /** Text, which is empty if the field is absent. */
  text(key: string): string {
    const value = this.raw[key] ?? '';
    if (typeof value === 'object') throw this.wrong(key, 'text');
    return String(value);
  }

  flag(key: string): boolean {
    return isTrue(this.text(key));
  }

  /** A list, which is empty if the field is absent. */
  list(key: string): unknown[] {
    const value = this.raw[key] ?? [];
    if (!Array.isArray(value)) throw this.wrong(key, 'a list');
    return value;
  }

  /** The first two numbers of a list. */
  pair(key: string, fallback?: [number, number]): { x: number; y: number } {
    const [x, y] = this.has(key) ? this.list(key) : (fallback ?? []);
    const pair = new Fields(this.file, this.inside(key), { x, y });
    return { x: pair.number('x'), y: pair.number('y') };
  }

  /** A record, which is empty if the field is absent. */
  record(key: string): Fields {
    return new Fields(this.file, this.inside(key), this.raw[key] ?? {});
  }

  records(key: string): Fields[] {
    return this.list(key).map((item, index) => new Fields(this.file, this.inside(`${key}[${index}]`), item));
  }

  wrong(key: string, expected: string): ImportError {
    return this.fault(`${key} must be ${expected}, got ${quote(this.raw[key])}`);
  }

  private inside(key: string): string {
    return this.place ? `${this.place}, ${key}` : key;
  }
}

/** Reads a part of a file that the import can do without, and gives `fallback` if that part is damaged. */
export function unlessMalformed<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch (error) {
    if (isImportError(error) && error.code === 'MALFORMED_MAP') return fallback;
    throw error;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Editors without typed properties write a true value as text or as 1. */
export function isTrue(text: string | undefined): boolean {
  return text !== undefined && /^\s*(true|1)\s*$/i.test(text);
}

/** A number, or text that spells one; NaN for anything else, empty text included. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : Number.NaN;
}

/** Any value of a file as an attribute's text. */
export function toAttribute(value: unknown): string {
  try {
    return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
  } catch {
    // Nested more deeply than the engine can write.
    return '';
  }
}
