import { TOOLS } from '../settings.js';
import type { SceneCamera } from '../view/camera.js';
import type { Viewer } from '../viewer.js';

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.5;

/** Answers to keys while `element` has the focus, so that two viewers on a page do not both react. */
export function listenToKeys(element: HTMLElement, viewer: Viewer, camera: SceneCamera, signal: AbortSignal): void {
  const zoom = (factor: number) => (): void => camera.lookAt(camera.center, camera.zoom * factor);
  const actions = new Map<string, () => void>([
    [' ', () => viewer.configure({ paused: !viewer.settings.paused })],
    ['.', () => viewer.step()],
    ['f', () => camera.fit()],
    ['escape', () => viewer.select([])],
    ['+', zoom(ZOOM_FACTOR)],
    ['=', zoom(ZOOM_FACTOR)],
    ['-', zoom(1 / ZOOM_FACTOR)],
    ['arrowleft', () => camera.panBy(PAN_PIXELS, 0)],
    ['arrowright', () => camera.panBy(-PAN_PIXELS, 0)],
    ['arrowup', () => camera.panBy(0, PAN_PIXELS)],
    ['arrowdown', () => camera.panBy(0, -PAN_PIXELS)],
  ]);
  for (const [index, tool] of TOOLS.entries()) actions.set(`${index + 1}`, () => viewer.configure({ tool }));

  const onKey = (event: KeyboardEvent): void => {
    const action = actions.get(event.key.toLowerCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  element.addEventListener('keydown', onKey, { signal });
}
