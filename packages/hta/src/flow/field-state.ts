import type { Point } from '@navgym/grid';
import { CORRIDOR_ROOM, ENDS_AT_ENTRY, ENDS_AT_LINK, ENDS_AT_TARGET, ON_GOAL } from '../agents/agent-table.js';
import type { AgentContext } from '../agents/context.js';
import type { BodyView } from '../map/body-view.js';
import { norm } from '../map/layout.js';
import { NodeList, nodeOf } from '../planning/lists.js';
import { pullString } from '../planning/string-pull.js';
import type { WorldState } from '../world-state.js';
import { FieldLayer, NOWHERE } from './field-layer.js';
import type { FlowField } from './flow-field.js';

/** Nodes of the field that one local path covers, and the most that it may cover to get past a threat. */
const STRETCH = 32;
const LONGEST_STRETCH = 96;

/** A flow field's layers, one for each kind of body that uses it, and how they guide navigators. */
export class FieldState {
  readonly layers: FieldLayer[] = [];
  handle!: FlowField;
  private readonly cellGoals: Point[];
  private readonly descent = new NodeList();
  private readonly exit: Point = { x: 0.5, y: 0.5 };

  constructor(
    readonly world: WorldState,
    readonly id: number,
    readonly goals: readonly Point[],
    /** In world units: the body that the field is sampled for. */
    readonly radius: number,
  ) {
    this.cellGoals = goals.map((goal) => world.map.layout.toCells(goal));
    world.fields.set(id, this);
  }

  layerFor(view: BodyView, costs?: Float64Array): FieldLayer {
    for (let i = 0; i < this.layers.length; i++) if (this.layers[i].view === view) return this.layers[i];
    view.repair();
    this.layers.push(new FieldLayer(view, this.cellGoals, costs));
    return this.layers[this.layers.length - 1];
  }

  repair(budget: number): void {
    for (let i = 0; i < this.layers.length; i++) this.layers[i].repair(Math.ceil(budget / this.layers.length));
  }

  dispose(): void {
    for (const layer of this.layers.splice(0)) layer.detach();
    this.world.fields.delete(this.id);
  }

  /**
   * Gives the focused agent its next local path from the node `start`. Returns false, having given it a goal, if the
   * field cannot take it there and it must search for itself.
   */
  guide(context: AgentContext, id: number, start: number): boolean {
    const { descent } = this;
    const { view, window, keepOuts, points, body, sight } = context.toolkit;
    const { grid } = view;
    const layer = this.layerFor(view);
    if (start < 0) return this.release(context, id, layer, start);
    let beyond = NOWHERE;
    let end = start;
    for (let length = STRETCH; ; length += STRETCH / 2) {
      beyond = this.descend(layer, start, length);
      end = descent.nodes[descent.count - 1];
      if (beyond < 0 && beyond !== NOWHERE && this.isExitTaken(context, nodeOf(beyond)))
        return this.release(context, id, layer, start);
      if (!window.frame(grid, start, descent.nodes, 0, descent.count - 1))
        return this.release(context, id, layer, start);
      window.gather(grid, start, keepOuts);
      if (!keepOuts.closes(grid, end)) break;
      if (beyond < 0 || length >= LONGEST_STRETCH) return this.release(context, id, layer, start);
    }
    context.toolkit.work += descent.count;
    const goal = layer.sources.get(end);
    if (goal === undefined && beyond === NOWHERE) return layer.isRepairing || this.release(context, id, layer, start);
    if (
      goal !== undefined &&
      (keepOuts.contains(this.cellGoals[goal]) || !sight.fromNode(end).to(this.cellGoals[goal]).isClear())
    ) {
      return this.release(context, id, layer, start);
    }

    const mustSearch = keepOuts.closesAny(grid, descent);
    if (mustSearch && !window.run(view, start, end, keepOuts))
      return context.waitsForThreats(id) || this.release(context, id, layer, start);
    const { nodes, count } = mustSearch ? window.path : descent;
    points.push(body);
    points.pushTurns(grid, nodes, 0, count - 1);
    if (goal !== undefined) points.push(this.cellGoals[goal]);
    pullString(points, sight);
    this.adopt(context, id, end, beyond, goal);
    return true;
  }

  /** Gives the focused agent the nearest goal, as the crow flies, that `isOpen` accepts. Returns false if there is none. */
  redirect(context: AgentContext, id: number, isOpen: (node: number, goal: Point) => boolean): boolean {
    const { body, view } = context.toolkit;
    let best = -1;
    let least = Infinity;
    for (const [node, index] of this.layerFor(view).sources) {
      const goal = this.cellGoals[index];
      const distance = norm(goal.x - body.x, goal.y - body.y);
      if (distance >= least || !isOpen(node, goal)) continue;
      best = index;
      least = distance;
    }
    if (best >= 0) this.assignGoal(context, id, best);
    return best >= 0;
  }

  /** Fills `descent` with up to `length` nodes, and returns what comes after the last. */
  private descend(layer: FieldLayer, start: number, length: number): number {
    const { descent } = this;
    let node = start;
    for (descent.count = 0; node >= 0 && descent.count < length; node = layer.next(node)) descent.push(node);
    return node;
  }

  /** Whether a threat is on the exit of the link that ends `descent`. One that moves has until the agent gets there. */
  private isExitTaken({ toolkit }: AgentContext, node: number): boolean {
    const { exit } = this;
    const { keepOuts, view } = toolkit;
    exit.x = view.grid.x(node);
    exit.y = view.grid.y(node);
    keepOuts.gatherAround(exit, 0);
    return keepOuts.contains(exit) && (this.descent.count === 1 || !keepOuts.anyIsMoving());
  }

  private adopt(context: AgentContext, id: number, end: number, beyond: number, goal: number | undefined): void {
    const { agents } = context;
    const endsAtLink = beyond < 0 && beyond !== NOWHERE;
    agents.corridors[id * CORRIDOR_ROOM] = end;
    agents.corridors[id * CORRIDOR_ROOM + 1] = beyond;
    agents.corridorLength[id] = endsAtLink ? 2 : 0;
    agents.aim[id] = agents.behind[id] = agents.failures[id] = agents.goalDrift[id] = agents.isRoundabout[id] = 0;
    agents.outcome[id] = ON_GOAL;
    agents.routeVersion[id] = context.map.versions.any;
    if (goal !== undefined) this.assignGoal(context, id, goal);
    context.adoptPath(id, goal !== undefined ? ENDS_AT_TARGET : endsAtLink ? ENDS_AT_LINK : ENDS_AT_ENTRY);
    context.diagnose('refine', id);
  }

  /** Gives the agent the goal that the field leads to, or failing that the nearest as the crow flies. */
  private release(context: AgentContext, id: number, layer: FieldLayer, start: number): false {
    const { body } = context.toolkit;
    let node = start;
    while (node >= 0 && layer.next(node) !== NOWHERE) node = nodeOf(layer.next(node));
    const distances = this.cellGoals.map((goal) => norm(goal.x - body.x, goal.y - body.y));
    const nearest = distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0);
    this.assignGoal(context, id, layer.sources.get(node) ?? nearest);
    return false;
  }

  private assignGoal({ agents }: AgentContext, id: number, goal: number): void {
    agents.goalX[id] = agents.targetX[id] = this.cellGoals[goal].x;
    agents.goalY[id] = agents.targetY[id] = this.cellGoals[goal].y;
    agents.givenGoals[2 * id] = this.goals[goal].x;
    agents.givenGoals[2 * id + 1] = this.goals[goal].y;
  }
}
