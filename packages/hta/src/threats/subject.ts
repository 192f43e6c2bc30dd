import { SOME_DOUBLE } from '../storage/geometry.js';

/** A body that asks which threats concern it, in cell units. */
export class Subject {
  x = SOME_DOUBLE;
  y = SOME_DOUBLE;
  radius = SOME_DOUBLE;
  /** The `holder` of its own disc, which never concerns it. -1 for a query. */
  holder = -1;
  /** The `holder` of the body that it approaches, which it need not go round. */
  quarry = 0;
  /** Bits, signed so that they stay small integers. */
  category = 1;
  avoids = ~0;

  /** @param heedsHolders Plans go round bodies that hold their ground. Nobody flees them, and the gate leaves them to the crowd. */
  constructor(readonly heedsHolders: boolean) {}
}
