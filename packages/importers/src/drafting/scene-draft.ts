import { type Attributes, type EntityInit, SceneBuilder, type ScenePoint } from '@navgym/scene-contract';
import type { ImportOptions, ImportResult, MapFile, MapFormat } from '../map-import.js';
import { baseName, Neighbours } from '../reading/neighbours.js';
import { checkFile, checkOptions } from './check-options.js';
import { WallRaster } from './wall-raster.js';

/** A body of this many tiles in radius passes a door one tile wide. */
export const BODY_RADIUS_IN_TILES = 0.4;

/** What a reader found, once its walls are drawn. */
export interface Findings {
  raster: WallRaster;
  walls: string;
  bodyRadius: number;
  /** The part of the file that was imported, such as a level. */
  part?: string;
  revision?: string;
  attributes?: Attributes;
}

/** A map of equal squares that are each wall or open. */
export interface PlainGrid {
  width: number;
  height: number;
  isWall: (col: number, row: number) => boolean;
}

/** One import under way: what every format's reader starts from and ends with. */
export class SceneDraft {
  readonly notes: string[];
  readonly neighbours: Neighbours;
  readonly subdivide: number;
  readonly entities: (EntityInit & { id: string })[] = [];

  constructor(
    private readonly format: MapFormat,
    readonly file: MapFile,
    readonly options: ImportOptions,
  ) {
    checkFile(file);
    this.notes = checkOptions(format, options);
    this.neighbours = new Neighbours(options.read, this.notes);
    this.subdivide = options.subdivide ?? 1;
  }

  drawSquares({ width, height, isWall }: PlainGrid, side: number, origin: ScenePoint = { x: 0, y: 0 }): WallRaster {
    const { subdivide } = this;
    const area = { ...origin, width: width * side, height: height * side };
    const raster = new WallRaster(this.file.name, area, side / subdivide);
    for (let row = 0, cell = 0; row < raster.height; row++) {
      for (let col = 0; col < raster.width; col++, cell++) {
        if (isWall(Math.floor(col / subdivide), Math.floor(row / subdivide))) raster.blocked[cell] = 1;
      }
    }
    return raster;
  }

  /** Finishes a format that has no units of its own. `walls` describes the grid's walls before any inversion. */
  finishPlain(grid: PlainGrid, walls: string): ImportResult {
    const side = this.options.cellSize ?? 1;
    const invert = this.options.invert === true && this.format !== 'movingai';
    return this.finish({
      raster: this.drawSquares({ ...grid, isWall: (col, row) => grid.isWall(col, row) !== invert }, side),
      walls: invert ? `everything but ${walls}` : walls,
      bodyRadius: BODY_RADIUS_IN_TILES * side,
    });
  }

  finish({ raster, walls, bodyRadius, part, revision, attributes }: Findings): ImportResult {
    const stem = baseName(this.file.name).replace(/(?<=.)\.[^.]*$/, '') || 'map';
    const builder = new SceneBuilder({
      ...raster,
      sceneId: part ? `${stem}/${part}` : stem,
      source: `navgym import (${this.format})`,
      sourceRevision: revision || null,
      attributes: {
        ...attributes,
        y_axis: this.format === 'ros' ? 'up' : 'down',
        body_radius: String(Number(bodyRadius.toPrecision(12))),
      },
    });
    const ids = new Set<string>();
    this.entities.forEach((entity, index) => {
      // Files that were merged or written by scripts repeat ids.
      let { id } = entity;
      while (ids.has(id)) id += `#${index}`;
      ids.add(id);
      builder.addEntity({ ...entity, id });
    });
    let blockedCount = 0;
    for (const cell of raster.blocked) blockedCount += cell;
    if (blockedCount === 0) this.notes.push('No cell is blocked.');
    if (blockedCount === raster.blocked.length) this.notes.push('Every cell is blocked.');
    return { scene: builder.build(), format: this.format, walls, blockedCount, notes: [...new Set(this.notes)] };
  }
}
