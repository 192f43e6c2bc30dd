import type { SceneGrid } from '@navgym/scene-contract';
import type { Context } from '../draw/frame.js';
import { BLOCKED } from './palette.js';
import { offscreenContext, TILE_PIXELS, type TilePlace } from './tile.js';

const MOST_SAMPLES_PER_PIXEL = 16;

/** Paints a square of cells in flat colours, one pixel a cell or less, and scales that up to a tile's size. */
export class CellImage {
  private readonly context = offscreenContext(TILE_PIXELS);
  private readonly image = new ImageData(TILE_PIXELS, TILE_PIXELS);
  private readonly pixels = new Int32Array(this.image.data.buffer);

  constructor(private readonly grid: SceneGrid) {}

  /** Looks each cell up in a table of the palette. */
  drawTable(target: Context, place: TilePlace, table: Int32Array): void {
    const { width, height, blocked, shapeIds } = this.grid;
    const stride = strideOf(place);
    const samples = Math.min(stride, MOST_SAMPLES_PER_PIXEL);
    const colorOf = (cell: number): number => table[shapeIds[cell] + (blocked[cell] ? BLOCKED : 0)];
    if (stride === 1) {
      this.draw(target, place, (col, row) => colorOf(row * width + col));
      return;
    }
    // Samples lie on the pixel's diagonal, so that they meet thin walls along either axis.
    const spacing = stride / samples;
    // Walls count for more than their area, or a thin one would fade away.
    const wallWeight = samples / 2;
    this.draw(target, place, (col, row) => {
      let red = 0;
      let green = 0;
      let blue = 0;
      let total = 0;
      for (let along = 0; along < stride; along += spacing) {
        const cell = Math.min(height - 1, row + along) * width + Math.min(width - 1, col + along);
        const color = colorOf(cell);
        const weight = blocked[cell] ? wallWeight : 1;
        red += weight * (color & 255);
        green += weight * ((color >> 8) & 255);
        blue += weight * ((color >> 16) & 255);
        total += weight;
      }
      return 0xff000000 | ((blue / total) << 16) | ((green / total) << 8) | (red / total);
    });
  }

  /** `colorAt` gives a packed colour, and is asked only about cells of the grid. */
  draw(target: Context, place: TilePlace, colorAt: (col: number, row: number) => number): void {
    const { pixels, grid } = this;
    const stride = strideOf(place);
    const across = Math.ceil(Math.min(grid.width - place.col, place.cells) / stride);
    const down = Math.ceil(Math.min(grid.height - place.row, place.cells) / stride);
    let seen = 0;
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        const color = colorAt(place.col + x * stride, place.row + y * stride);
        pixels[y * TILE_PIXELS + x] = color;
        seen |= color;
      }
    }
    if (seen === 0) return;
    this.context.putImageData(this.image, 0, 0, 0, 0, across, down);
    const scale = stride * 2 ** place.level;
    target.imageSmoothingEnabled = false;
    target.drawImage(this.context.canvas, 0, 0, across, down, 0, 0, across * scale, down * scale);
  }
}

/** Cells for each pixel of the image. */
function strideOf({ level }: TilePlace): number {
  return 1 << Math.max(0, -level);
}
