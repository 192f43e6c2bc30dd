import type { NavigationCell } from '../maps/cell.js';

/** The slot of an address that is absent or has no cell. */
export const EMPTY_SLOT = 0;
/** The slot of an address whose cell the overlay hides. */
export const SUPPRESSED_SLOT = 1;
/** The slot of an address that is physically blocked. Every higher slot is a cell. */
export const BLOCKED_SLOT = 2;

/** Numbers the distinct cells of a map, so that a search judges each kind of cell once and not each address. */
export class CellPalette {
  readonly cells: (NavigationCell | undefined)[] = [undefined, undefined, undefined];
  private readonly uses: number[] = [0, 0, 0];
  private readonly slotOfKey = new Map<string, number>();
  private readonly freeSlots: number[] = [];

  acquire(cell: NavigationCell): number {
    const key = JSON.stringify(cell);
    let slot = this.slotOfKey.get(key);
    if (slot === undefined) {
      slot = this.freeSlots.pop() ?? this.cells.length;
      this.slotOfKey.set(key, slot);
      this.cells[slot] = cell;
      this.uses[slot] = 0;
    }
    this.uses[slot]++;
    return slot;
  }

  release(slot: number): void {
    if (slot <= BLOCKED_SLOT || --this.uses[slot] > 0) return;
    this.slotOfKey.delete(JSON.stringify(this.cells[slot]));
    this.cells[slot] = undefined;
    this.freeSlots.push(slot);
  }
}
