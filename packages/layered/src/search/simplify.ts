import { COST_RESOLUTION } from '../fixed-point.js';
import type { CellSink, Layer, Stop, Straight } from '../movement/layer.js';
import { type Meter, RAYS } from '../queries/meter.js';
import { Halt } from '../queries/result.js';
import { distanceToSegment } from '../space/point.js';

/** Drops the stops of a run that the body can skip in a straight line, for as long as the budget lasts. */
export class Simplifier {
  private isSpent = false;

  constructor(private readonly meter: Meter) {}

  /** Keeps the first and the last stop, and gives `sink` the cells that the straight lines depend on. */
  simplify(layer: Layer, stops: readonly Stop[], sink: CellSink): Stop[] {
    const isLevel = (a: number, b: number): boolean =>
      layer.medium !== 'solid' ||
      (stops[a].foot.z === stops[b].foot.z && layer.footingAt(stops[a].index) === layer.footingAt(stops[b].index));
    const corners: number[] = [];
    for (let at = 0; at < stops.length; at++) {
      const isInside = at > 0 && at < stops.length - 1 && isLevel(at - 1, at) && isLevel(at, at + 1);
      if (!isInside || distanceToSegment(stops[at].foot, stops[at - 1].foot, stops[at + 1].foot) > COST_RESOLUTION) {
        corners.push(at);
      }
    }
    const kept = [stops[0]];
    for (let from = 0; from < corners.length - 1; ) {
      // Doubles the stride until a ray fails and then bisects, so a long straight takes few rays.
      let clear = from + 1;
      let straight: Straight | undefined;
      let refused = corners.length;
      for (let stride = 1; clear + 1 < refused; stride *= 2) {
        const to = refused < corners.length ? (clear + refused) >> 1 : Math.min(clear + stride, refused - 1);
        const found = this.cast(layer, stops.slice(corners[from], corners[to] + 1));
        if (found) [clear, straight] = [to, found];
        else refused = to;
      }
      straight?.trace(sink);
      kept.push(...(straight?.stops ?? []), stops[corners[clear]]);
      from = clear;
    }
    return kept;
  }

  /** A ray may cross no cell that is dearer than the cheapest it replaces, so it keeps out of what the search avoided. */
  private cast(layer: Layer, stops: readonly Stop[]): Straight | undefined {
    if (this.isSpent || !layer.mayStraighten(stops)) return undefined;
    const cheapest = stops.slice(1).reduce((least, { index }) => Math.min(least, layer.termAt(index)), Infinity);
    try {
      this.meter.spend(RAYS, 1);
      return layer.straighten(stops, cheapest);
    } catch (halt) {
      if (!(halt instanceof Halt)) throw halt;
      this.isSpent = true;
      return undefined;
    }
  }
}
