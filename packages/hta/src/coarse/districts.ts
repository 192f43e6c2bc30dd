import { BLOCK_SHIFT } from '../map/layout.js';
import { lengthened } from '../storage/columns.js';
import type { RegionGraph } from './region-graph.js';

/** A district is 16×16 blocks. */
const SHIFT = 4;

/**
 * Which regions are joined within each district, and across its borders. It lets the components of a large map be found
 * again by looking only at the districts that have been edited.
 */
export class Districts {
  /** By region: its head, which is the first region that it is joined to inside its district. */
  heads = new Int32Array(0);
  /** By district, or null if it must be looked at again: pairs of heads that are joined. Each head is paired with itself too. */
  private readonly pairs: (number[] | null)[];
  private readonly cols: number;

  constructor(private readonly graph: RegionGraph) {
    const { blockCols, blockRows } = graph.grid.layout;
    this.cols = ((blockCols - 1) >> SHIFT) + 1;
    this.pairs = new Array(this.cols * (((blockRows - 1) >> SHIFT) + 1)).fill(null);
  }

  /** For a block whose edges have changed. */
  invalidate(block: number): void {
    const { layout } = this.graph.grid;
    const shift = SHIFT + BLOCK_SHIFT;
    this.pairs[(layout.firstRow(block) >> shift) * this.cols + (layout.firstCol(block) >> shift)] = null;
  }

  /** Brings `heads` up to date, and gives each district's pairs. */
  refresh(): readonly (readonly number[])[] {
    const { pairs, graph } = this;
    if (this.heads.length < graph.capacity) this.heads = lengthened(this.heads, graph.capacity);
    for (let district = 0; district < pairs.length; district++) if (pairs[district] === null) this.findHeads(district);
    // A pair names a head of the next district, which may have been replaced.
    const stale = pairs.map((_, district) => this.isBesideEdit(district));
    for (let district = 0; district < pairs.length; district++)
      if (stale[district]) pairs[district] = this.findPairs(district);
    return pairs as number[][];
  }

  private isBesideEdit(district: number): boolean {
    const { pairs, cols } = this;
    for (let middle = district - cols; middle <= district + cols; middle += cols)
      if (pairs[middle - 1] === null || pairs[middle] === null || pairs[middle + 1] === null) return true;
    return false;
  }

  private regionsIn(district: number): number[] {
    const { blockCols, blockRows, blockCount } = this.graph.grid.layout;
    const left = (district % this.cols) << SHIFT;
    const top = Math.floor(district / this.cols) << SHIFT;
    const regions: number[] = [];
    for (let row = top; row < Math.min(top + (1 << SHIFT), blockRows); row++) {
      for (
        let block = row * blockCols + left;
        block < row * blockCols + Math.min(left + (1 << SHIFT), blockCols);
        block++
      )
        for (let region = block; region < this.graph.regionsEnd(block); region += blockCount) regions.push(region);
    }
    return regions;
  }

  private findHeads(district: number): void {
    const { heads } = this;
    const { firstEdge, edgeCounts, edgeTargets, edgeIsTwoWay } = this.graph;
    const regions = this.regionsIn(district);
    // Only these are negative, which keeps each flood in the district.
    for (const region of regions) heads[region] = -1;
    for (const head of regions) {
      if (heads[head] >= 0) continue;
      heads[head] = head;
      for (const joined = [head]; joined.length > 0; ) {
        const region = joined.pop() as number;
        for (let edge = firstEdge[region], left = edgeCounts[region]; left > 0; edge++, left--) {
          const next = edgeTargets[edge];
          if (heads[next] >= 0 || !edgeIsTwoWay[edge]) continue;
          heads[next] = head;
          joined.push(next);
        }
      }
    }
  }

  private findPairs(district: number): number[] {
    const { heads } = this;
    const { firstEdge, edgeCounts, edgeTargets, edgeIsTwoWay } = this.graph;
    const pairs: number[] = [];
    const add = (head: number, other: number): void => {
      // Repeats come in runs along a border, and the odd one that is missed does no harm.
      for (let at = Math.max(0, pairs.length - 16); at < pairs.length; at += 2)
        if (pairs[at] === head && pairs[at + 1] === other) return;
      pairs.push(head, other);
    };
    for (const region of this.regionsIn(district)) {
      if (heads[region] === region) pairs.push(region, region);
      for (let edge = firstEdge[region], left = edgeCounts[region]; left > 0; edge++, left--) {
        const other = heads[edgeTargets[edge]];
        if (other > heads[region] && edgeIsTwoWay[edge]) add(heads[region], other);
      }
    }
    return pairs;
  }
}
