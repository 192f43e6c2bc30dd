import type { WorkBudget } from './budget.js';

/**
 * Why a request gave no lease.
 *
 * - `unsupported`: the query's algorithm is not the method's.
 * - `no-map`: an endpoint's map is not published or not yet materialised, or there is no map at all.
 * - `invalid-profile`: the start or a target medium is not one of the agent's, or the body covers too many cells.
 * - `invalid-start`, `invalid-end`: no cell has room for the agent there.
 * - `no-path`: there is no way.
 * - `budget-exceeded`: some category of work ran out.
 * - `cost-overflow`: no way was found that costs at most {@link MAX_COST}, and dearer ones were not followed.
 * - `capacity-exceeded`: the world has no room for another lease or result.
 * - `stale`: the query's policy revision is not the published one.
 */
export type FailureStatus =
  | 'unsupported'
  | 'no-map'
  | 'invalid-profile'
  | 'invalid-start'
  | 'invalid-end'
  | 'no-path'
  | 'budget-exceeded'
  | 'cost-overflow'
  | 'capacity-exceeded'
  | 'stale';

/** A request that gave a lease. */
export interface Success<Lease> {
  /** Tells it from a failure. */
  readonly status: 'success';
  /** Dispose of it when done. */
  readonly lease: Lease;
  /** The work that the answer took. A cached answer reports the same as a fresh one. */
  readonly work: WorkBudget;
}

/** A request that gave none. */
export interface Failure {
  /** The kind of failure. */
  readonly status: FailureStatus;
  /** The cause in words, such as which budget ran out. */
  readonly message: string;
  /** The work done before it stopped. */
  readonly work: WorkBudget;
}

/** Ends a request from any depth. It is caught before it reaches the caller, so it is no `Error` and takes no stack. */
export class Halt {
  constructor(
    readonly status: FailureStatus,
    readonly message: string,
  ) {}
}
