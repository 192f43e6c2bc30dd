import { returnFocus } from '../input/focus.js';
import { PICK_SLACK_PIXELS } from '../input/tools.js';
import type { Session } from '../session/session.js';
import type { Margins } from '../view/camera.js';
import type { Viewer } from '../viewer.js';
import { element, setText } from './dom.js';
import { hintFor } from './hints.js';
import { Inspector } from './inspector.js';
import { createLegend } from './legend.js';
import { Readout } from './readout.js';
import { createHistoryButtons, createToolbar } from './toolbar.js';

/** The gap round a card. */
const GAP_PIXELS = 10;
/** The hint above the toolbar may wrap. The map does not move for that. */
const HINT_PIXELS = 30;
const UPDATE_EVERY_MS = 120;
/** In a narrower or lower viewer the readout starts folded, to leave the map free. */
const ROOMY_PIXELS = { width: 760, height: 560 };

/** The text and buttons over the map. */
export class Hud {
  private readonly readout = new Readout();
  private readonly inspector = new Inspector();
  private readonly legend = createLegend();
  private readonly toolbar: HTMLElement;
  private readonly hint = element('p', 'hint');
  private touching = matchMedia('(pointer: coarse)').matches;
  private updatedAt = Number.NEGATIVE_INFINITY;

  constructor(
    root: ShadowRoot,
    private readonly viewer: Viewer,
    surface: HTMLElement,
    signal: AbortSignal,
  ) {
    const roomy = surface.clientWidth >= ROOMY_PIXELS.width && surface.clientHeight >= ROOMY_PIXELS.height;
    this.readout.card.open = roomy;
    this.toolbar = createToolbar(viewer);
    const areas = [
      element('div', 'top left', this.readout.card, this.inspector.card),
      element('div', 'top right', this.legend),
      element('div', 'bottom', element('div', 'hints', this.hint, createHistoryButtons(viewer)), this.toolbar),
    ];
    root.append(...areas);
    for (const area of areas) returnFocus(area, () => viewer.focus(), signal);
    surface.addEventListener('pointerdown', ({ pointerType }) => {
      this.touching = pointerType !== 'mouse';
    });
  }

  /** What stays over the map. */
  get covers(): HTMLElement[] {
    return [this.readout.card, this.legend, this.toolbar];
  }

  /** A scene can pass each corner's card below it or on its side. The first way, which keeps it centred, wins a tie. */
  margins(): Margins[] {
    const bottom = this.toolbar.offsetHeight + GAP_PIXELS + HINT_PIXELS;
    const waysPast = ({ offsetWidth, offsetHeight }: HTMLElement): { side: number; top: number }[] => [
      { side: 0, top: offsetHeight + GAP_PIXELS },
      { side: offsetWidth + GAP_PIXELS, top: 0 },
    ];
    return waysPast(this.readout.card).flatMap((left) =>
      waysPast(this.legend).map((right) => ({
        left: left.side,
        right: right.side,
        top: Math.max(left.top, right.top),
        bottom,
      })),
    );
  }

  update(session: Session, time: number): void {
    if (time - this.updatedAt < UPDATE_EVERY_MS) return;
    this.updatedAt = time;
    this.readout.update(session);
    this.inspector.update(session, PICK_SLACK_PIXELS / this.viewer.camera.zoom);
    setText(this.hint, hintFor(session, this.touching));
  }
}
