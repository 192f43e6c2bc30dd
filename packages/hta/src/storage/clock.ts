export class Clock {
  /** The length of this tick, in seconds. */
  dt = 0;
  now = 0;
  ticks = 0;
}
