import { compareLinks, type Link } from '../maps/links.js';

/** Links by the cell at one of their ends, in canonical order. */
export class LinkIndex {
  /** One bit for each address, which spares nearly every expansion a hash look-up. */
  private hasLinks: Int32Array | undefined = undefined;
  readonly linksOfCell = new Map<number, readonly Link[]>();

  constructor(private readonly addressCount: number) {}

  get(index: number): readonly Link[] | undefined {
    const { hasLinks } = this;
    return hasLinks !== undefined && hasLinks[index >> 5] & (1 << index) ? this.linksOfCell.get(index) : undefined;
  }

  set(index: number, links: readonly Link[] = []): void {
    if (links.length > 0) {
      this.hasLinks ??= new Int32Array((this.addressCount >> 5) + 1);
      this.hasLinks[index >> 5] |= 1 << index;
      this.linksOfCell.set(index, links);
    } else if (this.linksOfCell.delete(index) && this.hasLinks) this.hasLinks[index >> 5] &= ~(1 << index);
  }

  add(index: number, link: Link): void {
    this.set(index, [...(this.get(index) ?? []), link].sort(compareLinks));
  }

  remove(index: number, link: Link): void {
    this.set(
      index,
      this.get(index)?.filter((other) => other !== link),
    );
  }
}
