import { type CostArea, printable, type Scene } from '@navgym/scene-contract';

const MOST_CATEGORIES = 8;

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Lines up names and values under a heading. */
export function factSheet(heading: string, facts: [name: string, value: string][]): string {
  const width = Math.max(...facts.map(([name]) => name.length));
  return [heading, ...facts.map(([name, value]) => `  ${name.padEnd(width)}  ${value}`)].map(printable).join('\n');
}

/** What is in a scene, under a heading. */
export function sceneSheet(
  heading: string,
  { metadata, grid, entities, prefabs, placements, costs }: Scene,
  leading: [name: string, value: string][] = [],
): string {
  let blocked = 0;
  for (let cell = 0; cell < grid.blocked.length; cell++) if (grid.blocked[cell] !== 0) blocked++;
  return factSheet(heading, [
    ...leading,
    ['scene', `${metadata.label} (${metadata.sceneId})`],
    ['grid', `${grid.width}×${grid.height} cells of size ${grid.cellSize}, ${blocked} blocked`],
    ...(costs ? [['costs', costsOf(costs)] as [string, string]] : []),
    ['entities', entities.length === 0 ? '0' : `${entities.length} (${categoriesOf(entities)})`],
    ['prefabs', `${prefabs.length}, with ${counted(placements.length, 'placement')}`],
  ]);
}

function costsOf(costs: CostArea[]): string {
  const cells = costs.reduce((sum, { runs }) => runs.reduce((inner, [, count]) => inner + count, sum), 0);
  return `${counted(cells, 'cell')}, from ${costs[0]?.cost} to ${costs.at(-1)?.cost}`;
}

function categoriesOf(entities: Scene['entities']): string {
  const counts = new Map<string, number>();
  for (const { category } of entities) counts.set(category, (counts.get(category) ?? 0) + 1);
  const shown = [...counts].slice(0, MOST_CATEGORIES).map(([category, count]) => `${count} ${category}`);
  return shown.join(', ') + (counts.size > shown.length ? ', …' : '');
}
