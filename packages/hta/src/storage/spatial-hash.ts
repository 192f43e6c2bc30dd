import type { Point } from '@navgym/grid';
import { lengthened } from './columns.js';

/** The columns of a table of discs. Rows with a serial of 0 are free. */
export interface DiscColumns {
  count: number;
  serial: Uint32Array;
  x: Float64Array;
  y: Float64Array;
  radius: Float64Array;
}

/** A rectangle to search, and the ids found in it. */
export class Nearby {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  ids = new Int32Array(16);
  count = 0;

  /** Makes the rectangle a square that reaches this far from a point. */
  around({ x, y }: Point, reach: number): void {
    this.left = x - reach;
    this.top = y - reach;
    this.right = x + reach;
    this.bottom = y + reach;
  }

  push(id: number): void {
    if (this.count === this.ids.length) this.ids = lengthened(this.ids, 2 * this.count);
    this.ids[this.count++] = id;
  }
}

/** Finds the discs near a rectangle. Its size and upkeep follow the number of discs, not the area that they cover. */
export class SpatialHash {
  private perCell = 1;
  /** The largest radius among the discs that are in buckets. */
  private overhang = 0;
  private mask = 0;
  private heads = new Int32Array(0);
  private links = new Int32Array(0);
  private keys = new Int32Array(0);
  /** Discs wider than a bucket, which every search looks at. */
  private giants = -1;

  /** Buckets are `radiiInBucket` mean radii wide, and at least `leastWidth`. */
  constructor(
    private readonly discs: DiscColumns,
    private readonly radiiInBucket: number,
    private readonly leastWidth: number,
  ) {}

  rebuild(): void {
    const { count, serial, x, y, radius } = this.discs;
    let radiusSum = 0;
    let live = 0;
    for (let id = 0; id < count; id++) {
      radiusSum += radius[id];
      if (serial[id] !== 0) live++;
    }
    const width = Math.max(this.leastWidth, (this.radiiInBucket * radiusSum) / Math.max(1, live));
    const bucketCount = 4 << (32 - Math.clz32(count));
    if (this.heads.length < bucketCount) {
      this.heads = new Int32Array(bucketCount);
      this.links = new Int32Array(bucketCount >> 2);
      this.keys = new Int32Array(bucketCount >> 2);
    }
    const { heads, links, keys } = this;
    const perCell = 1 / width;
    let overhang = 0;
    heads.fill(-1, 0, bucketCount);
    this.mask = bucketCount - 1;
    this.giants = -1;
    for (let id = count - 1; id >= 0; id--) {
      if (serial[id] === 0) continue;
      if (radius[id] > width) {
        links[id] = this.giants;
        this.giants = id;
        continue;
      }
      if (radius[id] > overhang) overhang = radius[id];
      keys[id] = bucketKey(Math.floor(x[id] * perCell) | 0, Math.floor(y[id] * perCell) | 0);
      links[id] = heads[keys[id] & this.mask];
      heads[keys[id] & this.mask] = id;
    }
    this.perCell = perCell;
    this.overhang = overhang;
  }

  /** Lists the discs whose bounding boxes touch the rectangle. */
  find(nearby: Nearby): void {
    const { perCell, overhang, heads, links, keys, mask, discs } = this;
    const firstCol = Math.floor((nearby.left - overhang) * perCell);
    const lastCol = Math.floor((nearby.right + overhang) * perCell);
    const firstRow = Math.floor((nearby.top - overhang) * perCell);
    const lastRow = Math.floor((nearby.bottom + overhang) * perCell);
    nearby.count = 0;
    if ((lastCol - firstCol + 1) * (lastRow - firstRow + 1) > Math.min(discs.count, ROW_KEY_STEP)) {
      for (let id = 0; id < discs.count; id++) if (discs.serial[id] !== 0) this.offer(id, nearby);
      return;
    }
    for (let row = firstRow | 0; row <= lastRow; row++) {
      for (let col = firstCol | 0; col <= lastCol; col++) {
        const key = bucketKey(col, row);
        for (let id = heads[key & mask]; id >= 0; id = links[id]) if (keys[id] === key) this.offer(id, nearby);
      }
    }
    for (let id = this.giants; id >= 0; id = links[id]) this.offer(id, nearby);
  }

  private offer(id: number, nearby: Nearby): void {
    const x = this.discs.x[id];
    const y = this.discs.y[id];
    const radius = this.discs.radius[id];
    if (
      x + radius >= nearby.left &&
      x - radius <= nearby.right &&
      y + radius >= nearby.top &&
      y - radius <= nearby.bottom
    ) {
      nearby.push(id);
    }
  }
}

/** No search is wider than this many buckets, so none visits a key twice. Its low bits scatter the rows. */
const ROW_KEY_STEP = 40503;

function bucketKey(col: number, row: number): number {
  return (col + Math.imul(row, ROW_KEY_STEP)) | 0;
}
