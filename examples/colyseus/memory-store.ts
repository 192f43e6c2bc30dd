import type { Commit, Receipt, Save, Store, Ticket } from './store.js';

interface StoredZone {
  owner?: string;
  save?: Save;
  tickets: Map<string, Ticket>;
}

/** The store of a process that runs alone. Its rooms end only with it, so a lease never runs out. */
export class MemoryStore implements Store {
  private readonly zones = new Map<string, StoredZone>();
  private readonly whereabouts = new Map<string, string>();

  async claim(zone: string, room: string): Promise<{ save?: Save } | undefined> {
    const stored = this.zone(zone);
    stored.owner ??= room;
    return stored.owner === room ? { save: stored.save } : undefined;
  }

  async commit(zone: string, room: string, commit: Commit): Promise<Receipt | undefined> {
    const stored = this.zone(zone);
    if (stored.owner !== room) return undefined;
    stored.save = commit;
    for (const player of commit.admitted) stored.tickets.delete(player);
    for (const player of commit.retired) this.whereabouts.delete(player);
    for (const { player, zone, ticket } of commit.departed) this.send(player, zone, ticket);
    for (const player of commit.seeking) if (!this.whereabouts.has(player)) this.send(player, zone, {});
    const sought = commit.seeking.map((player) => [player, this.whereabouts.get(player)]);
    return {
      tickets: Object.fromEntries(stored.tickets),
      elsewhere: Object.fromEntries(sought.filter(([, where]) => where !== zone)),
    };
  }

  async needsRoom(zone: string): Promise<boolean> {
    const { owner, tickets } = this.zone(zone);
    return !owner && tickets.size > 0;
  }

  private send(player: string, zone: string, ticket: Ticket): void {
    this.whereabouts.set(player, zone);
    this.zone(zone).tickets.set(player, ticket);
  }

  private zone(name: string): StoredZone {
    const stored = this.zones.get(name) ?? { tickets: new Map() };
    this.zones.set(name, stored);
    return stored;
  }
}
