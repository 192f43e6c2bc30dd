import { type Scene, SceneBuilder } from '@navgym/scene-contract';
import { requireSeed } from '../arguments.js';
import { BUILDINGS, buildingPrefabs, erect } from './buildings.js';
import { encodeCells } from './encode.js';
import { drawFarmland } from './farmland.js';
import { drawForest } from './forest.js';
import { addInhabitants } from './inhabitants.js';
import { drawKeep } from './keep.js';
import { drawMeadows, drawMountains } from './land.js';
import { drawMaze } from './maze.js';
import { fillPockets } from './pockets.js';
import { drawRoads } from './roads.js';
import { chooseSites } from './sites.js';
import { SIZE, Sketch } from './sketch.js';
import { drawVillage } from './village.js';
import { drawWaters } from './waters.js';

/** Which built-in scene to make. */
export interface GenerateOptions {
  /** A whole number from 0 to 2³² − 1. Default 1. */
  seed?: number;
}

/**
 * Makes the built-in scene: a 512×512 river valley with a village, fields, woods, a keep and a hedge maze. A body of
 * radius 0.75 can reach every open cell. The same seed gives the same scene in every engine.
 */
export function generateScene({ seed = 1 }: GenerateOptions = {}): Scene {
  requireSeed(seed);
  const sketch = new Sketch(seed);
  const sites = chooseSites(sketch.chance);
  const start = { x: sites.village.x, y: sites.village.y - 6 };

  drawMeadows(sketch);
  const waters = drawWaters(sketch, sites);
  const streets = drawRoads(sketch, sites, waters);
  drawKeep(sketch, sites.keep);
  drawMaze(sketch, sites.maze);
  erect(sketch, BUILDINGS.ruin, sites.island, 0);
  drawMountains(sketch, waters);
  const paddock = drawVillage(sketch, sites.village, streets);
  drawFarmland(sketch);
  drawForest(sketch, sites);
  fillPockets(sketch, start);
  addInhabitants(sketch, sites, start, paddock);

  const builder = new SceneBuilder({
    sceneId: `alder-vale-${seed}`,
    label: 'Alder Vale',
    width: SIZE,
    height: SIZE,
    ...encodeCells(sketch),
  });
  for (const prefab of buildingPrefabs()) builder.addPrefab(prefab);
  for (const placement of sketch.placements) builder.addPlacement(placement);
  for (const entity of sketch.entities) builder.addEntity(entity);
  return builder.build();
}
