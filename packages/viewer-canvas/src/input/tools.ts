import type { Point } from '@navgym/grid';
import type { Figure } from '../draw/entities.js';
import type { Session } from '../session/session.js';
import { type BrushTool, type Inputs, isBrush } from '../settings.js';
import { boundsOf, type SceneCamera } from '../view/camera.js';
import type { Drag, GestureHandler, HoldMeaning } from './gestures.js';

/** How far beside a thing the pointer may be and still mean it. */
export const PICK_SLACK_PIXELS = 6;
/** Smaller actors are so dense on the screen that the `navigate` tool would catch one at every other pan. */
const LEAST_PIXELS_TO_GRAB = 3;

/** Gives gestures their meaning, which depends on the tool in hand and on which inputs are live. */
export class Tools implements GestureHandler {
  /** Whether the keys aim at the middle of the view, and not at the pointer. */
  isAiming = false;
  private pointer: Point | null = null;

  constructor(
    private readonly camera: SceneCamera,
    private readonly host: { readonly session: Session; readonly inputs: Readonly<Inputs> },
  ) {}

  /** Where the pointer or the keys' aim is on the screen. */
  get cursor(): Point | null {
    return this.isAiming ? this.aimAtMiddle() : this.pointer;
  }

  get zooms(): boolean {
    return this.host.inputs.zoom;
  }

  /** A brush rests before it paints. Any other tool may be about to drag, so only `navigate` need not wait. */
  get hold(): HoldMeaning {
    const { tool } = this.host.session.settings;
    if (isBrush(tool) || !this.host.inputs.order) return 'nothing';
    return tool === 'navigate' ? 'at once' : 'on release';
  }

  /** The screen point that a key acts on. */
  aim(): Point {
    return this.cursor ?? this.aimAtMiddle();
  }

  aimAtMiddle(): Point {
    this.isAiming = true;
    return { x: this.camera.width / 2, y: this.camera.height / 2 };
  }

  primary(at: Point): void {
    const { session, inputs } = this.host;
    const { tool } = session.settings;
    const point = this.camera.toWorld(at);
    if (tool === 'navigate' && inputs.teleport) session.setStart(point);
    else if (tool === 'flow' && inputs.order) session.flowTo(point);
    else if (tool === 'select' && inputs.select) {
      const agent = session.agentAt(point, this.slack);
      session.select(agent ? [agent] : []);
    } else if (tool === 'navigate' && session.selection.length > 0 && inputs.select) session.select([]);
    else if (isBrush(tool) && inputs.edit) this.brush(tool, point).end?.(true);
  }

  secondary(at: Point): void {
    if (this.host.inputs.order) this.host.session.setGoal(this.camera.toWorld(at));
  }

  drag(from: Point, shift: boolean): Drag | undefined {
    const { session, inputs } = this.host;
    const { tool } = session.settings;
    const point = this.camera.toWorld(from);
    if ((tool === 'select' || shift) && inputs.select) return this.boxSelect(point, tool === 'select' && shift);
    if (!inputs.edit) return undefined;
    if (isBrush(tool)) return this.brush(tool, point);
    if (tool === 'threat') return this.carry(session.threatAt(point, this.slack), point);
    const figure = tool === 'navigate' ? session.figureAt(point, this.slack / 2) : undefined;
    return figure && figure.bodyRadius * this.camera.zoom >= LEAST_PIXELS_TO_GRAB
      ? this.carry(figure, point)
      : undefined;
  }

  pan(dx: number, dy: number): void {
    if (this.host.inputs.pan) this.camera.panBy(dx, dy);
  }

  zoom(at: Point, factor: number): void {
    if (this.zooms) this.camera.zoomAt(at, factor);
  }

  hover(at: Point | null): void {
    this.pointer = at;
    if (at) this.isAiming = false;
  }

  private get slack(): number {
    return PICK_SLACK_PIXELS / this.camera.zoom;
  }

  private boxSelect(corner: Point, add: boolean): Drag {
    const { session } = this.host;
    return {
      move: (to) => {
        session.selectionBox = boundsOf([corner, this.camera.toWorld(to)]);
      },
      end: (completed) => {
        if (completed && session.selectionBox) session.selectWithin(session.selectionBox, add);
        session.selectionBox = null;
      },
    };
  }

  private brush(tool: BrushTool, start: Point): Drag {
    const { session } = this.host;
    const stroke = session.beginStroke(tool);
    let point = start;
    session.paint(stroke, start, start);
    return {
      move: (to) => {
        const last = point;
        point = this.camera.toWorld(to);
        session.paint(stroke, last, point);
      },
      end: () => session.endStroke(stroke),
    };
  }

  private carry(figure: Figure | undefined, grabbedAt: Point): Drag | undefined {
    if (!figure || figure.actor < 0) return undefined;
    const { gym, history } = this.host.session;
    const { actors } = gym;
    const offset = { x: figure.x - grabbedAt.x, y: figure.y - grabbedAt.y };
    const wayHome = (): (() => void) => {
      const home = { x: actors.homes[2 * figure.actor], y: actors.homes[2 * figure.actor + 1] };
      return () => actors.moveTo(figure.actor, home);
    };
    const undo = wayHome();
    return {
      move: (to) => {
        const { x, y } = this.camera.toWorld(to);
        actors.moveTo(figure.actor, { x: x + offset.x, y: y + offset.y });
      },
      end: () => history.record({ undo, redo: wayHome() }),
    };
  }
}
