import type { NavigationCell } from '../maps/cell.js';
import { BLOCKED_SLOT, type CellPalette } from '../publication/cell-palette.js';
import type { LiveMap } from '../publication/live-map.js';

/** A joined map, and its cells' slots in the palette that all joined sheets share. */
export class Member {
  private readonly cells: (NavigationCell | undefined)[] = [];
  private readonly slots: number[] = [];

  constructor(
    readonly map: LiveMap,
    private readonly palette: CellPalette,
  ) {}

  slotAt(index: number): number {
    const own = this.map.slots.get(index);
    if (own <= BLOCKED_SLOT) return own;
    const cell = this.map.palette.cells[own] as NavigationCell;
    if (this.cells[own] !== cell) {
      const before = this.slots[own];
      this.cells[own] = cell;
      this.slots[own] = this.palette.acquire(cell);
      if (before !== undefined) this.palette.release(before);
    }
    return this.slots[own];
  }

  leave(): void {
    for (const slot of this.slots) if (slot !== undefined) this.palette.release(slot);
  }
}
