import type { ReadonlyWalkView } from '@navgym/grid';
import type { GymSettings } from './settings.js';

/** Under fog an agent senses at least this many cells beyond its body and its next step, whatever the scale. */
const LEAST_FORESIGHT = 2;

/** How far agents of some speed sense under fog, in world units. */
export function fogRadius({ senseRadius, radius, stepSeconds }: GymSettings, speed: number, cellSize: number): number {
  return Math.max(senseRadius, radius + speed * stepSeconds + LEAST_FORESIGHT * cellSize);
}

/** Which cells have been sensed. An agent senses from the centre of its cell, so only a change of cell costs work. */
export class Fog {
  readonly sensed: Uint8Array;
  private readonly width: number;
  private readonly height: number;
  /** For each distance in rows, how many columns the sensed disc reaches to either side. */
  private reach = new Int32Array(0);
  private radius = 0;
  private readonly cellSize: number;
  private readonly unsensedInRow: Int32Array;
  private readonly onSensed: (col: number, row: number) => void;

  constructor(walls: ReadonlyWalkView, radius: number, onSensed: (col: number, row: number) => void) {
    const { width, height } = walls;
    this.width = width;
    this.height = height;
    this.sensed = new Uint8Array(width * height);
    this.cellSize = walls.cellSize;
    this.unsensedInRow = new Int32Array(height).fill(width);
    this.onSensed = onSensed;
    this.widen(radius);
  }

  /** Raises the radius, in world units. Gives whether it grew, in which case no earlier disc may be skipped. */
  widen(radius: number): boolean {
    if (radius <= this.radius) return false;
    const cells = Math.min(radius / this.cellSize, this.width + this.height);
    this.radius = radius;
    this.reach = Int32Array.from({ length: Math.floor(cells) + 1 }, (_, rows) =>
      Math.sqrt(cells * cells - rows * rows),
    );
    return true;
  }

  /** Senses around a cell. `lastCell` was sensed around before, so its disc is skipped; -1 means none. */
  senseAround(cell: number, lastCell: number): void {
    const { width, reach } = this;
    const col = cell % width;
    const row = (cell - col) / width;
    const lastCol = lastCell % width;
    const lastRow = (lastCell - lastCol) / width;
    const endRow = Math.min(this.height, row + reach.length);
    for (let at = Math.max(0, row - reach.length + 1); at < endRow; at++) {
      if (this.unsensedInRow[at] === 0) continue;
      const first = col - reach[Math.abs(at - row)];
      const last = 2 * col - first;
      if (lastCell < 0 || Math.abs(at - lastRow) >= reach.length) {
        this.senseSpan(at, first, last);
      } else {
        const known = reach[Math.abs(at - lastRow)];
        this.senseSpan(at, first, Math.min(last, lastCol - known - 1));
        this.senseSpan(at, Math.max(first, lastCol + known + 1), last);
      }
    }
  }

  private senseSpan(row: number, first: number, last: number): void {
    const { sensed, width } = this;
    for (let col = Math.max(0, first); col <= last && col < width; col++) {
      if (sensed[row * width + col]) continue;
      sensed[row * width + col] = 1;
      this.unsensedInRow[row]--;
      this.onSensed(col, row);
    }
  }
}
