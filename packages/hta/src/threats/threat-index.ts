import { ALL_CATEGORIES } from '../map/categories.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Layout } from '../map/layout.js';
import { DiscGrid } from '../storage/disc-grid.js';
import { norm } from '../storage/geometry.js';
import type { Nearby } from '../storage/nearby.js';
import type { Subject } from './subject.js';
import { ThreatTable } from './threat-table.js';

/** A block whose centre is inside a threat. */
export const THREATENED = 1;
/** A block that a guard may reach into. */
export const NEAR_GUARD = 2;
/** A block that a standing threat may reach into. */
export const NEAR_STANDING = 4;
/** A block whose centre is more than a block inside a threat. */
export const DEEP_IN_THREAT = 8;
const FLAG_BITS = 4;
/** In cells: the least width of a bucket of threats. */
const THREAT_BUCKET = 16;

/** The columns of the navigators, some of whose bodies are discs here. */
interface Holders {
  category: Uint32Array;
}

/** The threats and their indexes, which are rebuilt on demand and depend only on the table. Lengths are in cells. */
export class ThreatIndex {
  readonly table = new ThreatTable();
  /** The blocks that are `THREATENED`, and those that are `NEAR_GUARD`, as of `markBlocks`. */
  threatenedBlockCount = 0;
  guardedBlockCount = 0;
  holders: Holders | null = null;
  private readonly discs = new DiscGrid(this.table, 4, THREAT_BUCKET);
  private builtVersion = -1;
  /** By block: the number of the marking that wrote it, above its flags. */
  private marks = new Int32Array(0);
  /** By block: the categories that the threats which marked it affect. */
  private affected = new Int32Array(0);
  private category = 1;
  private marking = 0;
  private markedVersion = -1;
  private markedBody = -1;

  constructor(
    private readonly layout: Layout,
    readonly margin: number,
    readonly senseRadius: number,
  ) {}

  /** Forgets the indexes, for when the table has been overwritten. */
  invalidate(): void {
    this.builtVersion = this.markedVersion = -1;
  }

  /** Lists the discs near a rectangle that concern a body. Nothing else decides that. */
  find(nearby: Nearby, subject: Subject): void {
    if (this.builtVersion !== this.table.version) {
      this.discs.rebuild();
      this.builtVersion = this.table.version;
    }
    this.discs.find(nearby);
    const { holder, affects } = this.table;
    const { ids, count } = nearby;
    nearby.count = 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const concerns =
        holder[id] === 0
          ? affects[id] === ALL_CATEGORIES || (affects[id] & subject.category) !== 0
          : this.goesRound(subject, holder[id]);
      if (concerns) ids[nearby.count++] = id;
    }
  }

  /** For the category that `markBlocks` was last given. */
  flagsOf(block: number): number {
    const flags = this.anyFlagsOf(block);
    return flags !== 0 && (this.affected[block] === ~0 || (this.affected[block] & this.category) !== 0) ? flags : 0;
  }

  private goesRound(subject: Subject, holder: number): boolean {
    if (!subject.heedsHolders || holder === subject.holder || holder === subject.quarry) return false;
    return ((this.holders as Holders).category[holder - 1] & subject.avoids) !== 0;
  }

  private anyFlagsOf(block: number): number {
    const mark = this.marks[block];
    return mark >> FLAG_BITS === this.marking ? mark & ((1 << FLAG_BITS) - 1) : 0;
  }

  /** Brings `flagsOf` up to date for bodies with footprints up to `bodySize`. */
  markBlocks(bodySize: number, category: number): void {
    this.category = category;
    const { table, layout } = this;
    if (this.markedVersion === table.version + table.guardVersion && this.markedBody === bodySize) return;
    this.markedVersion = table.version + table.guardVersion;
    this.markedBody = bodySize;
    if (this.marks.length === 0 || this.marking >= 1 << 25) {
      this.marks = new Int32Array(layout.blockCount);
      this.affected = new Int32Array(layout.blockCount);
      this.marking = 0;
    }
    this.marking++;
    this.threatenedBlockCount = this.guardedBlockCount = 0;
    for (let id = 0; id < table.count; id++) if (table.serial[id] !== 0) this.markThreat(id, bodySize);
  }

  private markThreat(id: number, bodySize: number): void {
    const { table, layout } = this;
    const x = table.x[id];
    const y = table.y[id];
    const radius = table.radius[id];
    const nearFlag = table.isGuard[id] ? NEAR_GUARD : table.isMoving(id) ? 0 : NEAR_STANDING;
    const reach = nearFlag ? radius + this.margin + bodySize / 2 + 1 : radius;
    const firstCol = Math.max(0, Math.floor(x - reach)) >> BLOCK_SHIFT;
    const firstRow = Math.max(0, Math.floor(y - reach)) >> BLOCK_SHIFT;
    const lastCol = Math.min(layout.width - 1, Math.floor(x + reach)) >> BLOCK_SHIFT;
    const lastRow = Math.min(layout.height - 1, Math.floor(y + reach)) >> BLOCK_SHIFT;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let col = firstCol; col <= lastCol; col++) {
        const dx = (col + 0.5) * BLOCK_SIZE - x;
        const dy = (row + 0.5) * BLOCK_SIZE - y;
        const block = row * layout.blockCols + col;
        const before = this.anyFlagsOf(block);
        const depth = radius - norm(dx, dy);
        const flags = nearFlag | (depth > 0 ? THREATENED : 0) | (depth > BLOCK_SIZE ? DEEP_IN_THREAT : 0);
        if (flags & ~before & THREATENED) this.threatenedBlockCount++;
        if (flags & ~before & NEAR_GUARD) this.guardedBlockCount++;
        this.affected[block] = (before === 0 ? 0 : this.affected[block]) | (flags === 0 ? 0 : table.affects[id]);
        this.marks[block] = (this.marking << FLAG_BITS) | before | flags;
      }
    }
  }
}
