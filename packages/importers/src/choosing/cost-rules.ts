import { quote } from '../import-error.js';
import type { ImportOptions } from '../map-import.js';
import { toNumber } from '../reading/fields.js';
import { foldName } from '../reading/names.js';
import type { Catalogue, Source } from './catalogue.js';

/** The costs that a world accepts. */
export function isCost(cost: unknown): boolean {
  return typeof cost === 'number' && cost >= 1e-3 && cost <= 1e6;
}

/** Gives tiles, objects and cells their costs, from the option `costs` or from a property. */
export class CostRules {
  private readonly bySource = new Map<Source, number>();
  private readonly property: string;
  private hasMetProperty = false;

  constructor(
    catalogue: Catalogue,
    private readonly options: ImportOptions,
    private readonly notes: string[],
  ) {
    this.property = foldName(options.costProperty ?? 'cost');
    for (const [rule, cost] of Object.entries(options.costs ?? {})) {
      for (const source of catalogue.find(rule)) this.bySource.set(source, cost);
    }
  }

  /** The last source that has a cost decides, and otherwise the last such property. */
  costOf(sources: readonly Source[], properties: Iterable<[string, string]> = []): number | undefined {
    let stated: number | undefined;
    for (const [name, value] of properties) {
      if (foldName(name) !== this.property) continue;
      this.hasMetProperty = true;
      if (isCost(toNumber(value))) stated = toNumber(value);
      else this.notes.push(`The ${name} ${quote(value)} was left out: a cost is a number from 0.001 to 1000000.`);
    }
    return sources.reduce((cost, source) => this.bySource.get(source) ?? cost, stated);
  }

  /** Call once every piece has been priced. */
  noteUnusedProperty(): void {
    const { costProperty } = this.options;
    if (costProperty === undefined || this.hasMetProperty) return;
    this.notes.push(`The option costProperty had no effect: nothing in the map has ${quote(costProperty)}.`);
  }
}
