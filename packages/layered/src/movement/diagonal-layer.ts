import { LOOKUPS, VOLUMES } from '../queries/meter.js';
import type { EdgeList } from './edge-list.js';
import type { CellSink, Stop, Straight } from './layer.js';
import { straightOverSlopes } from './slope-line.js';
import { SolidLayer } from './solid-layer.js';
import { UNSUPPORTED, VOID } from './traveller.js';

/**
 * Solid ground with diagonals, on the level and over ledges. The body crosses at the height of the upper end, where both
 * columns beside the corner must be open to it, over ground by which it could have gone round.
 */
class DiagonalLayer extends SolidLayer {
  /** In the order (-x, -y), (+x, -y), (-x, +y), (+x, +y). A hex grid has none. */
  private readonly corners = this.stencils[0].moves.slice(this.stencils[0].faceCount);

  override listMoves(index: number, backwards: boolean, edges: EdgeList): void {
    super.listMoves(index, backwards, edges);
    const { corners, storeys, meter } = this;
    if (corners.length === 0 || !meter.allows(VOLUMES)) return;
    meter.spend(VOLUMES, corners.length);
    const { strideY, strideZ } = this.geometry;
    const up = backwards ? storeys.drop : storeys.step;
    const down = backwards ? storeys.step : storeys.drop;
    const lessX = this.sideFall(index - 1, down);
    const moreX = this.sideFall(index + 1, down);
    const lessY = this.sideFall(index - strideY, down);
    const moreY = this.sideFall(index + strideY, down);
    for (let at = 0; at < corners.length; at++) {
      const deeperSide = Math.max(at & 1 ? moreX : lessX, at & 2 ? moreY : lessY);
      const fall = deeperSide > down ? -1 : this.fallFrom(index + corners[at].offset, down);
      if (fall >= 0 && deeperSide <= fall + up) this.addLedge(index, corners[at], -fall, backwards, edges);
    }
    for (let rise = 1; rise <= up && this.termAt(index + rise * strideZ) === UNSUPPORTED; rise++) {
      meter.spend(LOOKUPS, corners.length);
      const top = index + rise * strideZ;
      const deepest = Math.min(rise + down, up);
      for (let at = 0; at < corners.length; at++) {
        if (this.termAt(top + corners[at].offset) < 0) continue;
        if (this.sideFall(top + (at & 1 ? 1 : -1), deepest) > deepest) continue;
        if (this.sideFall(top + (at & 2 ? strideY : -strideY), deepest) > deepest) continue;
        this.addLedge(index, corners[at], rise, backwards, edges);
      }
    }
  }

  override traceMove(from: number, to: number, sink: CellSink): void {
    super.traceMove(from, to, sink);
    const { geometry, storeys } = this;
    const [a, b] = [geometry.positionOf(from), geometry.positionOf(to)];
    if (this.corners.length === 0 || a.x === b.x || a.y === b.y) return;
    const z = Math.max(a.z, b.z);
    for (const side of [geometry.indexOf({ x: a.x, y: b.y, z }), geometry.indexOf({ x: b.x, y: a.y, z })]) {
      const fall = Math.max(0, this.fallFrom(side, storeys.step + storeys.drop));
      this.traceColumn(side - fall * geometry.strideZ, fall, sink);
      this.traceRest(side, sink);
    }
  }

  override mayStraighten(stops: readonly Stop[]): boolean {
    const footing = this.footingAt(stops[0].index);
    return stops.every(({ index }) => this.footingAt(index) === footing);
  }

  override straighten(stops: readonly Stop[], dearest: number): Straight | undefined {
    const hasHeadroom = (index: number): boolean => this.hasHeadroom(index, VOID);
    const fallFrom = (index: number, most: number): number => this.fallFrom(index, most);
    return straightOverSlopes(
      { layer: this, meter: this.meter, storeys: this.storeys, hasHeadroom, fallFrom },
      stops,
      dearest,
    );
  }

  /** The storeys of shaft from a cell down to ground, or -1 if there is none within `most`. */
  private fallFrom(index: number, most: number): number {
    const { strideZ } = this.geometry;
    for (let fall = 0; fall <= most; fall++) {
      const term = this.termAt(index - fall * strideZ);
      if (term !== UNSUPPORTED) return term >= 0 ? fall : -1;
    }
    return -1;
  }

  /** The same for a cell beside a corner, which the body must have room in too. Above `most` if it will not do. */
  private sideFall(index: number, most: number): number {
    const fall = this.fallFrom(index, most);
    return fall >= 0 && this.hasRoomAround(index) ? fall : most + 1;
  }
}

/** The code for walkers' diagonals. It is handed to a world, so that a game which does without it does not bundle it. */
export interface Diagonals {
  /** Tells it from other objects. */
  readonly name: 'walker-diagonals';
  /** @internal */
  readonly layer: typeof SolidLayer;
}

/** Lets walkers take diagonals, and straight lines over slopes: `new NavigationWorld({ diagonals: walkerDiagonals })`. */
export const walkerDiagonals: Diagonals = { name: 'walker-diagonals', layer: DiagonalLayer };
