import { BLOCK_SHIFT, type Layout } from './layout.js';

/** A set of blocks that is cleared in time proportional to its size. */
export class BlockSet {
  readonly blocks: Int32Array;
  size = 0;
  private readonly isMember: Uint8Array;

  constructor(private readonly layout: Layout) {
    this.blocks = new Int32Array(layout.blockCount);
    this.isMember = new Uint8Array(layout.blockCount);
  }

  /** Adds every block with a cell at most `reach` columns and rows from (col, row). */
  addAround(col: number, row: number, reach: number): void {
    const { layout } = this;
    const lastCol = layout.nearestCol(col + reach) >> BLOCK_SHIFT;
    const lastRow = layout.nearestRow(row + reach) >> BLOCK_SHIFT;
    for (let blockRow = layout.nearestRow(row - reach) >> BLOCK_SHIFT; blockRow <= lastRow; blockRow++) {
      for (let blockCol = layout.nearestCol(col - reach) >> BLOCK_SHIFT; blockCol <= lastCol; blockCol++) {
        const block = blockRow * layout.blockCols + blockCol;
        if (this.isMember[block]) continue;
        this.isMember[block] = 1;
        this.blocks[this.size++] = block;
      }
    }
  }

  clear(): void {
    while (this.size > 0) this.isMember[this.blocks[--this.size]] = 0;
  }
}

/** Something derived from a view, which wants to know the blocks whose nodes have changed. */
export interface RepairListener {
  onRepair(changed: BlockSet): void;
}
