import type { Cell } from '@navgym/grid';
import type { Gym } from '@navgym/gym';
import type { BrushTool } from '../settings.js';
import type { Edit } from './history.js';

interface CellState {
  blocked: boolean;
  cost: number;
}

/** One pass of the brush, which remembers what it covered. */
export class Stroke {
  private readonly changes = new Map<number, { before: CellState; after: CellState }>();

  constructor(
    private readonly gym: Gym,
    readonly tool: BrushTool,
    private readonly cost: number,
  ) {}

  /** The stroke so far, unless it has changed nothing. */
  get edit(): Edit | undefined {
    const restore = (side: 'before' | 'after') => (): void => {
      for (const [cell, change] of this.changes) this.set(cell, change[side]);
    };
    return this.changes.size > 0 ? { undo: restore('before'), redo: restore('after') } : undefined;
  }

  cover(cells: readonly Cell[]): void {
    const { gym, tool } = this;
    for (const { col, row } of cells) {
      const cell = row * gym.grid.width + col;
      const before = { blocked: gym.walls.isBlocked(col, row), cost: gym.costs.get(cell) ?? 1 };
      const after = tool === 'cost' ? { ...before, cost: this.cost } : { blocked: tool === 'wall', cost: 1 };
      if (before.blocked === after.blocked && before.cost === after.cost) continue;
      this.changes.set(cell, { before, after });
      this.set(cell, after);
    }
  }

  private set(cell: number, { blocked, cost }: CellState): void {
    const { gym } = this;
    const [col, row] = [cell % gym.grid.width, Math.floor(cell / gym.grid.width)];
    gym.setBlocked(col, row, blocked);
    if (cost !== (gym.costs.get(cell) ?? 1)) gym.setCost(col, row, cost);
  }
}
