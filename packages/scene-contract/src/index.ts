export {
  type CellsInit,
  type EntityInit,
  type PlacementInit,
  type PrefabInit,
  SceneBuilder,
  type SceneInit,
} from './builder.js';
export {
  type Attributes,
  type CellShape,
  type Collider,
  type Entity,
  type EntityRange,
  MAX_SCENE_CELLS,
  type Placement,
  type Prefab,
  SCHEMA_VERSION,
  type Scene,
  type SceneGrid,
  type SceneMetadata,
  type ScenePoint,
} from './scene.js';
