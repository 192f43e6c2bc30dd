import type { FlowField } from '@navgym/hta';
import type { Frame, GridFrame } from './frame.js';
import { COLORS, faded } from './theme.js';

const LEAST_SPACING_PIXELS = 22;

/** One arrow every few cells, so that their number follows the screen. */
export function drawFlowField(frame: Frame, field: FlowField, grid: GridFrame): void {
  const { cellSize, origin } = grid;
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(LEAST_SPACING_PIXELS / (cellSize * frame.zoom))));
  const reach = Math.min(0.28 * stride * cellSize, 12 / frame.zoom);
  const { first, last } = frame.cellsInView(grid);
  frame.paint(faded(COLORS.flow, 0.6));
  for (let row = first.row - (first.row % stride); row <= last.row; row += stride) {
    for (let col = first.col - (first.col % stride); col <= last.col; col += stride) {
      const x = origin.x + (col + 0.5) * cellSize;
      const y = origin.y + (row + 0.5) * cellSize;
      const direction = field.directionAt({ x, y });
      if (!direction) continue;
      const dx = direction.x * reach;
      const dy = direction.y * reach;
      frame.context.beginPath();
      frame.moveTo(x + dx, y + dy);
      frame.lineTo(x - 0.7 * dx - 0.45 * dy, y - 0.7 * dy + 0.45 * dx);
      frame.lineTo(x - 0.3 * dx, y - 0.3 * dy);
      frame.lineTo(x - 0.7 * dx + 0.45 * dy, y - 0.7 * dy - 0.45 * dx);
      frame.context.fill();
    }
  }
}
