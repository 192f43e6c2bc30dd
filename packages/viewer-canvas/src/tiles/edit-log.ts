import type { GridFrame } from '../draw/frame.js';
import type { TilePlace } from './tile.js';

/** Edits are remembered for squares of 2^4 cells a side. */
const CHUNK_SHIFT = 4;

/** Remembers when each part of a grid last changed, so that a tile can tell whether it is out of date. */
export class EditLog {
  /** Counts the changes. */
  now = 0;
  private everywhereAt = 0;
  private readonly across: number;
  private readonly down: number;
  private readonly changedAt: Float64Array;

  constructor({ width, height }: GridFrame) {
    this.across = (width >> CHUNK_SHIFT) + 1;
    this.down = (height >> CHUNK_SHIFT) + 1;
    this.changedAt = new Float64Array(this.across * this.down);
  }

  touch(col: number, row: number): void {
    this.changedAt[(row >> CHUNK_SHIFT) * this.across + (col >> CHUNK_SHIFT)] = ++this.now;
  }

  touchEverywhere(): void {
    this.everywhereAt = ++this.now;
  }

  /** Whether anything within `margin` cells of a tile has changed after a time. */
  changedSince(time: number, { col, row, cells }: TilePlace, margin: number): boolean {
    if (time === this.now) return false;
    if (time < this.everywhereAt) return true;
    const lastX = Math.min(this.across - 1, (col + cells - 1 + margin) >> CHUNK_SHIFT);
    const lastY = Math.min(this.down - 1, (row + cells - 1 + margin) >> CHUNK_SHIFT);
    for (let y = Math.max(0, row - margin) >> CHUNK_SHIFT; y <= lastY; y++) {
      for (let x = Math.max(0, col - margin) >> CHUNK_SHIFT; x <= lastX; x++) {
        if (this.changedAt[y * this.across + x] > time) return true;
      }
    }
    return false;
  }
}
