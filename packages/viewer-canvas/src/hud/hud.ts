import { PICK_SLACK_PIXELS } from '../input/tools.js';
import type { Session } from '../session/session.js';
import type { Viewer } from '../viewer.js';
import { element, setText } from './dom.js';
import { hintFor } from './hints.js';
import { Inspector } from './inspector.js';
import { createLegend } from './legend.js';
import { Readout } from './readout.js';
import { createToolbar } from './toolbar.js';

/** The height of the toolbar and the hint above it. */
export const TOOLBAR_PIXELS = 88;

const UPDATE_EVERY_MS = 120;
/** In a narrower or lower viewer the readout starts folded, to leave the map free. */
const ROOMY_PIXELS = { width: 760, height: 560 };

/** The text and buttons over the map. */
export class Hud {
  private readonly readout = new Readout();
  private readonly inspector = new Inspector();
  private readonly hint = element('p', 'hint');
  private touching = matchMedia('(pointer: coarse)').matches;
  private updatedAt = Number.NEGATIVE_INFINITY;

  constructor(
    root: ShadowRoot,
    private readonly viewer: Viewer,
    surface: HTMLElement,
  ) {
    const roomy = surface.clientWidth >= ROOMY_PIXELS.width && surface.clientHeight >= ROOMY_PIXELS.height;
    this.readout.card.open = roomy;
    root.append(
      element('div', 'top left', this.readout.card, this.inspector.card),
      element('div', 'top right', createLegend()),
      element('div', 'bottom', this.hint, createToolbar(viewer, surface)),
    );
    surface.addEventListener('pointerdown', ({ pointerType }) => {
      this.touching = pointerType !== 'mouse';
    });
  }

  update(session: Session, time: number): void {
    if (time - this.updatedAt < UPDATE_EVERY_MS) return;
    this.updatedAt = time;
    this.readout.update(session);
    this.inspector.update(session, PICK_SLACK_PIXELS / this.viewer.camera.zoom);
    setText(this.hint, hintFor(session, this.touching));
  }
}
