import type { CellShape, SceneGrid } from '@navgym/scene-contract';
import type { Context } from '../draw/frame.js';
import type { TilePlace } from './tile.js';

/** The thickness of an edge, in cells. */
const EDGE_WIDTH = 0.18;

/** Draws the discs, polygons and edges of a square of cells. */
export function drawPrimitives(context: Context, grid: SceneGrid, place: TilePlace, colors: readonly string[]): void {
  const { width, height, blocked, shapeIds, shapes } = grid;
  const size = 2 ** place.level;
  let lastId = -1;
  // An edge on a cell's side is half in the next cell, which may be in this tile.
  const [lastCol, lastRow] = [
    Math.min(width - 1, place.col + place.cells),
    Math.min(height - 1, place.row + place.cells),
  ];
  context.lineWidth = Math.max(1.5, EDGE_WIDTH * size);
  context.lineCap = 'square';
  for (let row = Math.max(0, place.row - 1); row <= lastRow; row++) {
    for (let col = Math.max(0, place.col - 1); col <= lastCol; col++) {
      if (!blocked[row * width + col]) continue;
      const id = shapeIds[row * width + col];
      const shape = shapes[id];
      if (!shape || shape.kind === 'full') continue;
      if (id !== lastId) {
        context.fillStyle = colors[id];
        context.strokeStyle = colors[id];
        lastId = id;
      }
      drawPrimitive(context, shape, (col - place.col) * size, (row - place.row) * size, size);
    }
  }
}

function drawPrimitive(context: Context, shape: CellShape, left: number, top: number, size: number): void {
  context.beginPath();
  if (shape.kind === 'disc') context.arc(left + size / 2, top + size / 2, shape.radius * size, 0, 2 * Math.PI);
  const corners = shape.kind === 'polygon' ? shape.points : shape.kind === 'edge' ? [shape.from, shape.to] : [];
  for (const { x, y } of corners) context.lineTo(left + x * size, top + y * size);
  if (shape.kind === 'edge') context.stroke();
  else context.fill();
}
