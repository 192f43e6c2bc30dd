import type { Position } from './position.js';
import { PositionMap } from './position-map.js';

/**
 * A set of positions, compared by their coordinates. Like `Set`, it iterates in order of insertion and may be changed
 * meanwhile. Positions are copied in and out.
 */
export class PositionSet implements Iterable<Position> {
  private readonly members = new PositionMap<true>();

  /** @param positions Members to start with. */
  constructor(positions: Iterable<Position> = []) {
    for (const position of positions) this.add(position);
  }

  /** The number of members. */
  get size(): number {
    return this.members.size;
  }

  /** Whether `position` is a member. */
  has(position: Position): boolean {
    return this.members.has(position);
  }

  /** Makes `position` a member. */
  add(position: Position): this {
    this.members.set(position, true);
    return this;
  }

  /** Removes `position`, and says whether it was a member. */
  delete(position: Position): boolean {
    return this.members.delete(position);
  }

  /** Removes every member. */
  clear(): void {
    this.members.clear();
  }

  /** The members. */
  [Symbol.iterator](): IterableIterator<Position> {
    return this.members.keys();
  }
}
