import type { Change } from '../publication/change.js';
import { budgetOf, type WorkBudget } from '../queries/budget.js';
import type { Meter } from '../queries/meter.js';
import { Halt } from '../queries/result.js';
import type { Dependencies } from './dependencies.js';

/** What a search returns. */
export interface Answer<Value> {
  readonly value: Value;
  /** In states. */
  readonly size: number;
  readonly dependencies: Dependencies;
}

export interface Entry<Value = unknown> extends Answer<Value> {
  /** `undefined` for an answer that is never handed out again. */
  readonly key: string | undefined;
  readonly work: WorkBudget;
  leases: number;
  isStale: boolean;
}

export interface Capacity {
  readonly maxLeases: number;
  readonly maxResults: number;
  readonly maxRetainedStates: number;
}

/** The results that a world retains, within a fixed capacity. One that no lease holds stays until room is needed. */
export class ResultCache {
  leaseCount = 0;
  retainedStates = 0;
  /** The least recently leased first. */
  readonly entries = new Set<Entry>();
  /** Those that a new search would give again, bit for bit. */
  private readonly reusable = new Map<string | undefined, Entry>();

  constructor(private readonly capacity: Capacity) {}

  /** Finds or computes an answer, and charges the meter the same either way. It retains nothing new. */
  obtain<Value>(key: string | undefined, meter: Meter, search: () => Answer<Value>): Entry<Value> {
    const { maxLeases } = this.capacity;
    if (this.leaseCount >= maxLeases) throw new Halt('capacity-exceeded', `all ${maxLeases} of maxLeases are held`);
    const known = this.reusable.get(key);
    if (known && meter.tryRepay(known.work)) return known as Entry<Value>;
    const before = meter.work;
    const answer = search();
    const after = meter.work;
    return {
      ...answer,
      key,
      work: budgetOf((category) => after[category] - before[category]),
      leases: 0,
      isStale: false,
    };
  }

  hold(entry: Entry): void {
    if (!this.entries.delete(entry)) {
      this.makeRoom(entry.size);
      this.retainedStates += entry.size;
      if (entry.key !== undefined) this.reusable.set(entry.key, entry);
    }
    this.entries.add(entry);
    entry.leases++;
    this.leaseCount++;
  }

  release(entry: Entry): void {
    this.leaseCount--;
    if (--entry.leases === 0 && this.reusable.get(entry.key) !== entry) this.drop(entry);
  }

  notice(change: Change): void {
    for (const entry of this.entries) {
      const verdict = entry.isStale ? 'unaffected' : entry.dependencies.judge(change);
      if (verdict === 'unaffected') continue;
      entry.isStale = verdict === 'stale';
      this.retire(entry);
    }
  }

  private makeRoom(size: number): void {
    const { maxResults, maxRetainedStates } = this.capacity;
    const fits = (count: number, states: number): boolean => count < maxResults && states + size <= maxRetainedStates;
    if (fits(this.entries.size, this.retainedStates)) return;
    const held = [...this.entries].filter(({ leases }) => leases > 0);
    const heldStates = held.reduce((sum, entry) => sum + entry.size, 0);
    if (held.length >= maxResults) throw new Halt('capacity-exceeded', `all ${maxResults} of maxResults are held`);
    if (!fits(held.length, heldStates)) {
      throw new Halt(
        'capacity-exceeded',
        `${heldStates + size} states are over maxRetainedStates, ${maxRetainedStates}`,
      );
    }
    for (const entry of this.entries) {
      if (entry.leases === 0) this.retire(entry);
      if (fits(this.entries.size, this.retainedStates)) return;
    }
  }

  private retire(entry: Entry): void {
    if (this.reusable.get(entry.key) === entry) this.reusable.delete(entry.key);
    if (entry.leases === 0) this.drop(entry);
  }

  private drop(entry: Entry): void {
    this.entries.delete(entry);
    this.retainedStates -= entry.size;
  }
}
