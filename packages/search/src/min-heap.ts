/**
 * A binary min-heap of 32-bit integer ids with number keys. It allocates only when it grows.
 *
 * There is no decrease-key: push the id again and skip the stale entry when it comes out. Equal keys come out in order
 * of id, so the order never depends on the order of pushing.
 */
export class MinHeap {
  private keys: Float64Array;
  private ids: Int32Array;
  private count = 0;

  /** @param capacity Entries to make room for at first. */
  constructor(capacity = 256) {
    this.keys = new Float64Array(Math.max(1, capacity));
    this.ids = new Int32Array(this.keys.length);
  }

  /** The number of entries. */
  get size(): number {
    return this.count;
  }

  /** The least key, or `Infinity` when the heap is empty. */
  get minKey(): number {
    return this.count === 0 ? Infinity : this.keys[0];
  }

  /** The id that {@link pop} would return, or -1 when the heap is empty. */
  get minId(): number {
    return this.count === 0 ? -1 : this.ids[0];
  }

  /** Removes every entry and keeps the memory. */
  clear(): void {
    this.count = 0;
  }

  /** Adds an entry. `key` must not be NaN. */
  push(id: number, key: number): void {
    if (this.count === this.ids.length) this.grow();
    // Kept tiny so that engines inline it: a double passed to a real call is boxed on the heap.
    this.keys[this.count] = key;
    this.siftUp(id);
  }

  /** Removes and returns the id with the least key, or -1 when the heap is empty. */
  pop(): number {
    if (this.count === 0) return -1;
    const { keys, ids } = this;
    const top = ids[0];
    const count = --this.count;
    const key = keys[count];
    const id = ids[count];
    let at = 0;
    for (let child = 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count) {
        // Arithmetic and not a branch, since the processor cannot guess which child is less.
        const left = keys[child];
        const right = keys[child + 1];
        child += right === left ? +(ids[child + 1] < ids[child]) : +(right < left);
      }
      const childKey = keys[child];
      if (childKey > key || (childKey === key && ids[child] >= id)) break;
      keys[at] = childKey;
      ids[at] = ids[child];
      at = child;
    }
    keys[at] = key;
    ids[at] = id;
    return top;
  }

  /** Places `id`, whose key is waiting just past the last entry. */
  private siftUp(id: number): void {
    const { keys, ids } = this;
    let at = this.count++;
    const key = keys[at];
    while (at > 0) {
      const parent = (at - 1) >> 1;
      const parentKey = keys[parent];
      if (parentKey < key || (parentKey === key && ids[parent] <= id)) break;
      keys[at] = parentKey;
      ids[at] = ids[parent];
      at = parent;
    }
    keys[at] = key;
    ids[at] = id;
  }

  private grow(): void {
    const keys = new Float64Array(this.count * 2);
    const ids = new Int32Array(this.count * 2);
    keys.set(this.keys);
    ids.set(this.ids);
    this.keys = keys;
    this.ids = ids;
  }
}
