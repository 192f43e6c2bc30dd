import { invalidArgument } from '@navgym/grid';
import { GUI } from 'lil-gui';
import { attachIsland, element } from '../hud/dom.js';
import { returnFocus } from '../input/focus.js';
import type { Viewer } from '../viewer.js';
import { addFolders } from './folders.js';
import { PANEL_CSS } from './style.js';

/** A mounted control panel. */
export interface Panel {
  /** Takes the panel away, and leaves the viewer running. A second call does nothing. */
  destroy(): void;
}

const REFRESH_EVERY_MS = 250;

/**
 * Adds the controls of a viewer to `container`. They follow the viewer when it loads a scene or is changed from code.
 * Throws a RangeError with the code `INVALID_ARGUMENT` if `container` is not an element or `viewer` is not a viewer.
 */
export function mountPanel(container: HTMLElement, viewer: Viewer): Panel {
  if (!(container instanceof HTMLElement)) throw invalidArgument('container', 'an HTML element', container);
  if (!viewer?.gym) throw invalidArgument('viewer', 'what mountViewer returned', viewer);
  const root = attachIsland(container, 'navgym-panel', PANEL_CSS);
  const holder = root.appendChild(element('div', 'holder'));
  // lil-gui would put its own style sheet in the page's head, for good.
  const gui = new GUI({ container: holder, injectStyles: false });
  const lifetime = new AbortController();
  returnFocus(holder, () => viewer.focus(), lifetime.signal);
  let refresh = addFolders(gui, viewer);
  let refreshedAt = Number.NEGATIVE_INFINITY;

  const subscriptions = [
    viewer.on('change', () => refresh()),
    viewer.on('frame', () => {
      if (performance.now() - refreshedAt < REFRESH_EVERY_MS) return;
      refreshedAt = performance.now();
      refresh();
    }),
    // The sliders' ranges suit one scene's units, so they are made anew.
    viewer.on('load', () => {
      const closed = gui.folders.map((folder) => folder._closed);
      for (const folder of [...gui.folders]) folder.destroy();
      refresh = addFolders(gui, viewer);
      for (const [index, folder] of gui.folders.entries()) folder.open(!closed[index]);
    }),
  ];
  return {
    destroy(): void {
      for (const unsubscribe of subscriptions) unsubscribe();
      lifetime.abort();
      root.host.remove();
    },
  };
}
