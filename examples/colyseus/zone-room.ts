import { type Client, matchMaker, Room } from '@colyseus/core';
import { Unit, ZoneState } from './state.js';
import type { Store } from './store.js';
import { ZoneWorld } from './zone-world.js';
import type { Zones } from './zones.js';

export const TICKS_PER_SECOND = 20;
const TICKS_BETWEEN_SAVES = 20;
const PLAYER_NAME = /^[\w-]{1,32}$/;

/** Runs the zone that it is named for. Clients say where they want to go, and only this room says where they are. */
export function zoneRoom(zones: Zones, store: Store): new () => Room<ZoneState> {
  return class extends Room<ZoneState> {
    override state = new ZoneState();
    override autoDispose = false;
    private zone!: ZoneWorld;
    private readonly players = new Map<Client, string>();
    /** Each lets a client in, once a save has found its unit. */
    private joining: (() => void)[] = [];
    private ticksSinceSave = 0;
    private saving?: Promise<void>;
    private isClosing = false;

    override async onCreate(): Promise<void> {
      const claim = await store.claim(this.roomName, this.roomId);
      if (!claim) {
        // Colyseus leaves the timers of a room that failed to open running.
        this.patchRate = 0;
        throw new Error(`${this.roomName} is held by another room`);
      }
      this.zone = new ZoneWorld(zones, this.roomName, claim.save);
      // A process that was killed has left its room on the list.
      for (const stale of await matchMaker.driver.query({ name: this.roomName })) await stale.remove();

      this.onMessage('order', (client, order) => {
        const refusal = this.zone.order(this.players.get(client) ?? '', order);
        if (refusal) client.send('refused', refusal);
      });
      this.setSimulationInterval(() => this.tick(), 1000 / TICKS_PER_SECOND);
    }

    override async onJoin(client: Client, options?: { player?: unknown }): Promise<void> {
      const player = options?.player ?? client.sessionId;
      if (typeof player !== 'string' || !PLAYER_NAME.test(player)) {
        throw new Error('player must be 1 to 32 letters, digits, _ or -');
      }
      this.players.set(client, player);
      await new Promise<void>((resolve) => this.joining.push(resolve));
    }

    /** A player who says goodbye takes their unit along. One who is cut off may come back to it. */
    override onLeave(client: Client, consented: boolean): void {
      const player = this.players.get(client);
      this.players.delete(client);
      if (player && consented && !this.isClosing) this.zone.retire(player);
    }

    override async onBeforeShutdown(): Promise<void> {
      this.setSimulationInterval();
      await this.saving;
      if (!this.isClosing) await this.save();
      this.close();
    }

    private tick(): void {
      this.zone.tick(1 / TICKS_PER_SECOND, new Set(this.players.values()));
      this.publish();
      const isDue = ++this.ticksSinceSave >= TICKS_BETWEEN_SAVES || this.joining.length > 0 || this.zone.hasDepartures;
      if (!isDue || this.saving) return;
      this.saving = this.save().finally(() => {
        this.saving = undefined;
      });
    }

    private async save(): Promise<void> {
      this.ticksSinceSave = 0;
      const joining = this.joining.splice(0);
      const seeking = [...this.players.values()].filter((player) => !this.zone.residents.has(player));
      try {
        const receipt = await store.commit(this.roomName, this.roomId, { ...this.zone.save(), seeking });
        if (!receipt) throw new Error('another room has taken it over');
        for (const [player, ticket] of Object.entries(receipt.tickets)) this.zone.admit(player, ticket);
        for (const [client, player] of this.players) {
          if (!Object.hasOwn(receipt.elsewhere, player)) continue;
          client.send('moved', receipt.elsewhere[player]);
          this.players.delete(client);
        }
        this.publish();
        // Colyseus takes the rooms of a slow process off its list, as if that had died.
        await this.listing.save();
      } catch (error) {
        // Only the store knows whether the save happened, so the zone must be opened from there again.
        console.error(`Closing ${this.roomName}: ${(error as Error).message}`);
        this.close();
      }
      for (const letIn of joining) letIn();
    }

    private close(): void {
      this.isClosing = true;
      this.setSimulationInterval();
      for (const letIn of this.joining.splice(0)) letIn();
      void this.disconnect();
    }

    /** Colyseus sends only the fields that have changed. */
    private publish(): void {
      const { units } = this.state;
      for (const player of units.keys()) if (!this.zone.residents.has(player)) units.delete(player);
      for (const [player, { navigator }] of this.zone.residents) {
        if (!units.has(player)) units.set(player, new Unit());
        units.get(player)?.assign({ x: navigator.x, y: navigator.y, status: navigator.status });
      }
    }
  };
}
