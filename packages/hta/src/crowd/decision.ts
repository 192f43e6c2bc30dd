import { SOME_DOUBLE } from '../storage/geometry.js';
import { Candidate } from './candidate.js';
import { Company } from './company.js';
import type { CrowdContext } from './context.js';
import type { Wishes } from './wishes.js';

/** One agent's turn. Turns nest, because an agent has those in its way decide before it does. */
export class Decision {
  id = 0;
  /** The agent whose way it is asked to leave, or -1. */
  leader = -1;
  /** Whether it may only move to where its order is still satisfied. */
  keepsRange = false;
  /** Whether it must move, and so considers every direction at its full speed. */
  isPressed = false;
  /** In cells a second: the speed that it would take a detour at. */
  speed = SOME_DOUBLE;
  /** From 0 in a jam to 1 in the open. */
  ease = SOME_DOUBLE;
  readonly company: Company;
  /** The best course so far. */
  readonly best: Candidate;
  isDetour = false;
  /** A node that the detour passes first, or -1. */
  via = -1;

  constructor(context: CrowdContext, wishes: Wishes) {
    this.company = new Company(context, wishes);
    this.best = new Candidate(wishes);
  }
}
