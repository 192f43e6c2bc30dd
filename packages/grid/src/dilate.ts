import { BitGrid } from './bit-grid.js';

/** Closes every cell that holds a point nearer than `radius` cells to a blocked cell or to the outside. */
export function dilate(walls: BitGrid, radius: number): BitGrid {
  if (radius === 0) return walls.clone();
  const { width, height } = walls;
  const dilated = new BitGrid(width, height);
  const gapsAbove = new Int32Array(width);
  const nextWallRow = new Int32Array(width).fill(-1);
  const colsClosed = new Int32Array(width);
  const edgeCols = Math.ceil(radius);
  for (let row = 0; row < height; row++) {
    // The nearest wall in each column closes a span of this row; a cell is open if it is in no span.
    for (let col = 0; col < width; col++) {
      if (nextWallRow[col] < row) {
        gapsAbove[col] = 0;
        do nextWallRow[col]++;
        while (!walls.get(col, nextWallRow[col]));
      }
      const gap = Math.max(0, Math.min(gapsAbove[col]++, nextWallRow[col] - row - 1));
      colsClosed[col] = gap < radius ? Math.ceil(Math.sqrt(radius * radius - gap * gap)) : -1;
    }
    for (let col = 0, closedTo = edgeCols - 1; col < width; col++) {
      closedTo = Math.max(closedTo, col + colsClosed[col]);
      if (col > closedTo) dilated.set(col, row, false);
    }
    for (let col = width - 1, closedFrom = width - edgeCols; col >= 0; col--) {
      closedFrom = Math.min(closedFrom, col - colsClosed[col]);
      if (col >= closedFrom) dilated.set(col, row, true);
    }
  }
  return dilated;
}
