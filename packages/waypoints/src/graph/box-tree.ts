import RBush from 'rbush';
import type { Point } from './elements.js';
import { side } from './geometry.js';

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** What RBush's `toJSON` gives. Its own search takes only a box, and the box of a long ray holds most of a map. */
type Branch<Item> = Box & ({ leaf: true; children: Item[] } | { leaf: false; children: Branch<Item>[] });

export function boxAround(a: Point, b: Point): Box {
  return { minX: Math.min(a.x, b.x), minY: Math.min(a.y, b.y), maxX: Math.max(a.x, b.x), maxY: Math.max(a.y, b.y) };
}

function distanceToBox({ x, y }: Point, box: Box): number {
  const dx = Math.max(box.minX - x, 0, x - box.maxX);
  const dy = Math.max(box.minY - y, 0, y - box.maxY);
  return Math.sqrt(dx * dx + dy * dy);
}

/** An R-tree that takes in new items at the next query, so that a graph being loaded is packed in one go. */
export class BoxTree<Item extends Box & { order: number }> {
  private readonly tree = new RBush<Item>();
  private readonly waiting = new Set<Item>();
  private treeSize = 0;

  add(item: Item): void {
    this.waiting.add(item);
  }

  remove(item: Item): void {
    if (this.waiting.delete(item)) return;
    this.tree.remove(item);
    this.treeSize--;
  }

  move(item: Item, box: Box): void {
    this.remove(item);
    this.add(Object.assign(item, box));
  }

  /** The items whose boxes the line segment from `from` to `to` touches. */
  along(from: Point, to: Point): Item[] {
    const { minX, minY, maxX, maxY } = boxAround(from, to);
    const sameSigns = to.x >= from.x === to.y >= from.y;
    const touches = (box: Box): boolean => {
      if (box.minX > maxX || box.maxX < minX || box.minY > maxY || box.maxY < minY) return false;
      // The two corners furthest to either side. `side` is monotonic even when it rounds, so nothing is missed.
      const first = side(from, to, box.minX, sameSigns ? box.maxY : box.minY);
      const second = side(from, to, box.maxX, sameSigns ? box.minY : box.maxY);
      return Math.sign(first) * Math.sign(second) <= 0;
    };
    const found: Item[] = [];
    const stack = [this.root()];
    for (let branch = stack.pop(); branch; branch = stack.pop()) {
      if (branch.leaf) found.push(...branch.children.filter(touches));
      else stack.push(...branch.children.filter(touches));
    }
    return found;
  }

  /** The item within `limit` that `measure`s least, the earliest of equals. `Infinity` rules an item out. */
  nearest(point: Point, limit: number, measure: (item: Item) => number): Item | undefined {
    let best: Item | undefined;
    let least = Math.min(limit, Number.MAX_VALUE);
    const visit = (branch: Branch<Item>): void => {
      if (!branch.leaf) {
        const children = branch.children.map((child) => ({ child, gap: distanceToBox(point, child) }));
        for (const { child, gap } of children.sort((a, b) => a.gap - b.gap)) if (gap <= least) visit(child);
        return;
      }
      for (const item of branch.children) {
        const distance = measure(item);
        if (distance > least || (distance === least && best && best.order < item.order)) continue;
        best = item;
        least = distance;
      }
    };
    visit(this.root());
    return best;
  }

  private root(): Branch<Item> {
    const { tree, waiting } = this;
    if (waiting.size > this.treeSize / 2) {
      const items = [...tree.all(), ...waiting];
      tree.clear().load(items);
    } else for (const item of waiting) tree.insert(item);
    this.treeSize += waiting.size;
    if (waiting.size > 0) waiting.clear();
    return tree.toJSON();
  }
}
