import type { Diagnostic, NavEvents } from '../events.js';
import type { BodyView } from '../map/body-view.js';
import type { Link } from '../map/links.js';
import type { WorldMap } from '../map/world-map.js';
import type { Navigator } from '../navigator.js';
import type { NodeList } from '../planning/lists.js';
import type { Toolkit } from '../planning/toolkit.js';
import type { ThreatField } from '../threats/threat-field.js';
import type { Clock, WorldState } from '../world-state.js';
import { AgentTable, BLOCKED, ENDS_SHORT, PATH_ROOM } from './agent-table.js';
import { PlanQueue } from './plan-queue.js';

/** How many tries an agent gives moving threats to clear its way, before it looks for another. */
const PATIENCE = 6;

/** What every phase of a tick works on. */
export class AgentContext {
  readonly agents = new AgentTable();
  readonly queue = new PlanQueue(this.agents);
  /** By id. */
  readonly views: BodyView[] = [];
  readonly handles: Navigator[] = [];
  /** Each view that a navigator uses, once. */
  readonly viewsInUse: BodyView[] = [];
  readonly map: WorldMap;
  readonly threats: ThreatField;
  readonly toolkit: Toolkit;
  readonly clock: Clock;
  /** Held until the tick is over, since the hook may call back into the world. */
  readonly diagnostics: Diagnostic[] = [];
  private workReported = 0;

  constructor(readonly world: WorldState) {
    this.map = world.map;
    this.threats = world.threats;
    this.toolkit = world.toolkit;
    this.clock = world.clock;
  }

  /** Points the toolkit at an agent. Its position is then `toolkit.body`. */
  focus(id: number): Toolkit {
    const { toolkit, agents } = this;
    toolkit.body.x = agents.x[id];
    toolkit.body.y = agents.y[id];
    toolkit.body.radius = agents.radius[id];
    toolkit.body.holder = id + 1;
    toolkit.begin(this.views[id]);
    this.workReported = toolkit.work;
    return toolkit;
  }

  /** Fills `toolkit.points` with the focused agent's way along nodes. It skips the first, which may lie behind, if it can. */
  layOut({ nodes, count }: NodeList): void {
    const { points, body, sight, view } = this.toolkit;
    const skipsFirst = count > 1 && sight.from(body).toNode(nodes[1]).isClear();
    points.push(body);
    points.pushTurns(view.grid, nodes, +skipsFirst, count - 1);
  }

  /** Makes `toolkit.points`, which start where the agent stands, its local path. */
  adoptPath(id: number, end: number): void {
    const { agents } = this;
    const { xs, ys, count } = this.toolkit.points;
    const length = Math.min(count - 1, PATH_ROOM);
    for (let i = 0, at = 2 * PATH_ROOM * id; i < length; i++) {
      agents.paths[at++] = xs[i + 1];
      agents.paths[at++] = ys[i + 1];
    }
    agents.pathLength[id] = length;
    agents.pathEnd[id] = count - 1 > PATH_ROOM ? ENDS_SHORT : end;
    agents.pathAt[id] = agents.nextPathAt[id] = agents.hasStrayed[id] = 0;
    agents.checkedVersion[id] = this.map.versions.any;
  }

  /** Whether an agent that the gathered keep-outs bar should try again soon, since they may move out of its way. */
  waitsForThreats(id: number): boolean {
    const { status, failures } = this.agents;
    if (status[id] === BLOCKED || failures[id] >= PATIENCE || !this.toolkit.keepOuts.anyIsMoving()) return false;
    failures[id]++;
    return true;
  }

  emit(type: keyof NavEvents, id: number, link?: Link): void {
    this.world.events.add(type, this.handles[id], link);
  }

  diagnose(kind: Diagnostic['kind'], id: number): void {
    if (this.world.onDiagnostic === undefined) return;
    this.diagnostics.push({ tick: this.clock.ticks, navigator: id, kind, work: this.toolkit.work - this.workReported });
    this.workReported = this.toolkit.work;
  }
}
