import type { CoarseView } from '@navgym/hta';
import type { Frame, GridFrame } from './frame.js';
import { COLORS, faded } from './theme.js';

const LEAST_PIXELS_PER_BLOCK = 24;

/** The graph that corridors are planned on. Nothing is drawn from so far away that its nodes would merge. */
export function drawRegionGraph(frame: Frame, coarse: CoarseView, grid: GridFrame): void {
  const { blockSize } = coarse;
  if (blockSize * grid.cellSize * frame.zoom < LEAST_PIXELS_PER_BLOCK) return;
  const { first, last } = frame.cellsInView(grid);
  // An edge in view may join two regions whose centres are both out of it.
  const regions = coarse.regionsIn(
    { col: first.col - blockSize, row: first.row - blockSize },
    { col: last.col + blockSize, row: last.row + blockSize },
  );
  const centers = new Map(regions.map(({ id, center }) => [id, center]));
  const style = { color: faded(COLORS.corridor, 0.25), width: 1 };
  for (const { center, neighbours } of regions) {
    for (const neighbour of neighbours) {
      const other = centers.get(neighbour);
      if (other) frame.polyline([center, other], style);
    }
  }
  frame.paint(COLORS.corridor, COLORS.outline);
  for (const { center } of regions) frame.disc(center.x, center.y, 3);
}
