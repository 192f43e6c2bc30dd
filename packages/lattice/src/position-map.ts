import type { Position } from './position.js';
import { PositionIndex } from './position-index.js';

/**
 * A map whose keys are positions, compared by their coordinates. Like `Map`, it iterates in order of insertion and may
 * be changed meanwhile. Keys are copied in and out, so one scratch object can serve for many calls.
 */
export class PositionMap<Value> implements Iterable<[Position, Value]> {
  private index = new PositionIndex();
  private readonly valueOfId = new Map<number, Value>();

  /** @param entries Pairs to start with. */
  constructor(entries: Iterable<readonly [Position, Value]> = []) {
    for (const [position, value] of entries) this.set(position, value);
  }

  /** The number of entries. */
  get size(): number {
    return this.valueOfId.size;
  }

  /** Whether there is an entry at `position`. */
  has(position: Position): boolean {
    return this.index.find('position', position) >= 0;
  }

  /** The value at `position`, if there is one. */
  get(position: Position): Value | undefined {
    return this.valueOfId.get(this.index.find('position', position));
  }

  /** Adds or replaces the entry at `position`. */
  set(position: Position, value: Value): this {
    this.valueOfId.set(this.index.intern('position', position), value);
    return this;
  }

  /** Removes the entry at `position`, and says whether there was one. */
  delete(position: Position): boolean {
    const id = this.index.find('position', position);
    if (id >= 0) this.index.remove(id);
    return this.valueOfId.delete(id);
  }

  /** Removes every entry. */
  clear(): void {
    this.index = new PositionIndex();
    this.valueOfId.clear();
  }

  /** The positions. */
  *keys(): IterableIterator<Position> {
    for (const id of this.valueOfId.keys()) yield this.index.positionOf(id);
  }

  /** The values. */
  values(): IterableIterator<Value> {
    return this.valueOfId.values();
  }

  /** The `[position, value]` pairs. */
  *entries(): IterableIterator<[Position, Value]> {
    for (const [id, value] of this.valueOfId) yield [this.index.positionOf(id), value];
  }

  /** The same as {@link entries}. */
  [Symbol.iterator](): IterableIterator<[Position, Value]> {
    return this.entries();
  }
}
