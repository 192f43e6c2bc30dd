import type { Position } from '@navgym/lattice';
import type { Link } from '../maps/links.js';
import type { Geometry } from '../space/geometry.js';
import type { Point } from '../space/point.js';

export interface CellChange {
  readonly kind: 'cell';
  readonly mapId: string;
  readonly cell: Position;
  /** The middle of the cell, by which most results can tell at once that it is far from them. */
  readonly centre: Point;
  readonly tile: number;
}

/** A map has come, gone or opened to queries, or its seams have changed. */
export interface MapChange {
  readonly kind: 'map';
  readonly id: string;
  /** Its geometry, when it has just become part of a joined sheet. */
  readonly joined?: Geometry;
}

/** A change that a search could notice. An edit that leaves the effective state as it was is not one. */
export type Change =
  | CellChange
  | MapChange
  | { readonly kind: 'link'; readonly link: Link; readonly added: boolean }
  | { readonly kind: 'policy'; readonly id: string };
