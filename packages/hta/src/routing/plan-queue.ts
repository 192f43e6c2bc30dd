import type { AgentTable } from '../agents/agent-table.js';
import { ColumnSet } from '../storage/columns.js';
import { IdRing } from '../storage/id-ring.js';

/** A new local path along the corridor that the agent has. */
export const REFINE = 1;
/** A new corridor, and its first local path. */
export const ROUTE = 2;
/** In `queued`: it is in the ring of re-probes, and it still wants one. */
const IN_PROBES = 4;
const WANTS_PROBE = 8;

/**
 * Agents waiting for a plan. Refinements queue apart, so that a flood of orders cannot halt those already walking, and so
 * do re-probes, which must not hold up an order.
 */
export class PlanQueue extends ColumnSet {
  /** The plan that each is waiting for, and a mask of the queues that it is in. */
  awaited = this.column('request', Uint8Array);
  private queued = this.column('queued', Uint8Array);
  readonly refinements = new IdRing();
  readonly routes = new IdRing();
  readonly probes = new IdRing();

  constructor(private readonly agents: AgentTable) {
    super();
  }

  request(id: number, kind: number): void {
    const { awaited, queued } = this;
    if (awaited[id] >= kind) return;
    awaited[id] = kind;
    if (queued[id] & kind) return;
    queued[id] |= kind;
    (kind === REFINE ? this.refinements : this.routes).push(id);
  }

  /** Asks for a route in the hope of a better one. The agent goes on with the plan that it has. */
  requestProbe(id: number): void {
    if (!(this.queued[id] & IN_PROBES)) this.probes.push(id);
    this.queued[id] |= IN_PROBES | WANTS_PROBE;
  }

  cancelProbe(id: number): void {
    this.queued[id] &= ~WANTS_PROBE;
  }

  cancel(id: number): void {
    this.awaited[id] = 0;
    this.cancelProbe(id);
  }

  /** The next agent that still wants a re-probe, and has no route coming anyway, or -1. */
  takeProbe(): number {
    const { awaited, queued, probes } = this;
    while (probes.size > 0) {
      const id = probes.shift();
      if (id >= this.agents.count) continue;
      const isWanted = (queued[id] & WANTS_PROBE) !== 0 && awaited[id] !== ROUTE;
      queued[id] &= ~(IN_PROBES | WANTS_PROBE);
      if (!isWanted) continue;
      awaited[id] = 0;
      return id;
    }
    return -1;
  }

  /** The next agent that still wants this kind of plan, or -1. */
  take(kind: number): number {
    const { awaited, queued } = this;
    const ring = kind === REFINE ? this.refinements : this.routes;
    while (ring.size > 0) {
      const id = ring.shift();
      if (id >= this.agents.count) continue;
      queued[id] &= ~kind;
      if (awaited[id] !== kind) continue;
      awaited[id] = 0;
      return id;
    }
    return -1;
  }
}
