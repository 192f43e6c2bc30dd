export { bfs, type Visit } from './bfs.js';
export type { Cells } from './cells.js';
export {
  add,
  comparePositions,
  DIRECTIONS,
  isAdjacent,
  manhattanDistance,
  neighbours,
  type Position,
  position,
  requirePosition,
  samePosition,
  scale,
  subtract,
} from './position.js';
export { PositionMap } from './position-map.js';
export { PositionSet } from './position-set.js';
export {
  type LatticePath,
  type LatticePathOptions,
  StaticDistances,
  type StaticDistancesOptions,
} from './static-distances.js';
