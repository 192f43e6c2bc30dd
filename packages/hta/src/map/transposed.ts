import { BitGrid } from '@navgym/grid';
import type { BlockSet } from './block-set.js';
import type { RepairListener } from './body-view.js';
import { BLOCK_SIZE } from './layout.js';
import type { NodeGrid } from './node-grid.js';

/** A grid's closed nodes with columns and rows swapped, so that a column can be scanned 32 nodes at a time. */
export class Transposed implements RepairListener {
  readonly bits: BitGrid;

  constructor(private readonly grid: NodeGrid) {
    this.bits = new BitGrid(grid.layout.height, grid.layout.width);
    for (let block = 0; block < grid.layout.blockCount; block++) this.copy(block);
  }

  onRepair(changed: BlockSet): void {
    for (let i = 0; i < changed.size; i++) this.copy(changed.blocks[i]);
  }

  private copy(block: number): void {
    const { layout, closed } = this.grid;
    const firstCol = layout.firstCol(block);
    const firstRow = layout.firstRow(block);
    for (let row = firstRow; row < Math.min(firstRow + BLOCK_SIZE, layout.height); row++) {
      for (let col = firstCol; col < Math.min(firstCol + BLOCK_SIZE, layout.width); col++) {
        this.bits.set(row, col, closed.get(col, row) === 1);
      }
    }
  }
}
