import { type Cells, membership } from './cells.js';
import { comparePositions, neighbours, type Position } from './position.js';
import { PositionIndex } from './position-index.js';

/** A cell found by {@link bfs}. */
export interface Visit {
  /** The cell. */
  position: Position;
  /** The fewest steps from the start to it. */
  distance: number;
}

/**
 * Visits the cells that can be reached from `start`, in order of distance and then of position. `start` comes first,
 * at 0, whether or not it is passable.
 *
 * It is lazy: the cells at one distance are looked at only when the first of them is asked for, so a `passable`
 * function may describe an endless world. It is asked about each cell at most once.
 */
export function bfs(start: Position, passable: Cells): IterableIterator<Visit> {
  // Outside the generator, so that misuse throws at this call.
  const seen = new PositionIndex();
  seen.intern('start', start);
  return visitLayers(seen, membership('passable', passable));
}

function* visitLayers(seen: PositionIndex, isPassable: (position: Position) => boolean): IterableIterator<Visit> {
  let layer = [seen.positionOf(0)];
  for (let distance = 0; layer.length > 0; distance++) {
    for (const { x, y, z } of layer) yield { position: { x, y, z }, distance };
    const next: Position[] = [];
    for (const cell of layer) {
      for (const neighbour of neighbours(cell)) {
        const seenBefore = seen.size;
        const isNew = seen.intern('neighbour', neighbour) === seenBefore;
        if (isNew && isPassable(neighbour)) next.push(neighbour);
      }
    }
    layer = next.sort(comparePositions);
  }
}
