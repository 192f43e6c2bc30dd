import type { CostArea, Scene } from './scene.js';

/** The cost of each cell that has one, by `row * width + col`. */
export function costsByCell({ costs = [] }: Pick<Scene, 'costs'>): Map<number, number> {
  const byCell = new Map<number, number>();
  for (const { cost, runs } of costs) {
    for (const [first, count] of runs) for (let cell = first; cell < first + count; cell++) byCell.set(cell, cost);
  }
  return byCell;
}

/** Packs costs by cell as a scene holds them, cheapest first. Cells that cost 1 are left out. */
export function costAreasOf(byCell: ReadonlyMap<number, number>): CostArea[] {
  const areas = new Map<number, CostArea>();
  for (const cell of Uint32Array.from(byCell.keys()).sort()) {
    const cost = byCell.get(cell) ?? 1;
    if (cost === 1) continue;
    const area = areas.get(cost) ?? { cost, runs: [] };
    areas.set(cost, area);
    const last = area.runs.at(-1);
    if (last && last[0] + last[1] === cell) last[1]++;
    else area.runs.push([cell, 1]);
  }
  return [...areas.values()].sort((a, b) => a.cost - b.cost);
}
