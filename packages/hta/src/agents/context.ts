import { barredBits } from '../map/categories.js';
import type { WorldMap } from '../map/world-map.js';
import type { Clock } from '../storage/clock.js';
import type { ThreatIndex } from '../threats/threat-index.js';
import type { BodyView } from '../views/body-view.js';
import { AgentTable } from './agent-table.js';
import { Goals } from './goals.js';
import { Modes } from './modes.js';
import type { Surroundings } from './surroundings.js';

/** The agents and their world. Each higher layer extends it with its own columns, and so sees only those below it. */
export class AgentContext {
  readonly agents = new AgentTable();
  readonly goals: Goals;
  readonly modes: Modes;
  readonly map: WorldMap;
  readonly threats: ThreatIndex;
  readonly clock: Clock;
  /** Each view that a navigator uses, once. */
  readonly viewsInUse: BodyView[] = [];

  constructor(readonly world: Surroundings) {
    this.map = world.map;
    this.threats = world.threats;
    this.clock = world.clock;
    this.threats.holders = this.agents;
    this.goals = this.agents.attach(new Goals(world.map, this.agents));
    this.modes = this.agents.attach(new Modes(world.events, world.clock));
  }

  /** Builds what an agent plans with now, so that its first order does not make a long tick. */
  attachView(id: number): void {
    const { agents, map, viewsInUse } = this;
    const { views } = this.world;
    const profile = map.terrain.profiles[agents.profile[id] - 1] ?? null;
    const view = agents.isFlying[id]
      ? views.ofSky(agents.radius[id])
      : views.of(agents.radius[id], profile, barredBits(map.links, agents.category[id]));
    agents.views[id] = view;
    map.largestBody = Math.max(map.largestBody, view.grid.size);
    if (viewsInUse.includes(view)) return;
    viewsInUse.push(view);
    view.landmarks.table(view.graph);
  }
}
