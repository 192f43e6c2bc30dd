import type { Session } from '../session/session.js';
import { formatCount, formatLength } from './numbers.js';

const OUTCOMES = { found: 'Shortest path', nearest: 'Goal out of reach. Path to the nearest point' } as const;

/** One line that says what the hands can do now. */
export function hintFor({ settings, selection, plain, hero, gym, isAiming }: Session, touching: boolean): string {
  const [click, rightClick] = isAiming ? ['Enter', 'G'] : touching ? ['Tap', 'Hold'] : ['Click', 'Right-click'];
  const drag = isAiming ? 'Enter and arrows' : 'Drag';
  const selected = selection.length > 0 ? `${formatCount(selection.length)} selected` : '';
  const panning = isAiming ? 'Shift and arrows move by a cell' : touching ? 'Two fingers pan' : 'Right-drag pans';

  if (settings.tool === 'wall') return `${drag} to build walls · ${panning}`;
  if (settings.tool === 'erase') return `${drag} to erase walls and costs · ${panning}`;
  if (settings.tool === 'cost') return `${drag} to paint ground of cost ${settings.brushCost} · ${panning}`;
  if (settings.tool === 'threat')
    return gym.actors.count > 0 ? 'Drag an actor by its ring' : 'This scene has no actors';
  if (settings.tool === 'flow')
    return `${click} to send ${selected ? `the ${selected}` : 'everyone'} along one flow field`;
  if (settings.mode === 'plain') {
    // No agent takes an order in this mode.
    if (settings.tool === 'select') return `${selected || 'Drag a box around agents'} · ${panning}`;
    const { result, searchMs } = plain;
    if (!result) return `${click} sets the start · ${rightClick} sets the goal`;
    if (result.status === 'none') return 'No path: the clearance leaves nowhere to stand';
    return `${OUTCOMES[result.status]}: ${formatLength(result.length, gym.grid.cellSize)} units, in ${searchMs.toFixed(1)} ms`;
  }
  if (selected) return `${selected} · ${rightClick} to send them`;
  if (settings.tool === 'select') return `Drag a box around agents · ${panning}`;
  if (!hero) return `${click} to place an agent`;
  return `${rightClick} to send the gold agent · ${click} to teleport it`;
}
