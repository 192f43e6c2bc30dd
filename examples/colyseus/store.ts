import type { Point } from '@navgym/hta';

export interface Goal extends Point {
  zone: string;
}

/** A unit on its way into a zone. A new player's has no `at`, and starts at the entrance. */
export interface Ticket {
  at?: Point;
  goal?: Goal;
}

/** A zone at one moment: a snapshot of its world, and JSON that says whose navigator is whose. */
export interface Save {
  world: Uint8Array;
  roster: string;
}

/** What has happened to a zone's units since its last save. */
export interface Changes {
  /** Players whose tickets have become units. */
  admitted: string[];
  departed: { player: string; zone: string; ticket: Ticket }[];
  /** Players whose units have left the game. */
  retired: string[];
}

export interface Commit extends Save, Changes {
  /** Connected players who have no unit here. One who has none anywhere is given a ticket for this zone. */
  seeking: string[];
}

export interface Receipt {
  /** The tickets that wait for this zone, by player. */
  tickets: Record<string, Ticket>;
  /** The zone of each player who was sought and is in another. */
  elsewhere: Record<string, string>;
}

/**
 * What outlives a room. Each call happens whole or not at all, so a unit is always in exactly one place: one zone's
 * save, or one zone's tickets.
 */
export interface Store {
  /** Makes a room the zone's owner and gives it the last save, unless another room's lease is running. */
  claim(zone: string, room: string): Promise<{ save?: Save } | undefined>;
  /** Saves the zone and renews the lease, unless another room has become the owner. */
  commit(zone: string, room: string, commit: Commit): Promise<Receipt | undefined>;
  /** Whether the zone has a save or tickets, and no lease. */
  needsRoom(zone: string): Promise<boolean>;
}
