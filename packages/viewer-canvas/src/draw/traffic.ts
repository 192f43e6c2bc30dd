import type { NavWorld } from '@navgym/hta';
import type { Frame } from './frame.js';
import { COLORS, faded } from './theme.js';

/** The most cells that are sampled along a side of the view. */
const MOST_SAMPLES = 160;
/** A cell gets one coat of paint for each of these costs that it reaches. */
const COAT_COSTS = [0.5, 2, 6];

/** Shades the cells to which traffic adds a cost. From far away, one cell stands for a square of them. */
export function drawTraffic(frame: Frame, world: NavWorld): void {
  const { cellSize, origin } = world.walls;
  const { first, last } = frame.cellsInView(world.walls);
  const stride = Math.ceil(Math.max(1, last.col - first.col, last.row - first.row) / MOST_SAMPLES);
  const side = stride * cellSize;
  frame.paint(faded(COLORS.traffic, 0.3));
  for (let row = first.row - (first.row % stride); row <= last.row; row += stride) {
    for (let col = first.col - (first.col % stride); col <= last.col; col += stride) {
      const cost = world.trafficCostAt(col, row);
      const x = origin.x + col * cellSize;
      const y = origin.y + row * cellSize;
      for (const coatCost of COAT_COSTS) {
        if (cost < coatCost) break;
        frame.context.beginPath();
        frame.rectangle(x, y, x + side, y + side);
        frame.context.fill();
      }
    }
  }
}
