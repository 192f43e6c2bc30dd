import type { Scene } from '@navgym/scene-contract';

/** The sizes that suit a scene, in world units and seconds. */
export interface Scale {
  radius: number;
  speed: number;
  senseRadius: number;
}

export const USUAL_SCALE: Readonly<Scale> = { radius: 0.75, speed: 3, senseRadius: 72 };
/** In cells: small enough for a door one tile wide. */
const TILE_BODY_RADIUS = 0.4;
/** A grid this fine is a robot's map in metres, where a body spans several cells. */
const FINE_CELL_SIZE = 0.1;
const ROBOT_RADIUS = 0.15;

/** Whether a scene comes from a map editor and not from a capture. Every importer says which way its map is up. */
export function isImported({ metadata }: Scene): boolean {
  return Object.hasOwn(metadata.attributes, 'y_axis');
}

export function scaleOf(scene: Scene): Scale {
  const { cellSize } = scene.grid;
  const stated = statedLength(scene, 'body_radius');
  if (!stated && !isImported(scene) && cellSize >= 0.25 && cellSize <= 2) return USUAL_SCALE;
  const radius = stated || Math.max(TILE_BODY_RADIUS * cellSize, cellSize <= FINE_CELL_SIZE ? ROBOT_RADIUS : 0);
  // A hexagonal or subdivided tile spans many cells.
  const tile = Math.min(statedLength(scene, 'tile_width'), statedLength(scene, 'tile_height'));
  const stride = Math.max(cellSize, tile, radius / USUAL_SCALE.radius);
  return {
    radius,
    speed: USUAL_SCALE.speed * stride,
    // A capture was made with the usual radius, whatever its cells.
    senseRadius: USUAL_SCALE.senseRadius * (isImported(scene) ? Math.max(stride, 1) : 1),
  };
}

/** An attribute as a length, or 0 if it is absent or is no length. */
export function statedLength({ metadata }: Scene, name: string): number {
  const length = Number(metadata.attributes[name]);
  return Number.isFinite(length) && length > 0 ? length : 0;
}
