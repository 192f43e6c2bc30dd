import { EDGES, LOOKUPS, VOLUMES } from '../queries/meter.js';
import type { EdgeList } from './edge-list.js';
import { type CellSink, Layer } from './layer.js';
import { RIM_ONLY } from './traveller.js';

/** Gas or liquid: a centred body moves through faces, and takes a diagonal where all that it sweeps is open to it. */
export class VolumeLayer extends Layer {
  /** The term of each neighbour of the state being expanded. */
  private readonly around = new Float64Array(26);

  fits(index: number): boolean {
    return this.termAt(index) >= 0 && this.haveRoom(index, this.stencilAt(index).rest);
  }

  listMoves(index: number, backwards: boolean, edges: EdgeList): void {
    const { meter, around } = this;
    const { moves, offsets, faceCount } = this.stencilAt(index);
    meter.spend(LOOKUPS, offsets.length);
    let open = 0;
    let openCount = 0;
    for (let at = 0; at < offsets.length; at++) {
      const term = this.termAt(index + offsets[at]);
      around[at] = term;
      if (term < 0) continue;
      open |= 1 << at;
      openCount++;
    }
    let faces = open & ((1 << faceCount) - 1);
    let openFaces = 0;
    for (; faces !== 0; faces &= faces - 1) openFaces++;
    const shortcuts = openCount > openFaces && meter.allows(VOLUMES) ? openCount - openFaces : 0;
    meter.spend(EDGES, openFaces + shortcuts);
    meter.spend(VOLUMES, shortcuts);
    const node = this.base + index;
    const here = this.termAt(index);
    for (let at = 0, end = shortcuts > 0 ? moves.length : faceCount; at < end; at++) {
      const { needs, swept, offset, ticks } = moves[at];
      if ((open & needs) !== needs) continue;
      if (swept.length > 0 && !(meter.allows(VOLUMES) && this.haveRoom(index, swept))) continue;
      edges.add(node + offset, ticks + (backwards ? here : around[at]));
    }
  }

  hasRoom(index: number): boolean {
    const term = this.termAt(index);
    return term >= 0 || term === RIM_ONLY;
  }

  mayCross(index: number): boolean {
    return this.termAt(index) >= 0;
  }

  traceRest(index: number, sink: CellSink): void {
    sink(index);
    for (const offset of this.stencilAt(index).rest) sink(index + offset);
  }

  traceRoom(index: number, sink: CellSink): void {
    sink(index);
  }

  traceMove(from: number, to: number, sink: CellSink): void {
    const { moves, offsets } = this.stencilAt(from);
    const { needs, swept } = moves[offsets.indexOf(to - from)];
    for (const [at, offset] of offsets.entries()) if (needs & (1 << at)) sink(from + offset);
    for (const offset of swept) sink(from + offset);
  }
}
