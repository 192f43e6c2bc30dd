import type { ScenePoint } from '@navgym/scene-contract';
import { type Box, boundsOf, chain, cornersOf, type Outline, transformed, translate } from '../../drafting/geometry.js';
import type { SceneDraft } from '../../drafting/scene-draft.js';
import { WallRaster } from '../../drafting/wall-raster.js';
import { malformed, named } from '../../import-error.js';
import { isTrue } from '../../reading/fields.js';
import type { WallRule } from './choose-walls.js';
import type { TileLayout } from './layout.js';
import { forEachTile, type Layer, layerName, type MapObject, type Properties, type TiledMap } from './model.js';
import { footprint, objectShapes, placeInCell, tileShapes } from './outlines.js';

const NO_OFFSET = { x: 0, y: 0 };

/** Draws a map's walls on a grid. */
export class WallDrawing {
  readonly raster: WallRaster;
  /** The objects that became walls, and so are not entities. */
  readonly wallObjects = new Set<MapObject>();
  /** The columns and rows that the grid covers. */
  private readonly tiles: Box;
  private readonly tileOffset: ScenePoint;
  /** Elsewhere a shape is mostly the outline of a sprite, so it stands for its whole tile unless cells are finer. */
  private readonly followsShapes: boolean;

  constructor(
    private readonly map: TiledMap,
    private readonly layout: TileLayout,
    private readonly rule: WallRule,
    private readonly draft: SceneDraft,
  ) {
    this.followsShapes = isUpright(map) || draft.subdivide > 1;
    this.tiles = map.size ? { x: 0, y: 0, ...map.size } : this.usedTiles();
    this.tileOffset = this.sharedTileOffset();
    this.raster = new WallRaster(map.file, this.moved(this.areaOf(this.tiles)), layout.cellSize / draft.subdivide);
    for (const layer of rule.layers) {
      this.drawTiles(layer);
      for (const object of layer.objects) this.drawObject(object, objectOffset(map, layer));
    }
    if (draft.options.emptyIsWall) this.drawEmptyTiles();
    if (layout.outlineOf) this.drawFringe();
  }

  private drawTiles(layer: Layer): void {
    const known = new Map<number, Outline[] | 'whole'>();
    forEachTile(layer, (gid, col, row) => {
      const walls = known.get(gid) ?? this.wallsOfTile(gid);
      known.set(gid, walls);
      if (walls === 'whole') this.fillTile(col, row);
      else for (const outline of walls) this.fillAt(outline, this.moved(this.layout.imageCornerOf(col, row)));
    });
  }

  /** Outlines are on the ground, from the corner of the tile's image. */
  private wallsOfTile(gid: number): Outline[] | 'whole' {
    const tile = this.map.tileOf(gid);
    if (this.isWholeWall(tile?.properties)) return 'whole';
    const shapes = tile && this.rule.shapes ? tileShapes(tile) : [];
    if (!tile || shapes.length === 0) return [];
    const place = chain(placeInCell(this.map, tile, gid), this.layout.toGround);
    return this.followsShapes ? shapes.map((outline) => transformed(outline, place)) : 'whole';
  }

  private drawObject(object: MapObject, offset: ScenePoint): void {
    const shapes = this.rule.shapes ? objectShapes(this.map, object, this.layout) : [];
    const isWhole = this.isWholeWall(object.properties) || (shapes.length > 0 && !this.followsShapes);
    for (const outline of isWhole ? [footprint(this.map, object, this.layout)] : shapes) {
      if (!outline) continue;
      this.fillAt(outline, offset);
      this.wallObjects.add(object);
    }
  }

  private isWholeWall(properties: Properties | undefined): boolean {
    const { property, shapes } = this.rule;
    return property === undefined ? !shapes : isTrue(properties?.get(property));
  }

  private drawEmptyTiles(): void {
    const { x, y, width, height } = this.tiles;
    const isUsed = new Uint8Array(width * height);
    for (const layer of this.map.layers) {
      forEachTile(layer, (_, col, row) => {
        if (col >= x && col < x + width) isUsed[(row - y) * width + col - x] = 1;
      });
    }
    isUsed.forEach((used, index) => {
      if (!used) this.fillTile(x + (index % width), y + Math.floor(index / width));
    });
  }

  /** The notches along a staggered map's edge are outside it. Left open, they would lead round the ends of walls. */
  private drawFringe(): void {
    const { x, y, width, height } = this.tiles;
    for (let row = y - 2; row < y + height + 2; row++) {
      for (let col = x - 2; col < x + width + 2; col++) {
        if (col === x && row >= y && row < y + height) col += width;
        this.fillTile(col, row);
      }
    }
  }

  private fillTile(col: number, row: number): void {
    const { layout } = this;
    if (layout.outlineOf) this.raster.fillOutline(layout.outlineOf(col, row));
    else this.raster.fillBox(this.moved(layout.boxOf(col, row)));
  }

  private fillAt(outline: Outline, { x, y }: ScenePoint): void {
    this.raster.fillOutline(transformed(outline, translate(x, y)));
  }

  private moved<Place extends ScenePoint>(place: Place): Place {
    const { x, y } = this.tileOffset;
    return x === 0 && y === 0 ? place : { ...place, x: place.x + x, y: place.y + y };
  }

  /** One grid can follow only one offset. On slanted maps an offset shows height, and moves nothing on the ground. */
  private sharedTileOffset(): ScenePoint {
    const layers = this.rule.layers.filter(({ kind }) => kind === 'tile');
    const offset = layers[0]?.offset ?? NO_OFFSET;
    const differsFrom = ({ x, y }: ScenePoint): Layer[] =>
      layers.filter((layer) => layer.offset.x !== x || layer.offset.y !== y);
    if (isUpright(this.map) && differsFrom(offset).length === 0) return offset;
    const shifted = differsFrom(NO_OFFSET).map(layerName);
    if (shifted.length > 0) this.draft.notes.push(`The pixel offset of ${named('layer', shifted)} was left out.`);
    return NO_OFFSET;
  }

  /** Staggered rows and columns stick out, so the two outermost on each side are measured. */
  private areaOf({ x, y, width, height }: Box): Box {
    const ends = (start: number, count: number): number[] =>
      [0, 1, count - 2, count - 1].filter((step) => step >= 0 && step < count).map((step) => start + step);
    const boxes = ends(x, width).flatMap((col) => ends(y, height).map((row) => this.layout.boxOf(col, row)));
    return boundsOf(boxes.flatMap(cornersOf));
  }

  /** An infinite map reaches as far as its tiles or, if it has none, its objects. */
  private usedTiles(): Box {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    const include = (col: number, row: number): void => {
      [left, top] = [Math.min(left, col), Math.min(top, row)];
      [right, bottom] = [Math.max(right, col), Math.max(bottom, row)];
    };
    const { map, layout } = this;
    for (const layer of map.layers) forEachTile(layer, (_, col, row) => include(col, row));
    for (const layer of left > right ? map.layers : []) {
      const offset = objectOffset(map, layer);
      for (const { x, y } of layer.objects.flatMap((object) => footprint(map, object, layout)?.points ?? [object])) {
        include(Math.floor((x + offset.x) / layout.pitch.x), Math.floor((y + offset.y) / layout.pitch.y));
      }
    }
    if (left > right) throw malformed(map.file, '', 'the map is infinite and has no tiles or objects, so no size');
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }
}

/** How far a layer's offset moves its objects on the ground. */
export function objectOffset(map: TiledMap, layer: Layer): ScenePoint {
  return map.orientation === 'isometric' ? NO_OFFSET : layer.offset;
}

function isUpright({ orientation }: TiledMap): boolean {
  return orientation === 'orthogonal' || orientation === 'oblique';
}
