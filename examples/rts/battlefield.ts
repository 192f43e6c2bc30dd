import { type NavigatorOptions, type Point, seededRandom, WalkView } from '@navgym/hta';

export const [WIDTH, HEIGHT] = [160, 96];
/** Bits of a `category`. */
export const [BLUE, RED] = [1, 2];
/** The rows of the three passes. Each side has a company behind each. */
export const PASSES = [16, 48, 80];

/** `range` is from edge to edge, and `damage` is for a second. */
export const KINDS = {
  soldier: { body: { radius: 0.45, speed: 6 }, range: 0.4, health: 12, damage: 3 },
  archer: { body: { radius: 0.45, speed: 6 }, range: 10, health: 6, damage: 1 },
  tank: {
    body: { radius: 1.3, speed: 5, acceleration: 4, turnRate: 1.5, forwardOnly: true },
    range: 6,
    health: 80,
    damage: 6,
  },
};

export interface Recruit extends Point {
  side: number;
  kind: keyof typeof KINDS;
  facing: Point;
}

export function bodyOf({ x, y, facing, side, kind }: Recruit): Omit<NavigatorOptions, 'costs'> {
  return { x, y, facing, category: side, ...KINDS[kind].body };
}

/** A ridge with three passes, among boulders. */
export function buildWalls(): WalkView {
  const walls = WalkView.fromBlocked({ width: WIDTH, height: HEIGHT, blocked: new Uint8Array(WIDTH * HEIGHT) });
  const random = seededRandom(4);
  const boulders = Array.from({ length: 12 }, (_, i) => ({
    x: (i % 2 ? 48 : 94) + 18 * random(),
    y: ((i + random()) * HEIGHT) / 12,
    radius: 1.5 + 2 * random(),
  }));
  for (let row = 0; row < HEIGHT; row++) {
    const isPass = PASSES.some((pass) => Math.abs(row - pass) < 8);
    for (let col = 0; col < WIDTH; col++) {
      const onRidge = !isPass && Math.abs(col - WIDTH / 2 - 3 * Math.sin(row / 7)) < 2;
      const onBoulder = boulders.some(({ x, y, radius }) => Math.hypot(col - x, row - y) < radius);
      if (onRidge || onBoulder) walls.setBlocked(col, row, true);
    }
  }
  return walls;
}

/** Three companies at their own end of the field: tanks in front, then soldiers, then archers. */
export function muster(side: number): Recruit[] {
  const army: Recruit[] = [];
  const facing = { x: side === BLUE ? 1 : -1, y: 0 };
  const enlist = (kind: Recruit['kind'], fromEdge: number, y: number): void => {
    army.push({ side, kind, facing, x: side === BLUE ? fromEdge : WIDTH - fromEdge, y });
  };
  for (const middle of PASSES) {
    for (let file = -1.5; file <= 1.5; file++) enlist('tank', 30, middle + 5 * file);
    for (let rank = 0; rank < 8; rank++) {
      for (let file = -5.5; file <= 5.5; file++)
        enlist(rank < 3 ? 'archer' : 'soldier', 10 + 2 * rank, middle + 2 * file);
    }
  }
  return army;
}
