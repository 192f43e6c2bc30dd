import { Frame } from '../draw/frame.js';
import { element } from '../hud/dom.js';
import type { SceneCamera } from './camera.js';

/** Two stacked canvases of one size: the map is redrawn only when it changes, the actors on every frame. */
export class Stage {
  /** It takes the pointer and the keys. */
  readonly surface = element('canvas');
  private readonly backdrop = element('canvas');
  private readonly surfaceContext = contextOf(this.surface);
  private readonly backdropContext = contextOf(this.backdrop);

  constructor(
    root: ShadowRoot,
    private readonly camera: SceneCamera,
  ) {
    this.surface.tabIndex = 0;
    this.surface.setAttribute('role', 'application');
    this.surface.ariaLabel =
      'Map. Arrow keys pan, plus and minus zoom, F fits, space pauses, G gives a goal, Enter uses the tool.';
    root.append(this.backdrop, this.surface);
  }

  /** Takes the size that the page has given the viewer. */
  measure(): void {
    this.camera.resize(this.surface.clientWidth, this.surface.clientHeight);
  }

  /** Matches the canvases to the size and the pixel ratio, and says whether that wiped them. */
  fitCanvases(): boolean {
    const width = Math.max(1, Math.round(this.camera.width * devicePixelRatio));
    const height = Math.max(1, Math.round(this.camera.height * devicePixelRatio));
    if (this.surface.width === width && this.surface.height === height) return false;
    for (const canvas of [this.surface, this.backdrop]) Object.assign(canvas, { width, height });
    return true;
  }

  /** The lower canvas as it is, in device pixels. */
  backdropFrame(): Frame {
    const { width, height } = this.backdrop;
    const toDevice = new DOMMatrix().scaleSelf(width / this.camera.width, height / this.camera.height);
    return new Frame(this.backdropContext, toDevice.multiplySelf(this.worldToScreen()), width, height);
  }

  /** The upper canvas, cleared, in CSS pixels. */
  surfaceFrame(): Frame {
    const { surface, surfaceContext: context } = this;
    const { width, height } = this.camera;
    context.setTransform(surface.width / width, 0, 0, surface.height / height, 0, 0);
    context.clearRect(0, 0, width, height);
    context.lineCap = 'round';
    context.lineJoin = 'round';
    return new Frame(context, this.worldToScreen(), width, height);
  }

  private worldToScreen(): DOMMatrix {
    const { zoom, ySign } = this.camera;
    const { x, y } = this.camera.toScreen({ x: 0, y: 0 });
    return new DOMMatrix([zoom, 0, 0, zoom * ySign, x, y]);
  }
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser gave no 2D context for a canvas.');
  return context;
}
