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
  /** Routes that are not handed out again, by their tiles. An edit of a cell is put only to those of its own tile. */
  private readonly routesInTile = new Map<number, Set<Entry>>();
  /** The other entries that are not stale, to which every edit is put. */
  private readonly watchers = new Set<Entry>();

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
      this.file(entry);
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
    if (change.kind !== 'cell') this.put(change, this.entries);
    else {
      this.put(change, this.routesInTile.get(change.tile));
      this.put(change, this.watchers);
    }
  }

  private put(change: Change, entries: Iterable<Entry> = []): void {
    for (const entry of entries) {
      const verdict = entry.isStale ? 'unaffected' : entry.dependencies.judge(change);
      if (verdict === 'unaffected') continue;
      entry.isStale = verdict === 'stale';
      this.retire(entry);
    }
  }

  private file(entry: Entry): void {
    const { tiles } = entry.dependencies;
    if (!tiles || this.reusable.get(entry.key) === entry) this.watchers.add(entry);
    else
      for (const tile of tiles)
        this.routesInTile.set(tile, (this.routesInTile.get(tile) ?? new Set<Entry>()).add(entry));
  }

  private unfile(entry: Entry): void {
    if (this.watchers.delete(entry)) return;
    for (const tile of entry.dependencies.tiles ?? []) {
      const routes = this.routesInTile.get(tile);
      if (routes?.delete(entry) && routes.size === 0) this.routesInTile.delete(tile);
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
    else if (entry.isStale) this.unfile(entry);
    else if (entry.dependencies.tiles && this.watchers.delete(entry)) this.file(entry);
  }

  private drop(entry: Entry): void {
    this.unfile(entry);
    this.entries.delete(entry);
    this.retainedStates -= entry.size;
  }
}
