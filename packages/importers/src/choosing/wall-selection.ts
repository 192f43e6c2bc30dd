import type { ImportOptions } from '../map-import.js';
import { type Catalogue, describe, type Pieces, type Source } from './catalogue.js';

/** The rule that chooses no walls at all. */
const NO_WALLS = 'none';

/** The sources that are walls. */
export class WallSelection {
  /** Whether the caller chose them. If not, a first `walls` rule replaces them instead of adding to them. */
  isExplicit = false;
  private readonly everywhere = new Set<Source>();
  private readonly limited = new Map<Source, Set<string>>();
  private readonly phrases: string[] = [];

  constructor(readonly catalogue: Catalogue) {}

  /** What was taken, for people. */
  get description(): string {
    return this.phrases.join(', and ') || 'nothing';
  }

  get sources(): Source[] {
    return [...new Set([...this.everywhere, ...this.limited.keys()])];
  }

  /** Makes sources walls, in the named layers or else in all. `phrase` says so in the description. */
  take(sources: readonly Source[], phrase: string = describe(sources), layers?: readonly string[]): void {
    for (const source of sources) {
      if (layers) this.limited.set(source, new Set(layers));
      else this.everywhere.add(source);
    }
    if (phrase) this.phrases.push(phrase);
  }

  /** Takes what the option `walls` names. */
  takeRules({ walls = [] }: ImportOptions): void {
    const sources = walls.filter((rule) => rule !== NO_WALLS).flatMap((rule) => this.catalogue.find(rule));
    const fresh = sources.filter((source) => !this.everywhere.has(source));
    this.take(fresh, describe(fresh.filter(({ count }) => count > 0)));
    if (walls.length > 0) this.isExplicit = true;
  }

  /** Swaps what is taken with what is not. For maps that have no layers. */
  invert(): void {
    for (const source of this.catalogue.sources) if (!this.everywhere.delete(source)) this.everywhere.add(source);
    this.phrases.splice(0, Infinity, `everything but ${this.description}`);
  }

  has(source: Source, layer = ''): boolean {
    return this.everywhere.has(source) || this.limited.get(source)?.has(layer) === true;
  }

  takes({ sources, layer }: Pieces): boolean {
    return sources.some((source) => this.has(source, layer));
  }
}
