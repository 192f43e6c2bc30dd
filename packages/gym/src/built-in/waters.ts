import type { Point } from '@navgym/grid';
import { curveThrough, lengthOf } from './curves.js';
import { SAND, shadeOf, WATER } from './palette.js';
import type { Sites } from './sites.js';
import { forDisc, forMap, forPlot, SIZE, type Sketch, squareAround } from './sketch.js';

/** Distances to the shore are kept up to this many cells. */
const FAR_INLAND = 18;
const ISLAND_RADIUS = 15;

// biome-ignore format: pairs read best on one line
const RIVER_BENDS = [[330, 530], [296, 478], [334, 440], [312, 400], [268, 362], [280, 322], [322, 292], [296, 252],
  [270, 212], [300, 176], [345, 150], [330, 110], [352, 84], [338, 50], [306, 22], [318, -20]];
// biome-ignore format: pairs read best on one line
const BROOK_BENDS = [[-15, 372], [28, 368], [52, 336], [96, 344], [128, 322], [160, 346], [200, 342], [228, 318],
  [254, 346], [278, 342]];

export interface Waters {
  river: Point[];
  brook: Point[];
  /** Cells from each cell to the shore; negative in the water. */
  shoreDistance: Float32Array;
}

/** A river from the northern mountains, a brook that joins it, and a lake with an island. */
export function drawWaters(sketch: Sketch, { island }: Sites): Waters {
  const { chance } = sketch;
  const shoreDistance = new Float32Array(SIZE * SIZE).fill(FAR_INLAND);

  function flow(bends: number[][], sourceHalfWidth: number, mouthHalfWidth: number): Point[] {
    const course = curveThrough(bends.map(([x, y]) => chance.near(x, y, 6)));
    course.forEach((point, at) => {
      const widening = ((mouthHalfWidth - sourceHalfWidth) * at) / course.length;
      const halfWidth = (sourceHalfWidth + widening) * (1 + 0.2 * chance.noise(point.x, point.y, 22));
      forDisc(point, halfWidth + FAR_INLAND, (cell, dx, dy) => {
        shoreDistance[cell] = Math.min(shoreDistance[cell], lengthOf(dx, dy) - halfWidth);
      });
    });
    return course;
  }

  const river = flow(RIVER_BENDS, 4.5, 9);
  const brook = flow(BROOK_BENDS, 2, 3.2);
  forPlot(squareAround(island, 110), (cell, dx, dy) => {
    const lake = 0.8 * (lengthOf((dx + 6) / 1.5, dy) - 45) + 13 * chance.roughNoise(dx, dy, 40);
    const ashore = ISLAND_RADIUS + 3 * chance.noise(dx, dy, 11) - lengthOf(dx / 1.2, dy);
    shoreDistance[cell] = Math.max(Math.min(shoreDistance[cell], lake), ashore);
  });

  forMap((cell, col, row) => {
    const inland = shoreDistance[cell];
    if (inland < 0) sketch.build(cell, shadeOf(WATER, 1 - Math.sqrt(-inland / 26) + 0.05));
    else if (inland < 4 && inland < 1.8 + 2 * Math.max(-0.3, chance.noise(col, row, 26))) sketch.build(cell, SAND);
  });
  return { river, brook, shoreDistance };
}
