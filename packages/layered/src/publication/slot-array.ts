const OVERFLOW = 255;

/**
 * A palette slot for each address. A search waits mostly on memory and most maps have few kinds of cell, so a slot takes
 * one byte, and only higher ones go to a second, wide array.
 */
export class SlotArray {
  private readonly narrow: Uint8Array;
  private wide = new Int32Array(0);

  constructor(length: number) {
    this.narrow = new Uint8Array(length);
  }

  get(index: number): number {
    const slot = this.narrow[index];
    return slot === OVERFLOW ? this.wide[index] : slot;
  }

  set(index: number, slot: number): void {
    this.narrow[index] = Math.min(slot, OVERFLOW);
    if (slot < OVERFLOW) return;
    if (this.wide.length === 0) this.wide = new Int32Array(this.narrow.length);
    this.wide[index] = slot;
  }

  /** Takes `count` slots in a row from another array. */
  copy(index: number, source: SlotArray, sourceIndex: number, count: number): void {
    if (source.wide.length === 0) this.narrow.set(source.narrow.subarray(sourceIndex, sourceIndex + count), index);
    else for (let at = 0; at < count; at++) this.set(index + at, source.get(sourceIndex + at));
  }
}
