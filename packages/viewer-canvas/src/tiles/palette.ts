import type { Material } from '@navgym/gym';
import type { CellShape, SceneGrid } from '@navgym/scene-contract';
import { COLORS } from '../draw/theme.js';

/** Added to a shape id to find the entry of a blocked cell. */
export const BLOCKED = 256;

const GROUND_SAMPLES = 10_000;

const DEFAULT_COLORS: Record<CellShape['kind'], string> = {
  full: COLORS.wall,
  polygon: COLORS.wall,
  disc: COLORS.disc,
  edge: COLORS.edge,
};

/** A colour as one pixel of an `ImageData`, which is little-endian wherever browsers run. */
export function packColor(color: string, opacity = 1): number {
  const rgb = Number.parseInt(color.slice(1), 16);
  return (Math.round(opacity * 255) << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/** How each kind of cell looks. The pixel tables go by shape id, plus {@link BLOCKED} for a blocked cell. */
export class Palette {
  /** The map without its walls. */
  readonly bare = new Int32Array(2 * BLOCKED);
  /** Full squares, and what lies under other primitives: by default a tint, since their whole cell is blocked. */
  readonly ground = new Int32Array(2 * BLOCKED);
  /** The one colour of a cell that is too small for its primitive. */
  readonly distant = new Int32Array(2 * BLOCKED);
  /** The colour of each shape id's primitive. */
  readonly shapeColors: string[] = [];

  /** `groundId` is the commonest shape id of open cells, and `outsideId` that of the void round a level. */
  constructor(
    { shapes }: SceneGrid,
    materials: readonly (Material | undefined)[],
    groundId: number,
    outsideId?: number,
  ) {
    // A scene's own colours are daylight ones, on which the pale default wall would pass for water.
    const paintedWall = materials.some(Boolean) ? COLORS.wallOnMaterials : undefined;
    for (let id = 0; id < BLOCKED; id++) {
      const material = materials[id];
      const kind = shapes[id]?.kind ?? 'full';
      this.shapeColors[id] = material?.color ?? paintedWall ?? DEFAULT_COLORS[kind];
      for (const table of [this.bare, this.ground, this.distant])
        table[id] = packColor(material?.color ?? (id === outsideId ? COLORS.outside : COLORS.ground));
      this.bare[BLOCKED + id] = packColor(material?.ground ?? materials[groundId]?.color ?? COLORS.ground);
      this.ground[BLOCKED + id] = packColor(material?.ground ?? COLORS.underWall);
      this.distant[BLOCKED + id] = packColor(this.shapeColors[id]);
      if (kind === 'full') this.ground[BLOCKED + id] = this.distant[BLOCKED + id];
    }
  }
}

/** The commonest shape id among some thousands of a grid's open cells. */
export function usualGroundId({ blocked, shapeIds }: SceneGrid): number {
  const counts = new Uint32Array(BLOCKED);
  const stride = Math.ceil(blocked.length / GROUND_SAMPLES) | 1;
  for (let cell = 0; cell < blocked.length; cell += stride) if (!blocked[cell]) counts[shapeIds[cell]]++;
  return counts.indexOf(Math.max(...counts));
}
