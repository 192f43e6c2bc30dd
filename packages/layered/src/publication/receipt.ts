/** Why a publication was refused. */
export type RejectionReason =
  | 'unknown-map'
  | 'unknown-link'
  | 'bad-index'
  | 'duplicate-edit'
  | 'grid-mismatch'
  | 'old-bake-version'
  | 'old-policy-revision'
  | 'incompatible-overlay'
  | 'too-many-rules'
  | 'too-many-cells';

/** Follows one publication. It is frozen, but reads differently once a step has settled it. */
export interface Receipt {
  /** `'pending'` until the next step. A rejected publication has changed nothing. */
  readonly status: 'pending' | 'applied' | 'rejected';
  /** The number of the step that settled it. */
  readonly step: number | undefined;
  /** Why it was rejected. */
  readonly reason: RejectionReason | undefined;
  /** The same in words, naming the entry at fault. */
  readonly message: string | undefined;
}

export interface Rejection {
  readonly reason: RejectionReason;
  readonly message: string;
}

/** A publication that waits for a step. `apply` changes everything or returns a rejection. */
export class Publication {
  readonly receipt: Receipt;
  private step: number | undefined;
  private rejection: Rejection | undefined;

  constructor(private apply: (() => Rejection | undefined) | undefined) {
    const publication = this;
    this.receipt = Object.freeze({
      get status(): Receipt['status'] {
        if (publication.step === undefined) return 'pending';
        return publication.rejection ? 'rejected' : 'applied';
      },
      get step(): number | undefined {
        return publication.step;
      },
      get reason(): RejectionReason | undefined {
        return publication.rejection?.reason;
      },
      get message(): string | undefined {
        return publication.rejection?.message;
      },
    });
  }

  settle(step: number): Receipt {
    this.rejection = this.apply?.();
    // A receipt that the host keeps must not keep a whole map alive.
    this.apply = undefined;
    this.step = step;
    return this.receipt;
  }
}
