import type { Point } from '@navgym/grid';
import { BLOCK_SHIFT, BLOCK_SIZE } from '../map/layout.js';
import type { BodyView } from '../views/body-view.js';
import type { Area } from './area.js';
import type { WorkMeter } from './sightline.js';

export interface NodeFilter {
  accepts(node: number): boolean;
  /** False if it accepts no node of a block, which saves asking about each. */
  mayAcceptIn?(block: number): boolean;
  /** A rectangle of nodes that reaches into every block in which it accepts any. */
  readonly extent?: Area;
}

/** Finds the open node nearest to a point, in rings of blocks, skipping whole blocks that cannot be reached. */
export class NearestNode {
  private best = -1;
  private bestSq = Infinity;

  constructor(private readonly meter: WorkMeter) {}

  /** The node that a point belongs to if that is open, else the nearest open one, else -1. */
  standingFor(view: BodyView, point: Point): number {
    const { grid } = view;
    const col = Math.floor(point.x + 0.5 - grid.centre);
    const row = Math.floor(point.y + 0.5 - grid.centre);
    return grid.isOpen(col, row) ? grid.layout.node(col, row) : this.find(view, point, -1, null);
  }

  /** Gives -1 if there is none. `from` is a node that must reach it, or -1. Ties go to the lowest node. */
  find(view: BodyView, point: Point, from: number, filter: NodeFilter | null): number {
    const { layout } = view.grid;
    const extent = filter?.extent;
    const left = (extent?.left ?? 0) >> BLOCK_SHIFT;
    const top = (extent?.top ?? 0) >> BLOCK_SHIFT;
    const right = (extent?.right ?? layout.width - 1) >> BLOCK_SHIFT;
    const bottom = (extent?.bottom ?? layout.height - 1) >> BLOCK_SHIFT;
    const col = layout.nearestCol(point.x) >> BLOCK_SHIFT;
    const row = layout.nearestRow(point.y) >> BLOCK_SHIFT;
    const outX = Math.max(0, -point.x, point.x - layout.width);
    const outY = Math.max(0, -point.y, point.y - layout.height);
    this.best = -1;
    this.bestSq = Infinity;
    const lastRing = Math.max(col - left, row - top, right - col, bottom - row);
    for (let ring = Math.max(0, left - col, top - row, col - right, row - bottom); ring <= lastRing; ring++) {
      const gap = Math.max(0, ring - 1) * BLOCK_SIZE;
      if (outX * outX + outY * outY + gap * gap > this.bestSq) break;
      for (let blockRow = Math.max(top, row - ring); blockRow <= Math.min(bottom, row + ring); blockRow++) {
        const isEdge = Math.abs(blockRow - row) === ring;
        const lastCol = Math.min(right, col + ring);
        for (
          let blockCol = isEdge ? Math.max(left, col - ring) : col - ring;
          blockCol <= lastCol;
          blockCol += isEdge ? 1 : 2 * ring
        ) {
          if (blockCol >= left) this.searchBlock(view, blockCol, blockRow, point, from, filter);
        }
      }
      this.meter.work += Math.min(ring, bottom - top + 1);
    }
    return this.best;
  }

  private searchBlock(
    view: BodyView,
    blockCol: number,
    blockRow: number,
    point: Point,
    from: number,
    filter: NodeFilter | null,
  ): void {
    const { grid, graph, reach } = view;
    const { layout } = grid;
    const firstCol = blockCol << BLOCK_SHIFT;
    const firstRow = blockRow << BLOCK_SHIFT;
    const gapX = Math.max(0, firstCol - point.x, point.x - firstCol - BLOCK_SIZE);
    const gapY = Math.max(0, firstRow - point.y, point.y - firstRow - BLOCK_SIZE);
    if (gapX * gapX + gapY * gapY > this.bestSq) return;
    const block = blockRow * layout.blockCols + blockCol;
    if (from < 0 ? graph.regionsInBlock[block] === 0 : !reach.entersBlock(from, block)) return;
    this.meter.work++;
    if (filter?.mayAcceptIn?.(block) === false) return;
    this.meter.work += 8;
    for (let row = firstRow; row < firstRow + BLOCK_SIZE; row++) {
      for (let col = firstCol; col < firstCol + BLOCK_SIZE; col++) {
        const dx = col + grid.centre - point.x;
        const dy = row + grid.centre - point.y;
        const distanceSq = dx * dx + dy * dy;
        const node = layout.node(col, row);
        if (distanceSq > this.bestSq || (distanceSq === this.bestSq && node > this.best) || !grid.isOpen(col, row))
          continue;
        if ((from >= 0 && !reach.connects(from, node)) || (filter !== null && !filter.accepts(node))) continue;
        this.best = node;
        this.bestSq = distanceSq;
      }
    }
  }
}
