import { type Point, seededRandom, WalkView } from '@navgym/hta';

export const [WIDTH, HEIGHT] = [320, 192];
const UNITS_A_SIDE = 2500;
const FILES = 40;
const INFANTRY = { radius: 0.45, speed: 9 };
const CAVALRY = { radius: 0.7, speed: 12 };
const ENGINE = { radius: 1.2, speed: 7 };

export interface Unit extends Point {
  side: 'blue' | 'red';
  radius: number;
  speed: number;
}

/** A ridge with three passes, among boulders. */
export function buildWalls(): WalkView {
  const walls = WalkView.fromBlocked({ width: WIDTH, height: HEIGHT, blocked: new Uint8Array(WIDTH * HEIGHT) });
  const random = seededRandom(4);
  const boulders = Array.from({ length: 22 }, (_, i) => ({
    x: (i % 2 ? 100 : 182) + 38 * random(),
    y: ((i + random()) * HEIGHT) / 22,
    radius: 2 + 4 * random(),
  }));
  for (let row = 0; row < HEIGHT; row++) {
    const isPass = Math.abs((row % 64) - 32) < 15;
    for (let col = 0; col < WIDTH; col++) {
      const onRidge = !isPass && Math.abs(col - WIDTH / 2 - 6 * Math.sin(row / 14)) < 4;
      const onBoulder = boulders.some(({ x, y, radius }) => Math.hypot(col - x, row - y) < radius);
      if (onRidge || onBoulder) walls.setBlocked(col, row, true);
    }
  }
  return walls;
}

/** An army in ranks at its own end of the field. */
export function muster(side: Unit['side']): Unit[] {
  return Array.from({ length: UNITS_A_SIDE }, (_, i) => {
    const fromEdge = 6 + 2.1 * (i % FILES);
    const body = i % 37 === 0 ? ENGINE : i % 7 === 0 ? CAVALRY : INFANTRY;
    return { side, ...body, x: side === 'blue' ? fromEdge : WIDTH - fromEdge, y: 9 + 2.8 * Math.floor(i / FILES) };
  });
}
