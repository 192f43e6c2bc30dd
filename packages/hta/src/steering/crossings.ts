import { ColumnSet } from '../storage/columns.js';

/** Each agent's part in links that take time. Times are in seconds. */
export class Crossings extends ColumnSet {
  /** While its mode is `CROSSING`: the id of the link, and 1 if it takes that from `to` to `from`. */
  link = this.column('link', Uint32Array);
  /** 1 while it is on a link with room for more, and so must leave the entry free although its position is there. */
  isAway = this.column('isAway', Uint8Array);
  isBackwards = this.column('isBackwards', Uint8Array);
  secondsOn = this.column('secondsOnLink', Float64Array);
  /** `Infinity` on a manual link, until the host ends that. */
  secondsNeeded = this.column('secondsNeededOnLink', Float64Array);
  /** At the entry of a link that is full. */
  secondsWaited = this.column('secondsWaitedForLink', Float64Array);
}
