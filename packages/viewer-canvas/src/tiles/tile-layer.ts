import type { Gym } from '@navgym/gym';
import type { Frame } from '../draw/frame.js';
import type { Layers } from '../settings.js';
import { EditLog } from './edit-log.js';
import { TILE_PIXELS, type TilePlace, tileAt } from './tile.js';
import { TilePainter } from './tile-painter.js';

/** One cell fills a tile. */
const FINEST_LEVEL = Math.log2(TILE_PIXELS);
/** A tile is stretched by up to 2^0.2 before the next level takes over. */
const STRETCH_LEVELS = 0.2;
/** Tiles kept besides those in view, at 256 KB each. */
const SPARE_TILES = 128;
/** Painting takes this share of the time between frames, so a slow device sharpens the map as soon as a fast one. */
const PAINT_TIME_SHARE = 0.12;
const LONGEST_PAINT_MS = 25;
/** A scene's first frame may take longer, so that it appears sharp. */
const FIRST_PAINT_BUDGET_MS = 250;
/** An edit can move the centre of a region, and with it the edges that lead to the blocks around. */
const REGION_MARGIN_CELLS = 16;

interface Tile {
  bitmap: ImageBitmap;
  /** The time in the edit log up to which the picture is known to be right. */
  validAt: number;
}

/**
 * The still part of the picture, cached in tiles at every power of two of zoom. Each frame paints a few missing or
 * outdated tiles; until its turn comes, a tile shows its old picture or part of a coarser one.
 */
export class TileLayer {
  /** In order of last use. */
  private readonly tiles = new Map<string, Tile>();
  private readonly painter: TilePainter;
  private readonly edits: EditLog;
  private readonly stopListening: () => void;
  /** The whole grid in one tile. */
  private readonly root: TilePlace;
  private style = '';
  private sensed: Uint8Array | null = null;
  /** The view of the last frame, if every tile in it was up to date. */
  private settledView = '';

  constructor(private readonly gym: Gym) {
    const { width, height } = gym.grid;
    this.painter = new TilePainter(gym);
    this.edits = new EditLog(gym.grid);
    this.root = tileAt(FINEST_LEVEL - Math.ceil(Math.log2(Math.max(width, height))), 0, 0);
    this.stopListening = gym.onCellChange((col, row) => this.edits.touch(col, row));
  }

  /** Whether the last frame showed every tile sharp and up to date. */
  get isComplete(): boolean {
    return this.settledView !== '';
  }

  /** Brings a canvas that only this layer draws on up to date. The frame is in device pixels, and not rotated. */
  draw(frame: Frame, layers: Layers, frameGapMs: number): void {
    this.noticeStyle(layers);
    const { canvas } = frame.context;
    const view = [...Object.values(frame.bounds), canvas.width, canvas.height, this.edits.now].join();
    if (view === this.settledView) return;

    const places = this.placesInView(frame);
    this.settledView = this.paintSome(places, layers, Math.min(LONGEST_PAINT_MS, frameGapMs * PAINT_TIME_SHARE))
      ? view
      : '';
    frame.context.clearRect(0, 0, canvas.width, canvas.height);
    for (const place of places) this.blit(frame, place);
    this.evict(places.length + SPARE_TILES);
  }

  /** Call when the canvas has been wiped. */
  forgetView(): void {
    this.settledView = '';
  }

  dispose(): void {
    this.stopListening();
    for (const { bitmap } of this.tiles.values()) bitmap.close();
    this.tiles.clear();
  }

  private noticeStyle({ geometry, placements, costs, regions }: Layers): void {
    const style = [geometry, placements, costs, regions].join();
    if (style !== this.style || this.gym.sensed !== this.sensed) this.edits.touchEverywhere();
    this.style = style;
    this.sensed = this.gym.sensed;
  }

  private placesInView(frame: Frame): TilePlace[] {
    const { grid } = this.gym;
    const wanted = Math.ceil(Math.log2(frame.zoom * grid.cellSize) - STRETCH_LEVELS);
    const level = Math.min(FINEST_LEVEL, Math.max(this.root.level, wanted));
    const { first, last } = frame.cellsInView(grid);
    const corner = tileAt(level, first.col, first.row);
    const places: TilePlace[] = [];
    for (let row = corner.row; row <= last.row; row += corner.cells) {
      for (let col = corner.col; col <= last.col; col += corner.cells) places.push({ ...corner, col, row });
    }
    return places;
  }

  /** Paints what the budget allows, missing tiles first and then the oldest. Says whether that was all. */
  private paintSome(places: TilePlace[], layers: Layers, budgetMs: number): boolean {
    const first = this.tiles.size === 0;
    const deadline = performance.now() + (first ? FIRST_PAINT_BUDGET_MS : budgetMs);
    if (first) this.paint(this.root, layers);
    const due: { place: TilePlace; validAt: number }[] = [];
    for (const place of places) {
      const tile = this.tiles.get(keyOf(place));
      const margin = layers.regions ? REGION_MARGIN_CELLS : 1;
      if (tile && !this.edits.changedSince(tile.validAt, place, margin)) tile.validAt = this.edits.now;
      else due.push({ place, validAt: tile?.validAt ?? -1 });
    }
    due.sort((a, b) => a.validAt - b.validAt);
    for (const [index, { place }] of due.entries()) {
      if (index > 0 && performance.now() > deadline) return false;
      this.paint(place, layers);
    }
    return true;
  }

  private paint(place: TilePlace, layers: Layers): void {
    this.tiles.get(keyOf(place))?.bitmap.close();
    this.tiles.set(keyOf(place), { bitmap: this.painter.paint(place, layers), validAt: this.edits.now });
  }

  /** Draws a place from its own tile, or from the finest one that holds it. */
  private blit(frame: Frame, place: TilePlace): void {
    let source = place;
    let tile = this.tiles.get(keyOf(source));
    while (!tile) {
      source = tileAt(source.level - 1, place.col, place.row);
      tile = this.tiles.get(keyOf(source));
    }
    this.tiles.delete(keyOf(source));
    this.tiles.set(keyOf(source), tile);

    // Neighbours round their shared side alike, so no seam opens between them.
    const { origin, cellSize } = this.gym.grid;
    const x = (col: number): number => Math.round(frame.pixelX(origin.x + col * cellSize, 0));
    const y = (row: number): number => Math.round(frame.pixelY(0, origin.y + row * cellSize));
    const [left, top] = [x(place.col), y(place.row)];
    const { context } = frame;
    context.setTransform(x(place.col + place.cells) - left, 0, 0, y(place.row + place.cells) - top, left, top);
    const scale = 2 ** source.level;
    const side = place.cells * scale;
    context.drawImage(
      tile.bitmap,
      (place.col - source.col) * scale,
      (place.row - source.row) * scale,
      side,
      side,
      0,
      0,
      1,
      1,
    );
    context.resetTransform();
  }

  private evict(keep: number): void {
    for (const [key, { bitmap }] of this.tiles) {
      if (this.tiles.size <= keep) return;
      if (key === keyOf(this.root)) continue;
      bitmap.close();
      this.tiles.delete(key);
    }
  }
}

function keyOf({ level, col, row }: TilePlace): string {
  return `${level}/${col}/${row}`;
}
