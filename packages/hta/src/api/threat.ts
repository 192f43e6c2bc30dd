import { type Point, requireNonNegative, requirePoint } from '@navgym/grid';
import type { Surroundings } from '../agents/surroundings.js';
import type { Layout } from '../map/layout.js';
import { removedError } from '../storage/removed-error.js';
import type { ThreatTable } from '../threats/threat-table.js';

/** An enemy's awareness disc, in world units. */
export interface ThreatOptions extends Point {
  /** No navigator steps to within this distance of the centre. 0 or more. */
  radius: number;
}

/** A disc that navigators keep out of. Everything but `id` throws a `RemovedError` once it has been removed. */
export interface Threat extends Readonly<ThreatOptions> {
  /** A small number that a later threat may reuse. */
  readonly id: number;
  /** Moves the centre. Navigators estimate its velocity from these moves and give way early. */
  moveTo(point: Point): void;
  /** Takes it out of the world. */
  remove(): void;
}

export function addThreat(world: Surroundings, options: ThreatOptions): ThreatHandle {
  requirePoint('options', options);
  requireNonNegative('radius', options.radius);
  const { table } = world.threats;
  const { layout } = world.map;
  const { x, y, radius } = options;
  const id = table.create(++world.lastSerial, layout.cellX(x), layout.cellY(y), radius / layout.cellSize, 0);
  table.given.set([x, y, radius], 3 * id);
  return new ThreatHandle(table, layout, id);
}

export class ThreatHandle implements Threat {
  serial: number;

  constructor(
    private readonly table: ThreatTable,
    private readonly layout: Layout,
    readonly id: number,
  ) {
    this.serial = table.serial[id];
  }

  get x(): number {
    return this.table.given[3 * this.row()];
  }

  get y(): number {
    return this.table.given[3 * this.row() + 1];
  }

  get radius(): number {
    return this.table.given[3 * this.row() + 2];
  }

  moveTo(point: Point): void {
    const { table, layout } = this;
    const id = this.row();
    requirePoint('point', point);
    if (point.x === table.given[3 * id] && point.y === table.given[3 * id + 1]) return;
    table.given[3 * id] = point.x;
    table.given[3 * id + 1] = point.y;
    table.x[id] = layout.cellX(point.x);
    table.y[id] = layout.cellY(point.y);
    table.version++;
  }

  remove(): void {
    this.table.delete(this.row());
  }

  private row(): number {
    if (this.table.serial[this.id] !== this.serial) throw removedError('Threat', this.id);
    return this.id;
  }
}
