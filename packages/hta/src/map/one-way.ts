import { type Cell, invalidArgument, requireCell } from '@navgym/grid';
import type { WorldMap } from './world-map.js';

export function setOneWay(map: WorldMap, from: Cell, to: Cell, oneWay: boolean): void {
  const { layout, terrain } = map;
  requireCell('from', from?.col, from?.row, layout);
  requireCell('to', to?.col, to?.row, layout);
  if (Math.abs(to.col - from.col) + Math.abs(to.row - from.row) !== 1) {
    throw invalidArgument('to', `a cell that shares a side with (${from.col}, ${from.row})`, [
      `(${to.col}, ${to.row})`,
    ]);
  }
  const top = layout.node(from.col, from.row);
  const foot = layout.node(to.col, to.row);
  const down = 1 << layout.steps.indexOf(foot - top);
  const up = 1 << layout.steps.indexOf(top - foot);
  map.setForbidden(top, (terrain.forbidden?.[top] ?? 0) & ~down);
  map.setForbidden(foot, ((terrain.forbidden?.[foot] ?? 0) & ~up) | (oneWay ? up : 0));
}
