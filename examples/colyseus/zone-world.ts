import { Navigator, NavWorld, restoreWorld, snapshotWorld } from '@navgym/hta';
import type { Changes, Goal, Save, Ticket } from './store.js';
import { nextZone, type Zones } from './zones.js';

const BODY = { radius: 0.4, speed: 6 };
/** How near to an exit is through it. Bodies that all made for its very point would queue. */
const EXIT_RANGE = 1;
const ORDERS_PER_SECOND = 5;
const ORDERS_IN_A_BURST = 10;
const SECONDS_KEPT_UNATTENDED = 60;

interface Resident {
  navigator: Navigator;
  goal?: Goal;
  ordersLeft: number;
  secondsUnattended: number;
}

const noChanges = (): Changes => ({ admitted: [], departed: [], retired: [] });

/** One zone's world and its units. It knows nothing of the network. */
export class ZoneWorld {
  readonly residents = new Map<string, Resident>();
  private readonly world: NavWorld;
  private changes = noChanges();

  constructor(
    private readonly zones: Zones,
    private readonly name: string,
    save?: Save,
  ) {
    this.world = save ? restoreWorld(save.world) : new NavWorld(zones[name].walls, { avoidance: true });
    const navigators = new Map(this.world.navigators.map((navigator) => [navigator.id, navigator]));
    for (const { player, id, goal } of JSON.parse(save?.roster ?? '[]')) {
      this.settle(player, navigators.get(id) as Navigator).goal = goal;
    }
  }

  get hasDepartures(): boolean {
    return this.changes.departed.length > 0;
  }

  admit(player: string, { at = this.zones[this.name].entrance, goal }: Ticket): void {
    const resident = this.settle(player, new Navigator(this.world, { ...at, ...BODY }));
    if (goal) this.send(resident, goal);
    this.changes.admitted.push(player);
  }

  retire(player: string): void {
    if (this.remove(player)) this.changes.retired.push(player);
  }

  /** Carries out whatever a client sent as an order, or else says why not. */
  order(player: string, order?: Partial<Goal> | null): string | undefined {
    const resident = this.residents.get(player);
    if (!resident) return 'your unit is not in this zone';
    if (resident.ordersLeft < 1) return 'too many orders';
    resident.ordersLeft--;
    const { x, y, zone = this.name } = order ?? {};
    if (!Number.isFinite(x) || !Number.isFinite(y)) return 'not a point';
    if (zone !== this.name && !nextZone(this.zones, this.name, zone)) return 'no way to that zone';
    this.send(resident, { x, y, zone } as Goal);
    return undefined;
  }

  tick(dt: number, connected: ReadonlySet<string>): void {
    this.world.tick(dt);
    for (const [player, resident] of this.residents) {
      const { navigator, goal } = resident;
      resident.ordersLeft = Math.min(resident.ordersLeft + ORDERS_PER_SECOND * dt, ORDERS_IN_A_BURST);
      resident.secondsUnattended = connected.has(player) ? 0 : resident.secondsUnattended + dt;
      if (resident.secondsUnattended > SECONDS_KEPT_UNATTENDED) this.retire(player);
      else if (goal && goal.zone !== this.name && navigator.status === 'arrived') this.handOver(player, goal);
    }
  }

  /** The zone as it is, and what has changed since the last call. They must be stored together. */
  save(): Save & Changes {
    const roster = [...this.residents].map(([player, { navigator, goal }]) => ({ player, id: navigator.id, goal }));
    const { changes } = this;
    this.changes = noChanges();
    return { world: snapshotWorld(this.world), roster: JSON.stringify(roster), ...changes };
  }

  private send(resident: Resident, goal: Goal): void {
    resident.goal = goal;
    if (goal.zone === this.name) resident.navigator.setGoal({ x: goal.x, y: goal.y });
    else resident.navigator.setGoal(this.exitTowards(goal).from, { range: EXIT_RANGE });
  }

  private handOver(player: string, goal: Goal): void {
    const { zone, to } = this.exitTowards(goal);
    this.remove(player);
    this.changes.departed.push({ player, zone, ticket: { at: to, goal } });
  }

  private exitTowards(goal: Goal): Zones[string]['exits'][string] & { zone: string } {
    const zone = nextZone(this.zones, this.name, goal.zone) as string;
    return { zone, ...this.zones[this.name].exits[zone] };
  }

  private settle(player: string, navigator: Navigator): Resident {
    const resident = { navigator, ordersLeft: ORDERS_IN_A_BURST, secondsUnattended: 0 };
    this.residents.set(player, resident);
    return resident;
  }

  private remove(player: string): boolean {
    this.residents.get(player)?.navigator.remove();
    return this.residents.delete(player);
  }
}
