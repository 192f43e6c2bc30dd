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
