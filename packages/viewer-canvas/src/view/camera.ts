import { type Point, requirePoint, requirePositive } from '@navgym/grid';

/** A rectangle in world units. */
export interface Bounds {
  /** The least x. */
  minX: number;
  /** The least y. */
  minY: number;
  /** The greatest x. */
  maxX: number;
  /** The greatest y. */
  maxY: number;
}

/** What part of the world a viewer shows. Screen points are CSS pixels from the viewer's top left corner. */
export interface Camera {
  /** The world point in the middle of the viewer. */
  readonly center: Point;
  /** CSS pixels for each world unit. */
  readonly zoom: number;
  /** Shows the whole scene, and keeps doing so through resizes until the view is next moved. */
  fit(): void;
  /** Centres a world point. `zoom` is held between a quarter of the fitted zoom and 160 pixels a cell. */
  lookAt(center: Point, zoom?: number): void;
  /** The world point under a screen point. */
  toWorld(screen: Point): Point;
  /** Where a world point is on the screen. */
  toScreen(world: Point): Point;
}

/** What a camera needs to know of a scene. */
export interface CameraSubject {
  bounds: Bounds;
  cellSize: number;
  yUp: boolean;
}

/** Pixels along each side of the viewer. */
export interface Margins {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const MOST_PIXELS_PER_CELL = 160;
const FIT_SHARE = 0.95;
/** In a tiny viewer the scene keeps this share of each side, even if it is then covered. */
const LEAST_FREE_SHARE = 0.3;

export class SceneCamera implements Camera {
  center: Point = { x: 0, y: 0 };
  zoom = 1;
  width = 1;
  height = 1;
  /** The ways to keep clear of what lies over the map. Fitting takes the one that shows the scene largest. */
  margins: Margins[] = [{ left: 0, top: 0, right: 0, bottom: 0 }];
  private subject: CameraSubject = { bounds: { minX: 0, minY: 0, maxX: 1, maxY: 1 }, cellSize: 1, yUp: true };
  private fitted = true;

  /** 1 when the world's y grows down the screen, and -1 when it grows up. */
  get ySign(): number {
    return this.subject.yUp ? -1 : 1;
  }

  show(subject: CameraSubject): void {
    this.subject = subject;
    this.fit();
  }

  resize(width: number, height: number): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    if (this.fitted) this.fit();
  }

  fit(): void {
    const { minX, minY, maxX, maxY } = this.subject.bounds;
    const { zoom, left, top, right, bottom } = this.bestFit();
    this.lookAt({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 }, zoom);
    this.panBy((left - right) / 2, (top - bottom) / 2);
    this.fitted = true;
  }

  lookAt(center: Point, zoom: number = this.zoom): void {
    requirePoint('center', center);
    requirePositive('zoom', zoom);
    const { minX, minY, maxX, maxY } = this.subject.bounds;
    this.zoom = this.limitZoom(zoom);
    // The scene may slide almost off the screen, but never out of sight.
    const slackX = (this.width * 0.45) / this.zoom;
    const slackY = (this.height * 0.45) / this.zoom;
    this.center = {
      x: Math.min(Math.max(center.x, minX - slackX), maxX + slackX),
      y: Math.min(Math.max(center.y, minY - slackY), maxY + slackY),
    };
    this.fitted = false;
  }

  /** Slides the picture by screen pixels. */
  panBy(dx: number, dy: number): void {
    this.lookAt({ x: this.center.x - dx / this.zoom, y: this.center.y - (dy * this.ySign) / this.zoom });
  }

  /** Zooms so that the world point under `screen` stays there. */
  zoomAt(screen: Point, factor: number): void {
    const anchor = this.toWorld(screen);
    const zoom = this.limitZoom(this.zoom * factor);
    const kept = this.zoom / zoom;
    const { x, y } = this.center;
    this.lookAt({ x: anchor.x + (x - anchor.x) * kept, y: anchor.y + (y - anchor.y) * kept }, zoom);
  }

  toWorld({ x, y }: Point): Point {
    return {
      x: this.center.x + (x - this.width / 2) / this.zoom,
      y: this.center.y + ((y - this.height / 2) * this.ySign) / this.zoom,
    };
  }

  toScreen({ x, y }: Point): Point {
    return {
      x: this.width / 2 + (x - this.center.x) * this.zoom,
      y: this.height / 2 + (y - this.center.y) * this.zoom * this.ySign,
    };
  }

  private bestFit(): Margins & { zoom: number } {
    const { minX, minY, maxX, maxY } = this.subject.bounds;
    const free = (side: number, covered: number): number => Math.max(side * LEAST_FREE_SHARE, side - covered);
    const fits = this.margins.map((margins) => {
      const across = free(this.width, margins.left + margins.right) / (maxX - minX);
      const down = free(this.height, margins.top + margins.bottom) / (maxY - minY);
      return { ...margins, zoom: FIT_SHARE * Math.min(across, down) };
    });
    return fits.reduce((best, fit) => (fit.zoom > best.zoom ? fit : best));
  }

  private limitZoom(zoom: number): number {
    return Math.min(Math.max(zoom, this.bestFit().zoom / 4), MOST_PIXELS_PER_CELL / this.subject.cellSize);
  }
}

/** The smallest rectangle around some points. */
export function boundsOf(points: readonly Point[]): Bounds {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
}

/** Whether a disc's bounding square touches a rectangle. */
export function touches(bounds: Bounds, x: number, y: number, radius: number): boolean {
  return (
    x + radius >= bounds.minX && x - radius <= bounds.maxX && y + radius >= bounds.minY && y - radius <= bounds.maxY
  );
}
