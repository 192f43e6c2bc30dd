import { type Position, requirePosition } from './position.js';

const TWO_TO_32 = 0x1_0000_0000;
const FIRST_CAPACITY = 8;

function mix(hash: number, coordinate: number): number {
  const word = (coordinate | 0) ^ Math.imul((coordinate / TWO_TO_32) | 0, 0x85ebca6b);
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A chained hash table that numbers positions from 0. The number of a removed position is given out again. */
export class PositionIndex {
  private coordinates = new Float64Array(3 * FIRST_CAPACITY);
  private firstInBucket = new Int32Array(FIRST_CAPACITY).fill(-1);
  private nextInBucket = new Int32Array(FIRST_CAPACITY);
  private readonly freeIds: number[] = [];
  private idCount = 0;

  get size(): number {
    return this.idCount - this.freeIds.length;
  }

  /** The number of a position, or -1. `name` is what an error calls it. */
  find(name: string, position: Position): number {
    requirePosition(name, position);
    return this.findAt(position.x, position.y, position.z);
  }

  findAt(x: number, y: number, z: number): number {
    const { coordinates, nextInBucket } = this;
    for (let id = this.firstInBucket[this.bucketOf(x, y, z)]; id >= 0; id = nextInBucket[id]) {
      if (coordinates[3 * id] === x && coordinates[3 * id + 1] === y && coordinates[3 * id + 2] === z) return id;
    }
    return -1;
  }

  /** The number of a position, which is added if it is new. */
  intern(name: string, position: Position): number {
    const known = this.find(name, position);
    if (known >= 0) return known;
    if (this.size === this.nextInBucket.length) this.grow();
    const id = this.freeIds.pop() ?? this.idCount++;
    this.coordinates[3 * id] = position.x + 0;
    this.coordinates[3 * id + 1] = position.y + 0;
    this.coordinates[3 * id + 2] = position.z + 0;
    this.link(id);
    return id;
  }

  remove(id: number): void {
    const { firstInBucket, nextInBucket } = this;
    const bucket = this.bucketOfId(id);
    let before = firstInBucket[bucket];
    if (before === id) firstInBucket[bucket] = nextInBucket[id];
    else {
      while (nextInBucket[before] !== id) before = nextInBucket[before];
      nextInBucket[before] = nextInBucket[id];
    }
    this.freeIds.push(id);
  }

  positionOf(id: number): Position {
    const { coordinates } = this;
    return { x: coordinates[3 * id], y: coordinates[3 * id + 1], z: coordinates[3 * id + 2] };
  }

  private bucketOf(x: number, y: number, z: number): number {
    return mix(mix(mix(0, x), y), z) & (this.firstInBucket.length - 1);
  }

  private bucketOfId(id: number): number {
    const { coordinates } = this;
    return this.bucketOf(coordinates[3 * id], coordinates[3 * id + 1], coordinates[3 * id + 2]);
  }

  private link(id: number): void {
    const bucket = this.bucketOfId(id);
    this.nextInBucket[id] = this.firstInBucket[bucket];
    this.firstInBucket[bucket] = id;
  }

  /** Only called when the table is full, so every id is in use. */
  private grow(): void {
    const capacity = 2 * this.idCount;
    const coordinates = new Float64Array(3 * capacity);
    coordinates.set(this.coordinates);
    this.coordinates = coordinates;
    this.firstInBucket = new Int32Array(capacity).fill(-1);
    this.nextInBucket = new Int32Array(capacity);
    for (let id = 0; id < this.idCount; id++) this.link(id);
  }
}
