import type { BlockSet } from '../map/block-set.js';
import { BLOCK_SHIFT, BLOCK_SIZE } from '../map/layout.js';
import { SOME_DOUBLE } from '../storage/geometry.js';
import type { RegionGraph } from './region-graph.js';

/** The usual cost is the one that this share of the blocks are cheaper than, judged on about this many. */
const USUAL_RANK = 0.3;
const SAMPLES = 255;
/** A block is cheap if it can be crossed for less than this share of the usual cost. */
const CHEAP = 0.9;
/** The way to cheap ground is measured on at most this many tiles. */
const MOST_TILES = 1 << 14;
/** In cells. */
const FAR = 1e9;

/** Its nodes differ in cost. */
const UNEVEN = 1;
/** There is a ledge in it, or beside it. */
const LEDGE = 2;

/**
 * What a view's terrain costs, block by block, so that cheap ground in one place weakens no estimate in another. It is a
 * pure function of the map, and takes no memory until there is terrain.
 */
export class BlockCosts {
  /** What most ground costs, and what the cheap blocks do. They are equal if there are none. */
  usual = SOME_DOUBLE;
  cheap = SOME_DOUBLE;
  /** The least pace in the area that was last surveyed. */
  areaPace = SOME_DOUBLE;
  /** By block: the least cost of an open node, and its pace, which is the least mean cost of a region. */
  private least = new Float64Array(0);
  private paces = new Float32Array(0);
  private flags = new Uint8Array(0);
  /** By tile: the straight distance to a cheap block, in cells. Tiles have a border one deep. */
  private toCheap = new Float32Array(0);
  private tileShift = BLOCK_SHIFT;
  private tileCols = 0;

  constructor(private readonly graph: RegionGraph) {
    this.usual = this.cheap = 1;
  }

  /** Once the regions of `changed`, or with null of every block, are up to date. */
  update(changed: BlockSet | null): void {
    const { hasTerrain, layout } = this.graph.grid;
    let differs = false;
    if (changed !== null && this.flags.length > 0) {
      for (let i = 0; i < changed.size; i++) differs = this.measure(changed.blocks[i]) || differs;
    } else if (hasTerrain) {
      this.least = new Float64Array(layout.blockCount);
      this.paces = new Float32Array(layout.blockCount);
      this.flags = new Uint8Array(layout.blockCount);
      for (let block = 0; block < layout.blockCount; block++) this.measure(block);
      differs = true;
    }
    if (differs) this.summarise();
  }

  hasLedge(block: number): boolean {
    return this.flags.length > 0 && (this.flags[block] & LEDGE) !== 0;
  }

  /** In cells, and never too long. It means something only while `cheap` is less than `usual`. */
  cellsToCheap(col: number, row: number): number {
    return this.toCheap[((row >> this.tileShift) + 1) * this.tileCols + (col >> this.tileShift) + 1];
  }

  /** Sets `areaPace`, and returns whether the area is all of one cost, with no ledge. */
  survey(area: { left: number; top: number; right: number; bottom: number }): boolean {
    const { layout, hasTerrain } = this.graph.grid;
    this.areaPace = 1;
    if (!hasTerrain || this.flags.length === 0) return true;
    const lastCol = layout.nearestCol(area.right) >> BLOCK_SHIFT;
    const lastRow = layout.nearestRow(area.bottom) >> BLOCK_SHIFT;
    let flags = 0;
    let least = Infinity;
    let most = 0;
    for (let row = layout.nearestRow(area.top) >> BLOCK_SHIFT; row <= lastRow; row++) {
      for (let col = layout.nearestCol(area.left) >> BLOCK_SHIFT; col <= lastCol; col++) {
        const pace = this.paces[row * layout.blockCols + col];
        flags |= this.flags[row * layout.blockCols + col];
        if (pace < least) least = pace;
        if (pace > most && pace < Infinity) most = pace;
      }
    }
    this.areaPace = least;
    return flags === 0 && least === most;
  }

  /** Returns whether the block's least cost or pace has changed. */
  private measure(block: number): boolean {
    const { graph } = this;
    const { grid } = graph;
    const { layout } = grid;
    const { forbidden, ledges } = grid.terrain;
    const firstCol = layout.firstCol(block);
    const firstRow = layout.firstRow(block);
    const rim = forbidden !== null && ledges.size > 0 ? 1 : 0;
    let least = Infinity;
    let most = 0;
    let flags = 0;
    for (let row = firstRow - rim; row < firstRow + BLOCK_SIZE + rim; row++) {
      for (let col = firstCol - rim; col < firstCol + BLOCK_SIZE + rim; col++) {
        if (!grid.isOpen(col, row)) continue;
        if (forbidden?.[layout.node(col, row)]) flags = LEDGE;
        if (((col - firstCol) | (row - firstRow)) & BLOCK_SIZE) continue;
        const cost = grid.cost(layout.node(col, row));
        if (cost < least) least = cost;
        if (cost > most) most = cost;
      }
    }
    let pace = Infinity;
    for (let region = block; region < graph.regionsEnd(block); region += layout.blockCount)
      pace = Math.min(pace, graph.meanCosts[region]);
    const differs = least !== this.least[block] || pace !== this.paces[block];
    this.least[block] = least;
    this.paces[block] = pace;
    this.flags[block] = flags | (most > least ? UNEVEN : 0);
    return differs;
  }

  private summarise(): void {
    const { paces } = this;
    const samples: number[] = [];
    for (let block = 0, stride = Math.floor(paces.length / SAMPLES) | 1; block < paces.length; block += stride)
      if (paces[block] < Infinity) samples.push(paces[block]);
    const usual = Float32Array.from(samples).sort()[Math.floor(samples.length * USUAL_RANK)] ?? 1;
    let least = Infinity;
    let cheapCount = 0;
    let speedSum = 0;
    for (let block = 0; block < paces.length; block++) {
      if (this.least[block] < least) least = this.least[block];
      if (paces[block] >= CHEAP * usual) continue;
      cheapCount++;
      speedSum += 1 / paces[block];
    }
    this.graph.grid.leastCost = least < Infinity ? least : 1;
    this.usual = usual;
    // The harmonic mean, in which the cheapest count for most.
    this.cheap = cheapCount > 0 ? cheapCount / speedSum : usual;
    if (cheapCount > 0) this.measureWayToCheap();
  }

  /** A distance transform: one sweep down the tiles, and one back up. */
  private measureWayToCheap(): void {
    const { layout } = this.graph.grid;
    if (this.toCheap.length === 0) {
      while (layout.blockCount >> (2 * (this.tileShift - BLOCK_SHIFT)) > MOST_TILES) this.tileShift++;
      this.tileCols = (layout.width >> this.tileShift) + 3;
      this.toCheap = new Float32Array(this.tileCols * ((layout.height >> this.tileShift) + 3));
    }
    const { toCheap, tileCols, tileShift, paces } = this;
    toCheap.fill(FAR);
    for (let block = 0; block < paces.length; block++) {
      if (paces[block] >= CHEAP * this.usual) continue;
      toCheap[((layout.firstRow(block) >> tileShift) + 1) * tileCols + (layout.firstCol(block) >> tileShift) + 1] = 0;
    }
    const side = 1 << tileShift;
    const rows = toCheap.length / tileCols - 2;
    for (let way = 1; way >= -1; way -= 2) {
      for (let row = 0; row < rows; row++) {
        let tile = way > 0 ? (row + 1) * tileCols + 1 : (rows - row + 1) * tileCols - 2;
        for (let left = tileCols - 2; left > 0; left--, tile += way) {
          const before = tile - way * tileCols;
          const straight = Math.min(toCheap[tile - way], toCheap[before]) + side;
          const diagonal = Math.min(toCheap[before - 1], toCheap[before + 1]) + side * Math.SQRT2;
          toCheap[tile] = Math.min(toCheap[tile], straight, diagonal);
        }
      }
    }
  }
}
