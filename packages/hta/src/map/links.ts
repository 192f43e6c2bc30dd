import type { Cell } from '@navgym/grid';

/** A door, ladder or teleporter between two cells. */
export interface LinkOptions {
  /** Where it is entered. */
  from: Cell;
  /** Where it is left. */
  to: Cell;
  /** What taking it costs, in cells walked on plain ground, however far it leads. Default 1; `Infinity` shuts it. */
  cost?: number;
  /** Whether it can be taken from `to` as well. Default false. */
  twoWay?: boolean;
}

/** A link in a world. */
export interface Link extends Readonly<Required<LinkOptions>> {
  /** Unique among the links that the world has had. */
  readonly id: number;
  /** Takes the link away. Throws a `RemovedError` the second time. */
  remove(): void;
}
