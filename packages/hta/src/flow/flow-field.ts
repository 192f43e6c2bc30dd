import { invalidArgument, type Point, requirePoint } from '@navgym/grid';
import { removedError } from '../handles.js';
import { norm } from '../map/layout.js';
import { type NavWorld, stateOf } from '../nav-world.js';
import { anchorOf } from '../planning/anchor.js';
import { type BodyOptions, focusQuery } from '../queries/query-body.js';
import { NOWHERE } from './field-layer.js';
import { FieldState } from './field-state.js';

/**
 * The way to the nearest of some goals from everywhere at once. Any number of navigators can `follow` it, and it can be
 * sampled directly. It is computed when it is made, and repaired by `tick`, under a budget, after each edit. It takes 16
 * bytes a cell for each size and kind of body that uses it. After `remove()`, its methods throw a `RemovedError`.
 */
export class FlowField {
  /** Unique among the fields that the world has had. */
  readonly id: number;
  /** @internal */
  readonly state: FieldState;

  /** `options` describes the body that samples are for. A goal that cannot be stood on counts as the nearest that can. */
  constructor(world: NavWorld, goals: Point | readonly Point[], options?: BodyOptions);
  /** @internal */
  constructor(world: NavWorld, goals: null, options: undefined, restored: FieldState);
  constructor(
    world: NavWorld,
    goals: Point | readonly Point[] | null,
    options: BodyOptions = {},
    restored?: FieldState,
  ) {
    this.state = restored ?? createField(world, goals as Point | readonly Point[], options);
    this.state.handle = this;
    this.id = this.state.id;
  }

  /** The goals that it was made for. */
  get goals(): readonly Point[] {
    return this.liveState().goals;
  }

  /** Whether the last tick ran out of budget before it had caught up with the edits. */
  get repairing(): boolean {
    return this.liveState().layers.some((layer) => layer.isRepairing);
  }

  /** The cost from the cell at a point to the nearest goal, in world units; `Infinity` if there is no way. */
  costAt(point: Point): number {
    const node = this.nodeAt(point);
    return node < 0 ? Infinity : this.state.layers[0].costs[node] * this.state.world.map.layout.cellSize;
  }

  /** A unit vector from a point to the middle of the next cell; (0, 0) in a goal's cell or on a link; `null` if there is no way. */
  directionAt(point: Point): Point | null {
    const node = this.nodeAt(point);
    const layer = this.state.layers[0];
    if (node < 0 || layer.costs[node] === Infinity) return null;
    const next = layer.next(node);
    if (next < 0) return next === NOWHERE && layer.costs[node] > 0 ? null : { x: 0, y: 0 };
    const { body, sight } = this.state.world.toolkit;
    // From near a corner, the body may have to centre itself first.
    const towards = sight.from(body).toNode(next).isClear() ? next : node;
    const dx = sight.grid.x(towards) - body.x;
    const dy = sight.grid.y(towards) - body.y;
    const length = norm(dx, dy) || 1;
    return { x: dx / length, y: dy / length };
  }

  /** Frees it. Navigators that were following it stop. */
  remove(): void {
    const { world } = this.liveState();
    const context = world.simulation?.context;
    for (let id = 0; context && id < context.agents.count; id++)
      if (context.agents.field[id] === this.id) context.handles[id].stop();
    this.state.dispose();
  }

  /** @internal */
  liveState(): FieldState {
    if (this.state.world.fields.get(this.id) !== this.state) throw removedError('FlowField', this.id);
    return this.state;
  }

  private nodeAt(point: Point): number {
    const { world, radius, layers } = this.liveState();
    requirePoint('point', point);
    const { body, sight } = focusQuery(world, point, { radius, costs: layers[0].view.grid.profile ?? undefined });
    return anchorOf(body, sight, false);
  }
}

function createField(world: NavWorld, goals: Point | readonly Point[], options: BodyOptions): FieldState {
  const state = stateOf(world);
  const list: readonly Point[] = Array.isArray(goals) ? goals : [goals];
  if (list.length === 0) throw invalidArgument('goals.length', '1 or more', 0);
  const copies = list.map((goal, index) => {
    requirePoint(`goals[${index}]`, goal);
    return Object.freeze({ x: goal.x, y: goal.y });
  });
  const { view } = focusQuery(state, copies[0], options);
  const field = new FieldState(state, ++state.lastSerial, Object.freeze(copies), options.radius ?? 0);
  field.layerFor(view);
  return field;
}
