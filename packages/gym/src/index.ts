export type { Density, Wanderers } from '@navgym/wander';
export type { AuditFault, AuditReport } from './audit/auditor.js';
export { type GenerateOptions, generateScene } from './built-in/generate-scene.js';
export { Gym } from './gym.js';
export { outsideShapeId } from './level/floor.js';
export { type Material, sceneMaterials } from './materials.js';
export type { SpawnOptions } from './scout.js';
export { type GymOptions, type GymSettings, MAX_AGENTS } from './settings.js';
export type { CellListener, PlainPathOptions } from './terrain.js';
