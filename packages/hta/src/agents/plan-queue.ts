import type { AgentTable } from './agent-table.js';

/** A new local path along the corridor that the agent has. */
export const REFINE = 1;
/** A new corridor, and its first local path. */
export const ROUTE = 2;

/** A first-in, first-out ring of agent ids. */
class IdRing {
  size = 0;
  private ids = new Int32Array(64);
  private head = 0;

  push(id: number): void {
    if (this.size === this.ids.length) {
      const ids = new Int32Array(2 * this.size);
      ids.set(this.toArray());
      this.ids = ids;
      this.head = 0;
    }
    this.ids[(this.head + this.size++) & (this.ids.length - 1)] = id;
  }

  shift(): number {
    const id = this.ids[this.head];
    this.head = (this.head + 1) & (this.ids.length - 1);
    this.size--;
    return id;
  }

  replace(ids: Int32Array): void {
    this.size = 0;
    for (const id of ids) this.push(id);
  }

  toArray(): Int32Array {
    return Int32Array.from({ length: this.size }, (_, i) => this.ids[(this.head + i) & (this.ids.length - 1)]);
  }
}

/** Agents waiting for a plan. Refinements queue apart, so that a flood of orders cannot halt those already walking. */
export class PlanQueue {
  readonly refinements = new IdRing();
  readonly routes = new IdRing();

  constructor(private readonly agents: AgentTable) {}

  request(id: number, kind: number): void {
    const { request, queued } = this.agents;
    if (request[id] >= kind) return;
    request[id] = kind;
    if (queued[id] & kind) return;
    queued[id] |= kind;
    (kind === REFINE ? this.refinements : this.routes).push(id);
  }

  /** The next agent that still wants this kind of plan, or -1. */
  take(kind: number): number {
    const { request, queued } = this.agents;
    const ring = kind === REFINE ? this.refinements : this.routes;
    while (ring.size > 0) {
      const id = ring.shift();
      if (id >= this.agents.count) continue;
      queued[id] &= ~kind;
      if (request[id] !== kind) continue;
      request[id] = 0;
      return id;
    }
    return -1;
  }
}
