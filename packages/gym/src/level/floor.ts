import type { Point, ReadonlyWalkView } from '@navgym/grid';
import type { Scene, SceneGrid } from '@navgym/scene-contract';

/** A larger floor is stood for by this many of its cells, evenly spread. */
const MOST_SAMPLES = 65_536;

/** The shape id of a scene's open cells that lie outside its level, from the attribute `outside_shape_id`. */
export function outsideShapeId({ metadata }: Scene): number | undefined {
  const text = metadata.attributes.outside_shape_id ?? '';
  return /^\d{1,3}$/.test(text) && Number(text) < 256 ? Number(text) : undefined;
}

/** The open cells of a level, in a scene that marks the void round it. */
export class Floor {
  private readonly samples: number[] = [];

  constructor(
    private readonly grid: SceneGrid,
    private readonly walls: ReadonlyWalkView,
    private readonly outsideId: number,
  ) {
    const { length } = grid.blocked;
    let count = 0;
    for (let cell = 0; cell < length; cell++) if (this.hasCell(cell)) count++;
    const stride = Math.ceil(count / MOST_SAMPLES);
    for (let cell = 0, passed = 0; cell < length; cell++) {
      if (this.hasCell(cell) && passed++ % stride === 0) this.samples.push(cell);
    }
  }

  has(point: Point): boolean {
    const { col, row } = this.walls.cellAt(point);
    return this.hasCell(row * this.grid.width + col);
  }

  /** Somewhere in a random cell that was floor at the start. */
  randomPoint(random: () => number): Point | null {
    if (this.samples.length === 0) return null;
    const { width, cellSize, origin } = this.grid;
    const cell = this.samples[Math.floor(random() * this.samples.length)];
    return {
      x: origin.x + ((cell % width) + random()) * cellSize,
      y: origin.y + (Math.floor(cell / width) + random()) * cellSize,
    };
  }

  private hasCell(cell: number): boolean {
    return this.grid.blocked[cell] === 0 && this.grid.shapeIds[cell] !== this.outsideId;
  }
}
