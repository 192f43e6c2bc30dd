import type { Cell, Point } from '@navgym/grid';
import type { GridFrame } from '../draw/frame.js';
import type { Bounds } from '../view/camera.js';

/** The brush's cell of least column and row, when it is centred as nearly as it can be on a point. */
function brushCorner({ origin, cellSize }: GridFrame, { x, y }: Point, size: number): Cell {
  const half = (size - 1) / 2;
  return { col: Math.floor((x - origin.x) / cellSize - half), row: Math.floor((y - origin.y) / cellSize - half) };
}

export function brushBounds(grid: GridFrame, at: Point, size: number): Bounds {
  const { col, row } = brushCorner(grid, at, size);
  const minX = grid.origin.x + col * grid.cellSize;
  const minY = grid.origin.y + row * grid.cellSize;
  return { minX, minY, maxX: minX + size * grid.cellSize, maxY: minY + size * grid.cellSize };
}

/** The cells of the grid that a square brush covers on a straight stroke, each once, joined by their sides. */
export function strokeCells(grid: GridFrame, from: Point, to: Point, size: number): Cell[] {
  const cells: Cell[] = [];
  const cover = (firstCol: number, firstRow: number, cols: number, rows: number): void => {
    for (let row = Math.max(0, firstRow); row < Math.min(grid.height, firstRow + rows); row++) {
      for (let col = Math.max(0, firstCol); col < Math.min(grid.width, firstCol + cols); col++)
        cells.push({ col, row });
    }
  };
  let { col, row } = brushCorner(grid, from, size);
  const end = brushCorner(grid, to, size);
  const cols = Math.abs(end.col - col);
  const rows = Math.abs(end.row - row);
  cover(col, row, size, size);
  // Each move is one cell along one axis, and uncovers only the brush's leading edge.
  for (let across = 0, down = 0; across < cols || down < rows; ) {
    if ((across + 0.5) * rows <= (down + 0.5) * cols) {
      across++;
      if (end.col > col) cover(col++ + size, row, 1, size);
      else cover(--col, row, 1, size);
    } else {
      down++;
      if (end.row > row) cover(col, row++ + size, size, 1);
      else cover(col, --row, size, 1);
    }
  }
  return cells;
}
