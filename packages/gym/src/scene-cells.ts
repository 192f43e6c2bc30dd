import type { Scene, SceneGrid } from '@navgym/scene-contract';
import { outsideShapeId } from './level/floor.js';
import { sceneMaterials } from './materials.js';

export function copyGrid(grid: SceneGrid): SceneGrid {
  // Not `slice`, which on a Node buffer shares the bytes.
  return {
    ...grid,
    blocked: new Uint8Array(grid.blocked),
    shapeIds: new Uint8Array(grid.shapeIds),
    shapes: { ...grid.shapes },
  };
}

/** A copy of a scene's grid that stays valid, and looks right, as cells are blocked and opened. */
export class SceneCells {
  readonly grid: SceneGrid;
  private readonly scene: Scene;
  private wallId: number | undefined;
  private groundId: number | undefined;

  constructor(scene: Scene) {
    this.scene = scene;
    this.grid = copyGrid(scene.grid);
  }

  set(cell: number, blocked: boolean): void {
    this.grid.shapeIds[cell] = this.shapeIdFor(cell, blocked);
    this.grid.blocked[cell] = blocked ? 1 : 0;
  }

  private shapeIdFor(cell: number, blocked: boolean): number {
    const source = this.scene.grid;
    // A cell that is put back as it was looks as it did.
    if (Boolean(source.blocked[cell]) === Boolean(blocked)) return source.shapeIds[cell];
    if (blocked) {
      this.wallId ??= this.plainWallId();
      return this.wallId;
    }
    this.groundId ??= commonestOpenId(source, outsideShapeId(this.scene));
    return this.groundId;
  }

  /** A full square with no material, defined if the scene has none. With all 256 ids taken, any will do. */
  private plainWallId(): number {
    const { shapes } = this.grid;
    const plainIds = sceneMaterials(this.scene).flatMap((material, id) => (material ? [] : [id]));
    const id = plainIds.find((id) => shapes[id]?.kind === 'full') ?? plainIds.find((id) => !shapes[id]) ?? 0;
    shapes[id] ??= { kind: 'full' };
    return id;
  }
}

function commonestOpenId({ blocked, shapeIds }: SceneGrid, outsideId: number | undefined): number {
  const counts = new Uint32Array(256);
  for (let cell = 0; cell < blocked.length; cell++) if (!blocked[cell]) counts[shapeIds[cell]]++;
  if (outsideId !== undefined) counts[outsideId] = 0;
  return counts.indexOf(Math.max(...counts));
}
