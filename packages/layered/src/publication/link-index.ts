import { compareLinks, type Link } from '../maps/links.js';

/** Links by the cell at one of their ends, in canonical order. */
export class LinkIndex {
  /** One bit for each address, which spares nearly every expansion a hash look-up. */
  private readonly hasLinks: Int32Array;
  private readonly linksOfCell = new Map<number, readonly Link[]>();

  constructor(addressCount: number) {
    this.hasLinks = new Int32Array((addressCount >> 5) + 1);
  }

  get(index: number): readonly Link[] | undefined {
    return this.hasLinks[index >> 5] & (1 << index) ? this.linksOfCell.get(index) : undefined;
  }

  add(index: number, link: Link): void {
    this.linksOfCell.set(index, [...(this.get(index) ?? []), link].sort(compareLinks));
    this.hasLinks[index >> 5] |= 1 << index;
  }

  remove(index: number, link: Link): void {
    const others = this.get(index)?.filter((other) => other !== link);
    if (others === undefined) return;
    this.linksOfCell.set(index, others);
    if (others.length > 0) return;
    this.linksOfCell.delete(index);
    this.hasLinks[index >> 5] &= ~(1 << index);
  }
}
