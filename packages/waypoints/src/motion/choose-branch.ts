import type { Point } from '../graph/elements.js';
import type { SegmentTest } from '../graph/filter.js';
import { project } from '../graph/geometry.js';
import { leads, type NodeRecord, otherEnd, type PlaceRecord, type SegmentRecord, tOfEnd } from '../graph/records.js';

/** A way out of a node. */
export interface Branch {
  /** The ends to step onto in turn. All but the last belong to segments of no length. */
  entries: PlaceRecord[];
  /** The projection of the heading on it. */
  fit: number;
}

/**
 * The way out of `node` that best fits `heading`; of equals, the segment added first. Segments of no length point
 * nowhere, so it looks through them.
 */
export function chooseBranch(
  node: NodeRecord,
  heading: Point,
  allows: SegmentTest,
  except?: SegmentRecord,
): Branch | undefined {
  let best: Branch | undefined;
  let bestOrder = 0;
  const wayTo = new Map<NodeRecord, PlaceRecord[]>([[node, []]]);
  for (const [here, way] of wayTo) {
    for (const link of here.links) {
      if (link === except || !allows(link.segment)) continue;
      const t = tOfEnd(link, here);
      if (!leads(link, t, 1 - t)) continue;
      if (link.segment.length === 0) {
        const there = otherEnd(link, here);
        if (!wayTo.has(there)) wayTo.set(there, [...way, { link, t }]);
        continue;
      }
      const fit = project(heading, link.segment) * (t === 0 ? 1 : -1);
      if (best && (fit < best.fit || (fit === best.fit && link.order > bestOrder))) continue;
      best = { entries: [...way, { link, t }], fit };
      bestOrder = link.order;
    }
  }
  return best;
}
