import type { Prefab, Scene } from '@navgym/scene-contract';
import type { Frame } from '../draw/frame.js';
import { COLORS, faded } from '../draw/theme.js';

/** A larger mask is drawn as its bounding box. */
const MOST_TRACED_CELLS = 256 * 256;

/** A prefab's mask in its own frame, in world units. */
interface Tracing {
  area: Path2D;
  outline: Path2D;
  /** No part of the mask is further from its placement. */
  reach: number;
}

/** Draws the masks of a scene's placed prefabs. */
export class Placements {
  private readonly tracings: Map<string, Tracing>;

  constructor(private readonly scene: Scene) {
    this.tracings = new Map(scene.prefabs.map((prefab) => [prefab.name, trace(prefab)]));
  }

  /** The frame must be a tile's, in which y grows downward. */
  draw(frame: Frame): void {
    const { context, zoom } = frame;
    frame.paint(faded(COLORS.placement, 0.3), COLORS.placement, 1.25 / zoom);
    const outlined = zoom * this.scene.grid.cellSize >= 2;
    for (const { prefab, x, y, yawDegrees } of this.scene.placements) {
      const tracing = this.tracings.get(prefab);
      if (!tracing || !frame.sees(x, y, tracing.reach)) continue;
      context.setTransform(zoom, 0, 0, zoom, frame.pixelX(x, y), frame.pixelY(x, y));
      // A yaw turns +y towards +x, and a canvas turns +x towards +y.
      context.rotate((-yawDegrees * Math.PI) / 180);
      context.fill(tracing.area);
      if (outlined) context.stroke(tracing.outline);
    }
    context.resetTransform();
  }
}

function trace({ width, height, cellSize, offset, blocked }: Prefab): Tracing {
  const area = new Path2D();
  const outline = new Path2D();
  const x = (col: number): number => offset.x + col * cellSize;
  const y = (row: number): number => offset.y + row * cellSize;
  const reach = Math.hypot(Math.max(-x(0), x(width)), Math.max(-y(0), y(height)));
  if (width * height > MOST_TRACED_CELLS) {
    area.rect(x(0), y(0), width * cellSize, height * cellSize);
    return { area, outline: area, reach };
  }
  const isSolid = (col: number, row: number): boolean =>
    col >= 0 && row >= 0 && col < width && row < height && blocked[row * width + col] !== 0;
  const side = (col: number, row: number, toCol: number, toRow: number): void => {
    outline.moveTo(x(col), y(row));
    outline.lineTo(x(toCol), y(toRow));
  };
  for (let row = 0; row <= height; row++) {
    for (let col = 0, runStart = 0; col <= width; col++) {
      const solid = isSolid(col, row);
      if (solid !== isSolid(col, row - 1)) side(col, row, col + 1, row);
      if (solid === isSolid(col - 1, row)) continue;
      side(col, row, col, row + 1);
      if (solid) runStart = col;
      else area.rect(x(runStart), y(row), (col - runStart) * cellSize, cellSize);
    }
  }
  return { area, outline, reach };
}
