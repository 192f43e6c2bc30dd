import type { Point } from '@navgym/grid';
import { curveThrough, nearestOf } from './curves.js';
import { KEEP_HALF_HEIGHT, KEEP_HALF_WIDTH } from './keep.js';
import { MAZE_HALF_SIDE } from './maze.js';
import { FENCE_ALONG_X, FENCE_ALONG_Y, PLANKS, ROAD, WATER } from './palette.js';
import type { Sites } from './sites.js';
import { forDisc, forPlot, isWholePlot, type Plot, type Sketch } from './sketch.js';
import type { Waters } from './waters.js';

// Widths are in cells, from the middle to the side.
const HIGHWAY = 2.6;
const LANE = 1.7;
const VERGE = 1.2;
const DECK = 4;
/** How far a road runs straight before a bridge or a gate. */
const APPROACH = 12;

type Axis = 'x' | 'y';

/** Joins the landmarks with roads and bridges. Gives the middle line of each road through the village. */
export function drawRoads(sketch: Sketch, sites: Sites, { river, brook, shoreDistance }: Waters): Point[][] {
  const { village, keep, maze, island, stoneCircle } = sites;
  const via = (x: number, y: number): Point => sketch.chance.near(x, y, 5);
  const bridges: (() => void)[] = [];

  /** The corners that lead a road straight over a stream, in the direction of the axis. */
  function crossing(stream: Point[], x: number, y: number, axis: Axis): Point[] {
    const nearest = nearestOf(stream, { x, y });
    const middle = { x: Math.round(nearest.x), y: Math.round(nearest.y) };
    const [back, ahead] = [-1, 1].map((sign) => {
      let reach = 0;
      const isDry = (cell: number): boolean => shoreDistance[cell] > 0;
      while (reach < 24 && !isWholePlot(strip(shifted(middle, axis, sign * reach), axis, 1), isDry)) reach++;
      return reach;
    });
    bridges.push(() => drawBridge(sketch, shifted(middle, axis, (ahead - back) / 2), axis, (ahead + back) / 2));
    return [-back - APPROACH, -back, ahead, ahead + APPROACH].map((along) => shifted(middle, axis, along));
  }

  const road = (halfWidth: number, ...corners: Point[]): Point[] => drawRoad(sketch, corners, halfWidth);
  const keepGate = shifted(keep, 'x', -KEEP_HALF_WIDTH);
  const keepApproach = [shifted(keepGate, 'x', -2 * APPROACH), keepGate];
  const mazeWest = shifted(maze, 'x', -MAZE_HALF_SIDE);
  const mazeSouth = shifted(maze, 'y', -MAZE_HALF_SIDE);

  const east = road(
    HIGHWAY,
    village,
    via(228, 240),
    ...crossing(river, 294, 250, 'x'),
    via(352, 262),
    via(346, 330),
    ...keepApproach,
  );
  const west = road(HIGHWAY, village, via(130, 252), via(84, 232), via(40, 254), via(-10, 246));
  const north = road(
    HIGHWAY,
    village,
    via(172, 292),
    ...crossing(brook, 180, 344, 'y'),
    via(186, 408),
    via(256, 428),
    ...crossing(river, 320, 416, 'x'),
    ...keepApproach,
  );
  const south = road(
    HIGHWAY,
    village,
    via(186, 196),
    via(160, 140),
    via(200, 76),
    via(280, 62),
    ...crossing(river, 342, 58, 'x'),
    via(430, 62),
    via(462, 118),
    via(446, 184),
    shifted(mazeSouth, 'y', -2 * APPROACH),
    mazeSouth,
  );
  road(HIGHWAY, shifted(maze, 'y', MAZE_HALF_SIDE), shifted(keep, 'y', -KEEP_HALF_HEIGHT));
  road(LANE, nearestOf(east, mazeWest), shifted(mazeWest, 'x', -APPROACH), mazeWest);
  road(
    LANE,
    nearestOf(east, { x: 336, y: 240 }),
    via(340, 220),
    shifted(island, 'y', 80),
    shifted(island, 'y', 64),
    shifted(island, 'y', 4),
  );
  road(
    LANE,
    nearestOf(west, { x: 92, y: 236 }),
    via(96, 286),
    ...crossing(brook, 78, 340, 'y'),
    via(84, 390),
    stoneCircle,
  );
  road(LANE, stoneCircle, via(150, 394), nearestOf(north, { x: 190, y: 396 }));
  road(LANE, nearestOf(south, { x: 166, y: 136 }), via(116, 122), via(76, 70), via(30, 56), via(-10, 30));

  const around = (dx: number, dy: number): Point => via(village.x + dx, village.y + dy);
  const backLanes = [
    road(LANE, nearestOf(west, around(-46, 0)), around(-42, 40), nearestOf(north, around(0, 44))),
    road(LANE, nearestOf(east, around(50, 0)), around(46, -44), nearestOf(south, around(0, -46))),
  ];
  for (const drawLater of bridges) drawLater();
  return [east, west, north, south, ...backLanes];
}

/** Where a road meets water away from a bridge, it goes on as a boardwalk. */
function drawRoad(sketch: Sketch, corners: Point[], halfWidth: number): Point[] {
  const line = curveThrough(corners);
  for (const point of line) {
    forDisc(point, halfWidth + VERGE, (cell) => {
      sketch.claimed[cell] = 1;
    });
    forDisc(point, halfWidth, (cell, _, dy) => {
      const paint = sketch.paints[cell];
      if (WATER.includes(paint)) sketch.paint(cell, PLANKS[Math.floor(point.y + dy) & 1]);
      else if (!PLANKS.includes(paint)) sketch.paint(cell, ROAD);
    });
  }
  return line;
}

function drawBridge(sketch: Sketch, middle: Point, axis: Axis, halfLength: number): void {
  forPlot(strip(middle, axis, halfLength), (cell, dx, dy) => {
    const [along, across] = axis === 'x' ? [dx, dy] : [dy, dx];
    const isRail = Math.abs(across) > DECK - 1;
    sketch.build(cell, PLANKS[Math.floor(along) & 1]);
    if (isRail) sketch.paint(cell, axis === 'x' ? FENCE_ALONG_X : FENCE_ALONG_Y);
  });
}

function strip(middle: Point, axis: Axis, halfLength: number): Plot {
  return { ...middle, halfWidth: axis === 'x' ? halfLength : DECK, halfHeight: axis === 'x' ? DECK : halfLength };
}

function shifted(point: Point, axis: Axis, by: number): Point {
  return { ...point, [axis]: point[axis] + by };
}
