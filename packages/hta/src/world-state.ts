import type { ReadonlyWalkView } from '@navgym/grid';
import { SearchScratch } from '@navgym/search';
import type { Simulation } from './agents/simulation.js';
import { type Diagnostic, EventQueue } from './events.js';
import type { FieldState } from './flow/field-state.js';
import type { ObstacleRecord } from './map/obstacle.js';
import { WorldMap } from './map/world-map.js';
import { Toolkit } from './planning/toolkit.js';
import type { ThreatHandle } from './threats/threat.js';
import { ThreatField } from './threats/threat-field.js';

export interface Settings {
  senseRadius: number;
  threatMargin: number;
  avoidance: boolean;
  planBudget: number;
}

const WORK_FOR_A_FIELD_NODE = 2;

export class Clock {
  /** The length of this tick, in seconds. */
  dt = 0;
  now = 0;
  ticks = 0;
}

/** Everything behind a `NavWorld`. The simulation is made by the first navigator, so that other games do not bundle it. */
export class WorldState {
  readonly map: WorldMap;
  readonly threats: ThreatField;
  readonly threatHandles: ThreatHandle[] = [];
  readonly obstacles = new Set<ObstacleRecord>();
  readonly fields = new Map<number, FieldState>();
  readonly toolkit: Toolkit;
  /** For searches over the whole grid. It takes no memory until one is made. */
  readonly gridScratch = new SearchScratch();
  readonly events = new EventQueue();
  readonly clock = new Clock();
  simulation: Simulation | null = null;
  /** The last serial number handed to a navigator, threat, obstacle, link or field. */
  lastSerial = 0;
  /** The map's version at the last tick. */
  seenVersion = 0;

  constructor(
    walls: ReadonlyWalkView,
    readonly settings: Settings,
    readonly onDiagnostic: ((diagnostic: Diagnostic) => void) | undefined,
  ) {
    this.map = new WorldMap(walls);
    this.threats = new ThreatField(
      this.map.layout,
      settings.threatMargin / walls.cellSize,
      settings.senseRadius / walls.cellSize,
    );
    this.toolkit = new Toolkit(this.threats);
  }

  tick(): void {
    const { clock } = this;
    clock.now += clock.dt;
    clock.ticks++;
    this.threats.table.observe(clock);
    this.map.landmarks.tick();
    this.repairFields();
    this.simulation?.tick();
    this.seenVersion = this.map.versions.any;
    this.simulation?.reportDiagnostics();
    this.events.publish();
  }

  private repairFields(): void {
    if (this.fields.size === 0) return;
    const share = Math.ceil(this.settings.planBudget / WORK_FOR_A_FIELD_NODE / this.fields.size);
    for (const field of this.fields.values()) field.repair(share);
  }
}
