import type { Layout } from '../map/layout.js';

/** A rectangle of nodes that a search keeps to. Its nodes are numbered from its own corner, as places. */
export class Area {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  /** @param shift Each row has room for `1 << shift` places. */
  constructor(readonly shift: number) {}

  /** Makes it the largest square that it has room for, around a node. */
  centreOn(layout: Layout, node: number): void {
    const side = 1 << this.shift;
    this.left = layout.col(node) - side / 2;
    this.top = layout.row(node) - side / 2;
    this.right = this.left + side - 1;
    this.bottom = this.top + side - 1;
  }

  cover({ width, height }: Layout): void {
    this.left = this.top = 0;
    this.right = width - 1;
    this.bottom = height - 1;
  }

  /** Makes it one node. */
  shrinkTo(layout: Layout, node: number): void {
    this.left = this.right = layout.col(node);
    this.top = this.bottom = layout.row(node);
  }

  include(layout: Layout, node: number): void {
    this.left = Math.min(this.left, layout.col(node));
    this.right = Math.max(this.right, layout.col(node));
    this.top = Math.min(this.top, layout.row(node));
    this.bottom = Math.max(this.bottom, layout.row(node));
  }

  contains(col: number, row: number): boolean {
    return col >= this.left && col <= this.right && row >= this.top && row <= this.bottom;
  }

  placeAt(col: number, row: number): number {
    return ((row - this.top) << this.shift) | (col - this.left);
  }

  col(place: number): number {
    return (place & ((1 << this.shift) - 1)) + this.left;
  }

  row(place: number): number {
    return (place >> this.shift) + this.top;
  }
}
