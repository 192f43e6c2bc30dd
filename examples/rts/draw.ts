import type { WalkView } from '@navgym/hta';
import { HEIGHT, type Unit, WIDTH } from './battlefield.js';

export const PIXELS_PER_CELL = 3;
const COLORS = { blue: '#3f8cf2', red: '#f2555a', selected: '#b5e6ff' };

/** The walls at one pixel a cell. They never change, so they are painted once. */
export function paintTerrain(walls: WalkView): OffscreenCanvas {
  const terrain = new OffscreenCanvas(WIDTH, HEIGHT);
  const pixels = new ImageData(WIDTH, HEIGHT);
  walls.toBlocked().forEach((blocked, cell) => {
    pixels.data.set(blocked ? [92, 104, 126, 255] : [24, 34, 36, 255], 4 * cell);
  });
  terrain.getContext('2d')?.putImageData(pixels, 0, 0);
  return terrain;
}

export function draw(
  context: CanvasRenderingContext2D,
  terrain: OffscreenCanvas,
  units: Map<number, Unit>,
  selection: Set<number>,
  box: DOMRect | undefined,
): void {
  context.setTransform(PIXELS_PER_CELL, 0, 0, PIXELS_PER_CELL, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(terrain, 0, 0);
  for (const [id, { x, y, radius, side }] of units) {
    context.fillStyle = COLORS[selection.has(id) ? 'selected' : side];
    // At three pixels across a square looks like a disc, and is far cheaper.
    if (radius < 0.5) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    else {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
  Object.assign(context, { strokeStyle: COLORS.selected, lineWidth: 0.4 });
  if (box) context.strokeRect(box.x, box.y, box.width, box.height);
}
