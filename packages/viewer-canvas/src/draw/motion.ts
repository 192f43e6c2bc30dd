import type { Point } from '@navgym/grid';

/** Positions between two steps of a simulation. Both arrays hold x and y by index. */
export class Motion {
  constructor(
    private readonly previous: Float64Array,
    private readonly current: Float64Array,
    private readonly alpha: number,
  ) {}

  x(index: number): number {
    return this.between(2 * index);
  }

  y(index: number): number {
    return this.between(2 * index + 1);
  }

  at(index: number): Point {
    return { x: this.x(index), y: this.y(index) };
  }

  private between(slot: number): number {
    const now = this.current[slot];
    // An agent that a host added straight to the world has no earlier position.
    const before = this.previous[slot] ?? now;
    return before + (now - before) * this.alpha;
  }
}
