import { type Gym, type Material, sceneMaterials } from '@navgym/gym';
import type { FlowField, Navigator, Point } from '@navgym/hta';
import { type Figure, figuresOf, isShown } from '../draw/entities.js';
import type { BrushTool, Layers, Settings } from '../settings.js';
import { type Bounds, touches } from '../view/camera.js';
import { strokeCells } from './brush.js';
import type { Emitter } from './events.js';
import { EditHistory } from './history.js';
import { PlainRoute } from './plain-route.js';
import { Stroke } from './stroke.js';

/** The steps of one frame may take about this long. Past it the simulation slows down, and the page stays usable. */
const STEP_BUDGET_MS = 8;
const MOST_STEPS_PER_FRAME = 4;
/** The weight of the latest measurement in a smoothed time. */
const SMOOTHING = 0.05;
/** A longer gap between frames means that the tab was hidden or the page was busy. */
const LONGEST_FRAME_SECONDS = 0.25;

/** One gym, and what the user is doing to it. All points are in world units. */
export class Session {
  readonly figures: readonly Figure[];
  readonly materials: readonly (Material | undefined)[];
  readonly plain: PlainRoute;
  readonly history: EditHistory = new EditHistory(() =>
    this.events.emit('history', { revision: this.history.revision }),
  );
  cursor: Point | null = null;
  /** Whether the keys have put the cursor in the middle of the view, where no pointer shows it. */
  isAiming = false;
  selectionBox: Bounds | null = null;
  private flow: { field: FlowField; goal: Point } | undefined;
  /** The time of the world's tick, smoothed. */
  tickMs = 0;
  /** The time of a whole step, with the actors and the audit, smoothed. */
  private stepMs = 0;
  private selected: readonly Navigator[] = [];
  private readonly subscriptions: (() => void)[];

  constructor(
    readonly gym: Gym,
    private readonly events: Emitter,
    public settings: Readonly<Settings>,
    public layers: Readonly<Layers>,
  ) {
    this.figures = figuresOf(gym);
    this.materials = sceneMaterials(gym.scene);
    this.plain = new PlainRoute(gym);
    this.subscriptions = [
      gym.onCellChange((_col, _row, change) => {
        if (change !== 'sensed') this.plain.stale = true;
      }),
      gym.world.on('arrived', ({ navigator }) => events.emit('arrived', { agent: navigator })),
      gym.world.on('blocked', ({ navigator }) => events.emit('blocked', { agent: navigator })),
    ];
  }

  /** Lets go of the gym, which its host may run on. */
  dispose(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  /** The agent that takes orders while none is selected. */
  get hero(): Navigator | undefined {
    return this.gym.agents[0];
  }

  /** The current flow field, while any agent is on its way along it. Such an agent has no goal of its own. */
  get followedFlow(): FlowField | null {
    const { flowField, agents } = this.gym;
    const follows = (agent: Navigator): boolean =>
      (agent.status === 'moving' || agent.status === 'blocked') && !agent.goal;
    return flowField && agents.some(follows) ? flowField : null;
  }

  /** Where the current flow field leads, if the user made it. */
  get flowGoal(): Point | undefined {
    return this.flow?.field === this.gym.flowField ? this.flow.goal : undefined;
  }

  get selection(): readonly Navigator[] {
    if (this.selected.some(({ removed }) => removed)) this.select(this.selected.filter(({ removed }) => !removed));
    return this.selected;
  }

  select(agents: readonly Navigator[]): void {
    this.selected = [...new Set(agents)];
    this.events.emit('select', { agents: this.selected });
  }

  selectWithin(bounds: Bounds, add: boolean): void {
    const inside = this.gym.agents.filter(({ x, y, radius }) => touches(bounds, x, y, radius));
    this.select(add ? [...this.selection, ...inside] : inside);
  }

  /** Lets time pass, and gives the number of steps that were due. */
  advance(elapsedSeconds: number): number {
    const { gym, settings } = this;
    if (settings.mode === 'plain' && this.plain.isDue(settings)) this.searchPlainRoute();
    if (settings.paused) return 0;
    const affordable = Math.min(MOST_STEPS_PER_FRAME, Math.max(1, Math.floor(STEP_BUDGET_MS / this.stepMs)));
    const began = performance.now();
    const steps = gym.advance(
      elapsedSeconds > LONGEST_FRAME_SECONDS ? gym.settings.stepSeconds : elapsedSeconds,
      affordable,
    );
    if (steps === 0) return 0;
    this.stepMs += SMOOTHING * ((performance.now() - began) / steps - this.stepMs);
    this.tickMs += SMOOTHING * (gym.timings.navigation - this.tickMs);
    return steps;
  }

  /** Starts the plain path at a point, lets a selection go, or else teleports the first agent. */
  setStart(point: Point): void {
    if (this.settings.mode === 'plain') {
      this.plain.start = point;
      this.searchPlainRoute();
    } else if (this.selection.length > 0) this.select([]);
    else if (this.hero) {
      if (this.gym.isRoaming(this.hero)) this.gym.stop(this.hero);
      this.gym.teleport(this.hero, point);
    } else this.gym.addAgent(point);
  }

  setGoal(goal: Point): void {
    const { hero, selection } = this;
    if (this.settings.mode === 'plain') {
      this.plain.start ??= hero ? { x: hero.x, y: hero.y } : null;
      this.plain.goal = goal;
      this.searchPlainRoute();
    } else if (hero) {
      const agents = selection.length > 0 ? [...selection] : [hero];
      this.gym.order(agents, goal);
      this.events.emit('order', { agents, goal });
    }
  }

  /** Sends the selection, or everyone, along one shared field. */
  flowTo(goal: Point): void {
    const agents = [...(this.selection.length > 0 ? this.selection : this.gym.agents)];
    this.flow = { field: this.gym.orderByFlow(agents, goal), goal };
    this.events.emit('order', { agents, goal });
  }

  beginStroke(tool: BrushTool): Stroke {
    return new Stroke(this.gym, tool, this.settings.brushCost);
  }

  paint(stroke: Stroke, from: Point, to: Point): void {
    const cells = strokeCells(this.gym.grid, from, to, this.settings.brushSize);
    stroke.cover(cells);
    if (cells.length > 0) this.events.emit('edit', { tool: stroke.tool, cells });
  }

  endStroke({ edit }: Stroke): void {
    if (edit) this.history.record(edit);
  }

  /** The nearest drawn entity whose body is within `slack` of a point. */
  figureAt(point: Point, slack: number): Figure | undefined {
    return nearest(this.figures, point, (figure) => (isShown(figure, this.layers) ? figure.bodyRadius + slack : 0));
  }

  /** The nearest actor whose body or threat ring is within `slack` of a point. */
  threatAt(point: Point, slack: number): Figure | undefined {
    const { threatRadii } = this.gym.actors;
    return nearest(this.figures, point, ({ actor, bodyRadius }) =>
      actor < 0 ? 0 : Math.max(bodyRadius, threatRadii[actor]) + slack,
    );
  }

  agentAt(point: Point, slack: number): Navigator | undefined {
    return nearest(this.gym.agents, point, ({ radius }) => radius + slack);
  }

  private searchPlainRoute(): void {
    const result = this.plain.search(this.settings);
    if (result) this.events.emit('path', result);
  }
}

function nearest<T extends Point>(things: readonly T[], { x, y }: Point, reachOf: (thing: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const thing of things) {
    const gap = Math.hypot(thing.x - x, thing.y - y);
    if (gap >= least || gap >= reachOf(thing)) continue;
    best = thing;
    least = gap;
  }
  return best;
}
