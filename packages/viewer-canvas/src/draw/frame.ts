import type { Cell, Point } from '@navgym/grid';
import { type Bounds, boundsOf, touches } from '../view/camera.js';
import { COLORS, faded } from './theme.js';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The size and place of a grid. Walk views and scene grids both have it. */
export interface GridFrame {
  width: number;
  height: number;
  cellSize: number;
  origin: Point;
}

export interface LineStyle {
  color: string;
  /** In pixels. */
  width: number;
  dash?: number[];
  /** Whether a dark line lies under it, so that it shows on any ground. */
  cased?: boolean;
}

/**
 * Draws at world positions with sizes in pixels. Positions are mapped here, in doubles, because a canvas keeps its
 * transform in floats and would jitter far from the origin.
 */
export class Frame {
  /** The part of the world that is in view. */
  readonly bounds: Bounds;
  /** Pixels for each world unit. */
  readonly zoom: number;
  private readonly a: number;
  private readonly b: number;
  private readonly c: number;
  private readonly d: number;
  private readonly e: number;
  private readonly f: number;

  constructor(
    readonly context: Context,
    worldToPixels: DOMMatrix,
    width: number,
    height: number,
  ) {
    ({ a: this.a, b: this.b, c: this.c, d: this.d, e: this.e, f: this.f } = worldToPixels);
    this.zoom = Math.sqrt(Math.abs(this.a * this.d - this.b * this.c));
    const inverse = worldToPixels.inverse();
    this.bounds = boundsOf([0, width].flatMap((x) => [0, height].map((y) => inverse.transformPoint({ x, y }))));
  }

  pixelX(x: number, y: number): number {
    return this.a * x + this.c * y + this.e;
  }

  pixelY(x: number, y: number): number {
    return this.b * x + this.d * y + this.f;
  }

  /** Whether anything within `radius` world units of a point may be in view. */
  sees(x: number, y: number, radius: number): boolean {
    return touches(this.bounds, x, y, radius);
  }

  /** The first and last cell of a grid that are in view. `last` is before `first` when none is. */
  cellsInView({ width, height, cellSize, origin }: GridFrame): { first: Cell; last: Cell } {
    const { minX, minY, maxX, maxY } = this.bounds;
    const col = (x: number): number => Math.floor((x - origin.x) / cellSize);
    const row = (y: number): number => Math.floor((y - origin.y) / cellSize);
    return {
      first: { col: Math.max(0, col(minX)), row: Math.max(0, row(minY)) },
      last: { col: Math.min(width - 1, col(maxX)), row: Math.min(height - 1, row(maxY)) },
    };
  }

  paint(fill: string, stroke: string = fill, lineWidth = 1): void {
    this.context.fillStyle = fill;
    this.context.strokeStyle = stroke;
    this.context.lineWidth = lineWidth;
  }

  /** Starts a path of one circle. Canvases draw a lone circle much faster than a path of many. */
  circle(x: number, y: number, pixels: number): void {
    this.context.beginPath();
    this.context.arc(this.pixelX(x, y), this.pixelY(x, y), pixels, 0, 2 * Math.PI);
  }

  /** A filled and outlined circle. */
  disc(x: number, y: number, pixels: number): void {
    this.circle(x, y, pixels);
    this.context.fill();
    this.context.stroke();
  }

  /** A filled square that stands for something too small to have a shape. */
  speck(x: number, y: number, pixels: number): void {
    this.context.fillRect(this.pixelX(x, y) - pixels, this.pixelY(x, y) - pixels, 2 * pixels, 2 * pixels);
  }

  moveTo(x: number, y: number): void {
    this.context.moveTo(this.pixelX(x, y), this.pixelY(x, y));
  }

  lineTo(x: number, y: number): void {
    this.context.lineTo(this.pixelX(x, y), this.pixelY(x, y));
  }

  /** Adds a world rectangle to the current path. */
  rectangle(minX: number, minY: number, maxX: number, maxY: number): void {
    this.moveTo(minX, minY);
    this.lineTo(maxX, minY);
    this.lineTo(maxX, maxY);
    this.lineTo(minX, maxY);
    this.lineTo(minX, minY);
  }

  polyline(points: readonly Point[], style: LineStyle): void {
    this.context.beginPath();
    for (const { x, y } of points) this.lineTo(x, y);
    this.stroke(style);
  }

  /** Strokes the current path. */
  stroke({ color, width, dash, cased }: LineStyle): void {
    const { context } = this;
    if (dash) context.setLineDash(dash);
    if (cased) {
      this.paint(color, faded(COLORS.outline, 0.55), width + 2);
      context.stroke();
    }
    this.paint(color, color, width);
    context.stroke();
    if (dash) context.setLineDash([]);
  }
}

export function gridBounds({ width, height, cellSize, origin }: GridFrame): Bounds {
  return { minX: origin.x, minY: origin.y, maxX: origin.x + width * cellSize, maxY: origin.y + height * cellSize };
}
