import { lengthened } from '../columns.js';
import { ALL_MOVES, BLOCK_SIZE, COL_STEPS, type Layout, lowestBit, ROW_STEPS, STRAIGHT_MOVES } from '../map/layout.js';
import type { NodeGrid } from '../map/node-grid.js';

/** Depths are whole fifths of a cell, so that a diagonal is very nearly 7. */
export const DEPTH_UNIT = 0.2;
const STRAIGHT_DEPTH = 5;
const DIAGONAL_DEPTH = 7;
const MAX_DEPTH = 255;
export const BLOCKS_IN_A_SLICE = 16;
/** The column and row, within a block with no walls, of its hub. */
const OPEN_HUB = 3;
const CELLS_IN_BLOCK = BLOCK_SIZE * BLOCK_SIZE;
/** Cells share a region only while the dearest costs at most this many times the cheapest. */
const COST_SPREAD = 1.5;

/** By a cell's place in its block, the moves that stay in the block. */
export const MOVES_WITHIN_BLOCK = /* @__PURE__ */ Uint8Array.from({ length: CELLS_IN_BLOCK }, (_, place) => {
  let moves = 0;
  for (let direction = 0; direction < 8; direction++) {
    if (!((((place & 7) + COL_STEPS[direction]) | ((place >> 3) + ROW_STEPS[direction])) & 8)) moves |= 1 << direction;
  }
  return moves;
});

/** By place, the moves that make edges: straight out of the block, or out through its corner. Other diagonals add no neighbour. */
const EDGE_MOVES = /* @__PURE__ */ MOVES_WITHIN_BLOCK.map((within) => {
  const straight = STRAIGHT_MOVES & ~within;
  return straight | ((straight & ((straight >> 1) | (straight << 3)) & STRAIGHT_MOVES) << 4);
});

/**
 * One vertex for each region: a set of nodes in one block, alike in cost, that can all reach each other inside it.
 * Edges are real moves between regions. A region's id is its block plus `blockCount` for each region before it in that
 * block, so ids depend on the map alone and not on the order of edits.
 */
export class RegionGraph {
  /** By node: 0 if it is closed, else one more than its region's place in the block. */
  readonly labels: Uint8Array;
  /** By node: the length of the way to its region's hub, in `DEPTH_UNIT`. */
  readonly depths: Uint8Array;
  readonly regionsInBlock: Uint8Array;
  regionCount = 0;
  /** By region: the node nearest to its middle, which stands for it. */
  hubs: Int32Array;
  meanCosts: Float32Array;
  firstEdge: Int32Array;
  edgeCounts: Uint8Array;
  /** By edge. Costs are from hub to hub. */
  edgeTargets = new Int32Array(64);
  edgeCosts = new Float32Array(64);
  edgeIsTwoWay = new Uint8Array(64);
  private edgeRoom: Uint8Array;
  private edgesInUse = 0;
  private readonly layout: Layout;
  /** A queue of nodes in one block. */
  private readonly pending = new Int32Array(CELLS_IN_BLOCK);

  constructor(readonly grid: NodeGrid) {
    const { nodeCount, blockCount } = grid.layout;
    this.layout = grid.layout;
    this.labels = new Uint8Array(nodeCount);
    this.depths = new Uint8Array(nodeCount);
    this.regionsInBlock = new Uint8Array(blockCount);
    this.hubs = new Int32Array(blockCount);
    this.meanCosts = new Float32Array(blockCount);
    this.firstEdge = new Int32Array(blockCount);
    this.edgeCounts = new Uint8Array(blockCount);
    this.edgeRoom = new Uint8Array(blockCount);
  }

  /** Every region id is below this. */
  get capacity(): number {
    return this.hubs.length;
  }

  /** The region of an open node. It is negative for a closed one. */
  regionOf(node: number): number {
    return (this.labels[node] - 1) * this.layout.blockCount + this.layout.blockOf(node);
  }

  /** The end of a loop over a block's regions, which starts at `block` and steps by `blockCount`. */
  regionsEnd(block: number): number {
    return this.regionsInBlock[block] * this.layout.blockCount;
  }

  /** Whether a body can step from one node's region straight into the other's. */
  adjoins(node: number, next: number): boolean {
    const region = this.regionOf(node);
    const target = this.regionOf(next);
    if (region < 0 || target < 0) return false;
    return region === target || this.edgeBetween(region, target) >= 0;
  }

  /** Builds the grid and the graph, pausing every few blocks. */
  *build(): Generator<void> {
    const { grid } = this;
    for (let pass = 0; pass < 3; pass++) {
      for (let block = 0; block < this.layout.blockCount; block++) {
        if (pass === 0) grid.updateClosed(block);
        else if (pass === 2) this.findEdges(block);
        else {
          grid.updateMoves(block);
          this.findRegions(block);
        }
        if (block % BLOCKS_IN_A_SLICE === 0) yield;
      }
    }
  }

  findRegions(block: number): void {
    const { layout, labels, grid } = this;
    const firstCol = layout.firstCol(block);
    const firstRow = layout.firstRow(block);
    const endCol = Math.min(firstCol + BLOCK_SIZE, layout.width);
    const endRow = Math.min(firstRow + BLOCK_SIZE, layout.height);
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) labels[layout.node(col, row)] = 0;
    }
    let count = 0;
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) {
        if (labels[layout.node(col, row)] !== 0 || grid.closed.get(col, row)) continue;
        const region = count++ * layout.blockCount + block;
        if (region >= this.capacity) this.addLayer();
        if (count === 1 && this.isOpenGround(firstCol, firstRow)) this.fillOpenGround(region, layout.node(col, row));
        else {
          this.fill(region, layout.node(col, row), count);
          this.measureDepths(this.hubs[region]);
        }
      }
    }
    this.regionCount += count - this.regionsInBlock[block];
    this.regionsInBlock[block] = count;
  }

  /** Finds the edges out of a block's regions. Its neighbours' regions must be up to date. */
  findEdges(block: number): void {
    const { layout, labels, depths, meanCosts } = this;
    const { moves, hasTerrain } = this.grid;
    const firstCol = layout.firstCol(block);
    const firstRow = layout.firstRow(block);
    for (let region = block; region < this.regionsEnd(block); region += layout.blockCount) this.edgeCounts[region] = 0;
    // Without terrain, two regions of one block never touch.
    const inward = hasTerrain && this.regionsInBlock[block] > 1 ? ALL_MOVES : 0;
    for (let place = 0; place < CELLS_IN_BLOCK; place++) {
      const candidates = EDGE_MOVES[place] | inward;
      if (candidates === 0 || !layout.contains(firstCol + (place & 7), firstRow + (place >> 3))) continue;
      const node = layout.node(firstCol + (place & 7), firstRow + (place >> 3));
      const region = (labels[node] - 1) * layout.blockCount + block;
      for (let mask = moves[node] & candidates; mask !== 0; mask &= mask - 1) {
        const direction = lowestBit(mask);
        const next = node + layout.steps[direction];
        const target = this.regionOf(next);
        if (target === region) continue;
        const halfStep = direction < 4 ? 0.5 : Math.SQRT1_2;
        const cost =
          (depths[node] * DEPTH_UNIT + halfStep) * meanCosts[region] +
          (depths[next] * DEPTH_UNIT + halfStep) * meanCosts[target];
        let edge = this.edgeBetween(region, target);
        if (edge < 0) edge = this.addEdge(region, target);
        if (cost < this.edgeCosts[edge]) this.edgeCosts[edge] = cost;
        this.edgeIsTwoWay[edge] |= (moves[next] >> (direction ^ 2)) & 1;
      }
    }
  }

  /** A node's index among the 64 cells of its block. */
  placeInBlock(node: number): number {
    return (this.layout.col(node) & 7) | ((this.layout.row(node) & 7) << 3);
  }

  private isOpenGround(firstCol: number, firstRow: number): boolean {
    const { closed, hasTerrain } = this.grid;
    for (let row = firstRow; row < firstRow + BLOCK_SIZE; row++) if (closed.run(firstCol, row) & 0xff) return false;
    return !hasTerrain;
  }

  /** What `fill` and `measureDepths` would find in the commonest kind of block, without the search. */
  private fillOpenGround(region: number, corner: number): void {
    const { layout, labels, depths } = this;
    for (let place = 0; place < CELLS_IN_BLOCK; place++) {
      const node = corner + layout.node(place & 7, place >> 3);
      const across = Math.abs((place & 7) - OPEN_HUB);
      const down = Math.abs((place >> 3) - OPEN_HUB);
      labels[node] = 1;
      depths[node] =
        STRAIGHT_DEPTH * Math.max(across, down) + (DIAGONAL_DEPTH - STRAIGHT_DEPTH) * Math.min(across, down);
    }
    this.hubs[region] = corner + layout.node(OPEN_HUB, OPEN_HUB);
    this.meanCosts[region] = 1;
  }

  /** Labels the region that grows from `seed` by two-way moves, and finds its hub and mean cost. */
  private fill(region: number, seed: number, label: number): void {
    const { layout, labels, pending, grid } = this;
    const { moves, isWeighted } = grid;
    let cheapest = grid.cost(seed);
    let dearest = cheapest;
    let costSum = cheapest;
    let colSum = 0;
    let rowSum = 0;
    let size = 1;
    pending[0] = seed;
    labels[seed] = label;
    for (let i = 0; i < size; i++) {
      const node = pending[i];
      const place = this.placeInBlock(node);
      colSum += place & 7;
      rowSum += place >> 3;
      for (let mask = moves[node] & MOVES_WITHIN_BLOCK[place] & STRAIGHT_MOVES; mask !== 0; mask &= mask - 1) {
        const direction = lowestBit(mask);
        const next = node + layout.steps[direction];
        if (labels[next] !== 0 || !((moves[next] >> (direction ^ 2)) & 1)) continue;
        if (isWeighted) {
          const cost = grid.cost(next);
          if (cost > cheapest * COST_SPREAD || dearest > cost * COST_SPREAD) continue;
          cheapest = Math.min(cheapest, cost);
          dearest = Math.max(dearest, cost);
          costSum += cost;
        }
        labels[next] = label;
        pending[size++] = next;
      }
    }
    let leastOffset = 1 << 29;
    for (let i = 0; i < size; i++) {
      const place = this.placeInBlock(pending[i]);
      const across = (place & 7) * size - colSum;
      const down = (place >> 3) * size - rowSum;
      this.depths[pending[i]] = MAX_DEPTH;
      if (across * across + down * down >= leastOffset) continue;
      leastOffset = across * across + down * down;
      this.hubs[region] = pending[i];
    }
    this.meanCosts[region] = isWeighted ? costSum / size : 1;
  }

  private measureDepths(hub: number): void {
    const { labels, depths, pending } = this;
    const { moves } = this.grid;
    const { steps } = this.layout;
    depths[hub] = 0;
    pending[0] = hub;
    // Breadth first, correcting depths without passing the correction on: a little long at worst, and much quicker.
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = pending[head];
      for (let mask = moves[node] & MOVES_WITHIN_BLOCK[this.placeInBlock(node)]; mask !== 0; mask &= mask - 1) {
        const direction = lowestBit(mask);
        const next = node + steps[direction];
        const depth = depths[node] + (direction < 4 ? STRAIGHT_DEPTH : DIAGONAL_DEPTH);
        if (depth >= depths[next] || labels[next] !== labels[hub]) continue;
        if (depths[next] === MAX_DEPTH) pending[tail++] = next;
        depths[next] = depth;
      }
    }
  }

  private edgeBetween(region: number, target: number): number {
    const first = this.firstEdge[region];
    for (let edge = first + this.edgeCounts[region] - 1; edge >= first; edge--) {
      if (this.edgeTargets[edge] === target) return edge;
    }
    return -1;
  }

  private addEdge(region: number, target: number): number {
    const count = this.edgeCounts[region]++;
    if (count === this.edgeRoom[region]) this.moveEdges(region, count);
    const edge = this.firstEdge[region] + count;
    this.edgeTargets[edge] = target;
    this.edgeCosts[edge] = Infinity;
    this.edgeIsTwoWay[edge] = 0;
    return edge;
  }

  /** A region's room only doubles, so the slots that it leaves behind never add up to more than it holds. */
  private moveEdges(region: number, count: number): void {
    const room = Math.max(8, 2 * count);
    const from = this.firstEdge[region];
    const to = this.edgesInUse;
    this.edgesInUse += room;
    if (this.edgesInUse > this.edgeTargets.length) {
      this.edgeTargets = lengthened(this.edgeTargets, 2 * this.edgesInUse);
      this.edgeCosts = lengthened(this.edgeCosts, 2 * this.edgesInUse);
      this.edgeIsTwoWay = lengthened(this.edgeIsTwoWay, 2 * this.edgesInUse);
    }
    for (let i = 0; i < count; i++) {
      this.edgeTargets[to + i] = this.edgeTargets[from + i];
      this.edgeCosts[to + i] = this.edgeCosts[from + i];
      this.edgeIsTwoWay[to + i] = this.edgeIsTwoWay[from + i];
    }
    this.firstEdge[region] = to;
    this.edgeRoom[region] = room;
  }

  private addLayer(): void {
    const capacity = this.capacity + this.layout.blockCount;
    this.hubs = lengthened(this.hubs, capacity);
    this.meanCosts = lengthened(this.meanCosts, capacity);
    this.firstEdge = lengthened(this.firstEdge, capacity);
    this.edgeCounts = lengthened(this.edgeCounts, capacity);
    this.edgeRoom = lengthened(this.edgeRoom, capacity);
  }
}
