import { LOOKUPS, VOLUMES } from '../queries/meter.js';
import type { EdgeList } from './edge-list.js';
import type { CellSink, Stop, Straight } from './layer.js';
import { straightOverSlopes } from './slope-line.js';
import { SolidLayer } from './solid-layer.js';
import type { Move } from './stencils.js';
import { UNSUPPORTED, VOID } from './traveller.js';

/**
 * Solid ground with diagonals, on the level and over ledges. The body crosses at the height of the upper end, where both
 * columns beside the corner must be open to it, over ground by which it could have gone round.
 */
class DiagonalLayer extends SolidLayer {
  /** A hex grid has none. */
  private readonly corners = this.stencils[0].moves.slice(this.stencils[0].faceCount);

  override listMoves(index: number, backwards: boolean, edges: EdgeList): void {
    super.listMoves(index, backwards, edges);
    const { corners, storeys, meter } = this;
    if (corners.length === 0 || !meter.allows(VOLUMES)) return;
    meter.spend(VOLUMES, corners.length);
    const { strideZ } = this.geometry;
    const up = backwards ? storeys.drop : storeys.step;
    const down = backwards ? storeys.step : storeys.drop;
    for (let at = 0; at < corners.length; at++) {
      const corner = corners[at];
      const fall = this.fallFrom(index + corner.offset, down);
      if (fall < 0 || !this.hasBothSides(index, corner, Math.min(down, fall + up))) continue;
      this.addLedge(index, corner, -fall, backwards, edges);
    }
    for (let rise = 1; rise <= up && this.termAt(index + rise * strideZ) === UNSUPPORTED; rise++) {
      meter.spend(LOOKUPS, corners.length);
      const top = index + rise * strideZ;
      for (let at = 0; at < corners.length; at++) {
        const corner = corners[at];
        if (this.termAt(top + corner.offset) < 0 || !this.hasBothSides(top, corner, Math.min(rise + down, up)))
          continue;
        this.addLedge(index, corner, rise, backwards, edges);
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

  private hasBothSides(top: number, { offset }: Move, deepest: number): boolean {
    const row = offset > 0 ? this.geometry.strideY : -this.geometry.strideY;
    const first = top + row;
    const second = top + offset - row;
    if (this.fallFrom(first, deepest) < 0 || this.fallFrom(second, deepest) < 0) return false;
    return this.hasRoomAround(first) && this.hasRoomAround(second);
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
