import { COL_STEPS, ROW_STEPS } from '../map/layout.js';
import type { NodeGrid } from '../map/node-grid.js';
import { norm } from '../storage/geometry.js';
import type { KeepOuts } from './keep-outs.js';

/** In cells: a disc with a wider reach is never taken to stand clear. */
const WIDEST_CLEAR = 32;

/**
 * For discs that have barred a way. A guard slows every search, so those that stand clear of all else are made guards
 * only if the rest already are. Returns whether it has made any.
 */
export function appointGuards(discs: KeepOuts, grid: NodeGrid): boolean {
  const { table } = discs.threats;
  const before = table.guardVersion;
  for (let i = 0; i < discs.count; i++) if (!standsClear(discs, i, grid)) table.appointGuard(discs.ids[i]);
  return table.guardVersion !== before || appointAllGuards(discs);
}

/** Returns whether any of them was not a guard already. */
export function appointAllGuards({ threats: { table }, ids, count }: KeepOuts): boolean {
  const before = table.guardVersion;
  for (let i = 0; i < count; i++) table.appointGuard(ids[i]);
  return table.guardVersion !== before;
}

/** False if each disc can be walked round, so that together they bar nothing. */
export function mayBar(discs: KeepOuts, grid: NodeGrid): boolean {
  for (let i = 0; i < discs.count; i++) if (!standsClear(discs, i, grid)) return true;
  return false;
}

/** Whether a disc can be walked round on all sides but one at most, and so bars nothing. */
function standsClear({ threats, ids, count, closedSq }: KeepOuts, index: number, grid: NodeGrid): boolean {
  const { x, y } = threats.table;
  const id = ids[index];
  const reach = Math.sqrt(closedSq[index]) + 1;
  for (let i = 0; i < count; i++)
    if (i !== index && norm(x[ids[i]] - x[id], y[ids[i]] - y[id]) < reach + Math.sqrt(closedSq[i])) return false;
  if (reach > WIDEST_CLEAR) return false;
  // A way round is cut wherever the square about it meets a wall.
  let col = Math.floor(x[id] - reach);
  let row = Math.floor(y[id] - reach);
  const side = Math.ceil(2 * reach);
  let cuts = 0;
  let wasOpen = grid.isOpen(col, row);
  for (let direction = 0; direction < 4; direction++) {
    for (let step = 0; step < side; step++) {
      col += COL_STEPS[direction];
      row += ROW_STEPS[direction];
      const isOpen = grid.isOpen(col, row);
      if (wasOpen && !isOpen) cuts++;
      wasOpen = isOpen;
    }
  }
  return cuts === 1 || (cuts === 0 && wasOpen);
}
