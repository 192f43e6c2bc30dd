import type { SegmentRecord } from './records.js';
import { TriggerList } from './triggers.js';

/** Sets loose whatever was on removed segments. Owners hear of it last, when everything is in order again. */
export function dropRiders(links: SegmentRecord[]): void {
  const dropped = links.flatMap(({ riders = [], segment }) => [...riders].map((rider) => ({ rider, segment })));
  for (const { rider } of dropped) rider.strand();
  for (const { rider, segment } of dropped) rider.owner.onSegmentRemoved?.(segment);
}

/** Moves the positions and triggers of a segment that was split at `cut` to the same points on its two parts. */
export function shareOut(link: SegmentRecord, cut: number, [first, second]: readonly SegmentRecord[]): void {
  const place = (t: number): [SegmentRecord, number] => (t <= cut ? [first, t / cut] : [second, (t - cut) / (1 - cut)]);
  for (const rider of [...(link.riders ?? [])]) rider.attach(...place(rider.t));
  link.triggers?.move((whole) => {
    const [part, t] = place(whole);
    part.triggers ??= new TriggerList();
    return [part.triggers, t];
  });
}
