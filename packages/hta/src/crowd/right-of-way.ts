import type { AgentTable } from '../agents/agent-table.js';
import { lengthened } from '../columns.js';

/** The agents in order of rank. Ranks rarely change, so last tick's order is nearly sorted already. */
export class RightOfWay {
  order = new Int32Array(16);
  private count = 0;

  constructor(private readonly agents: AgentTable) {}

  sort(): void {
    const { rank, count } = this.agents;
    if (count < this.count) this.count = 0;
    if (count > this.order.length) this.order = lengthened(this.order, 2 * count);
    const { order } = this;
    while (this.count < count) order[this.count] = this.count++;
    for (let i = 1; i < count; i++) {
      const id = order[i];
      let at = i;
      for (; at > 0 && rank[order[at - 1]] > rank[id]; at--) order[at] = order[at - 1];
      order[at] = id;
    }
  }

  /** Puts an agent before all others from the next tick on. */
  promote(id: number): void {
    const { rank, count } = this.agents;
    let least = 0;
    for (let other = 0; other < count; other++) least = Math.min(least, rank[other]);
    rank[id] = least - 1;
  }
}
