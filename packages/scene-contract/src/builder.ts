import { costAreasOf } from './costs.js';
import { sceneFromRows } from './mapping/from-rows.js';
import {
  type CellShape,
  type Entity,
  MAX_SCENE_CELLS,
  type Placement,
  type Prefab,
  type Scene,
  type SceneGrid,
  type SceneMetadata,
  type ScenePoint,
} from './scene.js';
import { COST_RANGE, isCost } from './validation/rules.js';
import { validRowsOf } from './validation/validate.js';

/** Cells as text (row 0 first, `#` blocks), or as a size with one byte for each cell (all open if left out). */
export type CellsInit = { rows: readonly string[] } | { width: number; height: number; blocked?: ArrayLike<number> };

/**
 * What a {@link SceneBuilder} starts from. Defaults: `cellSize` 1, `origin` (0, 0), `sceneId` "scene", `label` the
 * scene id, `source` "navgym", `capturedAtUnixMs` 0, and every blocked cell drawn as shape 0, a full square.
 */
export type SceneInit = CellsInit &
  Partial<SceneMetadata & Pick<SceneGrid, 'cellSize' | 'origin' | 'shapes'> & { shapeIds: ArrayLike<number> }>;

/** An entity to add. `id` defaults to "CATEGORY:N", `label` to the category, and the rest to none. */
export type EntityInit = Pick<Entity, 'category' | 'x' | 'y'> & Partial<Entity>;

/** A prefab to add. `cellSize` defaults to the grid's, and `offset` centres the mask. */
export type PrefabInit = CellsInit & Pick<Prefab, 'name'> & Partial<Pick<Prefab, 'offset' | 'cellSize' | 'attributes'>>;

/** A placement to add. `id` defaults to one above the highest so far, `yawDegrees` to 0, `source` to the scene's. */
export type PlacementInit = Pick<Placement, 'prefab' | 'x' | 'y'> & Partial<Placement>;

/** Makes a valid scene from only the fields that matter to you. Misuse throws a RangeError, code `INVALID_ARGUMENT`. */
export class SceneBuilder {
  private readonly scene: Scene;
  private readonly costs = new Map<number, number>();
  private lastPlacementId = 0;

  /** Copies the cells. More than {@link MAX_SCENE_CELLS} are refused before any is allocated. */
  constructor(init: SceneInit) {
    const { sceneId = 'scene', label = sceneId, capturedAtUnixMs = 0, source = 'navgym' } = init;
    const { sourceRevision = null, attributes = {}, cellSize = 1, origin = { x: 0, y: 0 } } = init;
    const cells = readCells(init);
    const shapeIds = init.shapeIds ? new Uint8Array(init.shapeIds) : new Uint8Array(cells.blocked.length);
    const shapes = { ...(init.shapes ?? { 0: { kind: 'full' } }) };
    this.scene = {
      metadata: { sceneId, label, capturedAtUnixMs, source, sourceRevision, attributes },
      grid: { ...cells, cellSize, origin: pointOf(origin), shapeIds, shapes },
      entities: [],
      prefabs: [],
      placements: [],
    };
  }

  /** Says how cells with a shape id from 0 to 255 are drawn. */
  defineShape(shapeId: number, shape: CellShape): this {
    requireShapeId(shapeId);
    this.scene.grid.shapes[shapeId] = shape;
    return this;
  }

  /** Blocks or opens a cell inside the grid. A blocked one is drawn as `shapeId`. */
  setBlocked(col: number, row: number, blocked = true, shapeId = 0): this {
    const { grid } = this.scene;
    const cell = this.cellAt(col, row);
    requireShapeId(shapeId);
    grid.blocked[cell] = blocked ? 1 : 0;
    grid.shapeIds[cell] = blocked ? shapeId : 0;
    return this;
  }

  /** Sets what it costs to cross a cell inside the grid, from 0.001 to 1e6 or `Infinity`. Plain ground costs 1. */
  setCost(col: number, row: number, cost: number): this {
    if (!isCost(cost)) throw misuse('cost', COST_RANGE, cost);
    this.costs.set(this.cellAt(col, row), cost);
    return this;
  }

  /** Adds an entity. */
  addEntity(init: EntityInit): this {
    const { entities } = this.scene;
    const { category, x, y, id = `${category}:${entities.length + 1}`, label = category } = init;
    const { headingDegrees = null, collider = null, ranges = [], attributes = {} } = init;
    entities.push({ id, category, label, x, y, headingDegrees, collider, ranges, attributes });
    return this;
  }

  /** Adds a prefab. */
  addPrefab(init: PrefabInit): this {
    const cells = readCells(init);
    const { name, cellSize = this.scene.grid.cellSize, attributes = {} } = init;
    const { offset = { x: (-cells.width * cellSize) / 2, y: (-cells.height * cellSize) / 2 } } = init;
    this.scene.prefabs.push({ name, ...cells, offset: pointOf(offset), cellSize, attributes });
    return this;
  }

  /** Records where a prefab stands. The grid does not change: block its cells yourself. */
  addPlacement(init: PlacementInit): this {
    const { prefab, x, y, id = this.lastPlacementId + 1, yawDegrees = 0 } = init;
    const { source = this.scene.metadata.source, attributes = {} } = init;
    this.lastPlacementId = Math.max(this.lastPlacementId, id);
    this.scene.placements.push({ id, prefab, x, y, yawDegrees, source, attributes });
    return this;
  }

  /** Returns a copy of the scene so far, with its lists sorted. Throws a `SceneError` that lists any violations. */
  build(): Scene {
    const draft = { ...this.scene, costs: costAreasOf(this.costs) };
    const scene = sceneFromRows(validRowsOf(draft, String(this.scene.metadata.sceneId)));
    scene.grid.shapeIds = scene.grid.shapeIds.slice();
    for (const mask of [scene.grid, ...scene.prefabs]) mask.blocked = mask.blocked.slice();
    return scene;
  }

  private cellAt(col: number, row: number): number {
    const { width, height } = this.scene.grid;
    if (isIndex(col, width) && isIndex(row, height)) return row * width + col;
    throw misuse('the cell', `inside the ${width}×${height} grid`, `(${col}, ${row})`);
  }
}

function readCells(init: CellsInit): Pick<SceneGrid, 'width' | 'height' | 'blocked'> {
  if (!('rows' in init)) {
    const { width, height } = init;
    const blocked = allocateCells(width, height);
    if (init.blocked && init.blocked.length !== blocked.length) {
      throw misuse('blocked.length', `${blocked.length} for a ${width}×${height} grid`, init.blocked.length);
    }
    if (init.blocked instanceof Uint8Array) blocked.set(init.blocked);
    // A tile number such as 256 would wrap to an open cell.
    else if (init.blocked) for (let cell = 0; cell < blocked.length; cell++) blocked[cell] = init.blocked[cell] ? 1 : 0;
    return { width, height, blocked };
  }
  const width = Array.from(init.rows[0] ?? '').length;
  const blocked = allocateCells(width, init.rows.length);
  init.rows.forEach((text, row) => {
    const cells = Array.from(text, (character) => (character === '#' ? 1 : 0));
    if (cells.length !== width) throw misuse(`the length of row ${row}`, `${width}, like row 0`, cells.length);
    blocked.set(cells, row * width);
  });
  return { width, height: init.rows.length, blocked };
}

function allocateCells(width: number, height: number): Uint8Array {
  const isWhole = Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0;
  if (isWhole && width * height <= MAX_SCENE_CELLS) return new Uint8Array(width * height);
  throw misuse('the size', 'whole numbers above 0, at most 8192×8192 cells in area', `${width}×${height}`);
}

function pointOf({ x, y }: ScenePoint): ScenePoint {
  return { x, y };
}

function isIndex(value: number, count: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < count;
}

function requireShapeId(shapeId: number): void {
  if (!isIndex(shapeId, 256)) throw misuse('shapeId', 'a whole number from 0 to 255', shapeId);
}

function misuse(name: string, expected: string, value: string | number): RangeError {
  return Object.assign(new RangeError(`${name} must be ${expected}, got ${value}`), { code: 'INVALID_ARGUMENT' });
}
