/** The work that a search may still do before it pauses, in states. It may go below 0 by one brick of regions. */
export interface Slice {
  left: number;
}

/** Work that pauses whenever its slice is spent. */
export type Sliced<Result> = Generator<undefined, Result, undefined>;
