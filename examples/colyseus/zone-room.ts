import { type Client, Room } from '@colyseus/core';
import { Navigator, NavWorld, type Point } from '@navgym/hta';
import { Unit, ZoneState } from './state.js';
import type { Zone } from './zones.js';

const TICKS_PER_SECOND = 20;

/** Owns one zone's world. Clients say where they want to go, and only this room says where they are. */
export function zoneRoom({ walls, entrance }: Zone): new () => Room<ZoneState> {
  return class extends Room<ZoneState> {
    override state = new ZoneState();
    private readonly world = new NavWorld(walls, { avoidance: true });
    private readonly navigators = new Map<string, Navigator>();

    override onCreate(): void {
      this.onMessage('order', (client, goal?: Point) => {
        // A client may send anything, and setGoal throws unless it is given a point.
        if (!goal || !Number.isFinite(goal.x) || !Number.isFinite(goal.y)) client.send('refused', 'not a point');
        else this.navigators.get(client.sessionId)?.setGoal(goal);
      });
      this.setSimulationInterval(() => {
        this.world.tick(1 / TICKS_PER_SECOND);
        this.publish();
      }, 1000 / TICKS_PER_SECOND);
    }

    override onJoin({ sessionId }: Client): void {
      const navigator = new Navigator(this.world, { ...entrance, radius: 0.4, speed: 6 });
      this.navigators.set(sessionId, navigator);
      this.state.units.set(sessionId, new Unit());
      this.publish();
    }

    override onLeave({ sessionId }: Client): void {
      this.navigators.get(sessionId)?.remove();
      this.navigators.delete(sessionId);
      this.state.units.delete(sessionId);
    }

    /** Colyseus sends only the fields that have changed. */
    private publish(): void {
      for (const [sessionId, { x, y, status }] of this.navigators) {
        this.state.units.get(sessionId)?.assign({ x, y, status });
      }
    }
  };
}
