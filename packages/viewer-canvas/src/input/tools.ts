import type { Point } from '@navgym/grid';
import type { Figure } from '../draw/entities.js';
import type { Session } from '../session/session.js';
import { boundsOf, type SceneCamera } from '../view/camera.js';
import type { Drag, GestureHandler } from './gestures.js';

/** How far beside a thing the pointer may be and still mean it. */
export const PICK_SLACK_PIXELS = 6;
/** Smaller actors are so dense on the screen that the `navigate` tool would catch one at every other pan. */
const LEAST_PIXELS_TO_GRAB = 3;

/** Gives gestures their meaning, which depends on the tool in hand. */
export class Tools implements GestureHandler {
  /** Where the pointer is on the screen. */
  pointer: Point | null = null;

  constructor(
    private readonly camera: SceneCamera,
    private readonly host: { readonly session: Session },
  ) {}

  primary(at: Point): void {
    const { session } = this.host;
    const { tool } = session.settings;
    const point = this.camera.toWorld(at);
    if (tool === 'navigate') session.setStart(point);
    else if (tool === 'flow') session.flowTo(point);
    else if (tool === 'select') {
      const agent = session.agentAt(point, this.slack);
      session.select(agent ? [agent] : []);
    } else if (tool !== 'threat') session.paint(tool, point, point);
  }

  secondary(at: Point): void {
    this.host.session.setGoal(this.camera.toWorld(at));
  }

  drag(from: Point, shift: boolean): Drag | undefined {
    const { session } = this.host;
    const { tool } = session.settings;
    let point = this.camera.toWorld(from);
    if (tool === 'select' || shift) return this.boxSelect(point, tool === 'select' && shift);
    if (tool === 'threat') return this.carry(session.threatAt(point, this.slack), point);
    if (tool === 'flow') return undefined;
    if (tool === 'navigate') {
      const figure = session.figureAt(point, this.slack / 2);
      return figure && figure.bodyRadius * this.camera.zoom >= LEAST_PIXELS_TO_GRAB
        ? this.carry(figure, point)
        : undefined;
    }
    return {
      move: (to) => {
        const last = point;
        point = this.camera.toWorld(to);
        session.paint(tool, last, point);
      },
    };
  }

  pan(dx: number, dy: number): void {
    this.camera.panBy(dx, dy);
  }

  zoom(at: Point, factor: number): void {
    this.camera.zoomAt(at, factor);
  }

  hover(at: Point | null): void {
    this.pointer = at;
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

  private carry(figure: Figure | undefined, grabbedAt: Point): Drag | undefined {
    if (!figure || figure.actor < 0) return undefined;
    const { actors } = this.host.session.gym;
    const offset = { x: figure.x - grabbedAt.x, y: figure.y - grabbedAt.y };
    return {
      move: (to) => {
        const { x, y } = this.camera.toWorld(to);
        actors.moveTo(figure.actor, { x: x + offset.x, y: y + offset.y });
      },
    };
  }
}
