import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { WalkView } from '../src/index.js';
import { segmentToSquare, wallDistance } from './exact-geometry.js';

const at = (x, y) => ({ x, y });
const [WIDTH, HEIGHT] = [70, 12];
const sparseWalls = fc.array(fc.nat(WIDTH * HEIGHT - 1), { maxLength: 25, size: 'max' }).map((cells) => {
  const blocked = new Uint8Array(WIDTH * HEIGHT);
  for (const cell of cells) blocked[cell] = 1;
  return WalkView.fromBlocked({ width: WIDTH, height: HEIGHT, blocked });
});
/** Points on a lattice with `parts` steps to a cell; a coarse one hits edges and corners often. */
const latticePoint = (parts) =>
  fc
    .record({ x: fc.noBias(fc.nat(WIDTH * parts)), y: fc.noBias(fc.nat(HEIGHT * parts)) })
    .map(({ x, y }) => at(x / parts, y / parts));

describe('making a view', () => {
  it('reads bytes, rows and matrices alike', () => {
    const blocked = Uint8Array.of(0, 1, 0, 0, 0, 1);
    expect(WalkView.fromBlocked({ width: 3, height: 2, blocked: [0, 7, 0, 0, 0, 255] }).toBlocked()).toEqual(blocked);
    expect(WalkView.fromRows(['.#.', '..#']).toBlocked()).toEqual(blocked);
    expect(WalkView.fromRows(['.🌲.', '..~'], { walls: '🌲~' }).toBlocked()).toEqual(blocked);
    const matrix = [[1, 5, 1], Uint8Array.of(2, 0, 9)];
    expect(WalkView.fromMatrix(matrix, { isBlocked: (tile) => tile > 4 }).toBlocked()).toEqual(blocked);
  });

  it('names what is wrong with its arguments', () => {
    expect(() => WalkView.fromBlocked({ width: 3, height: 2, blocked: [0] })).toThrow(
      'blocked.length must be 6 for a 3×2 grid, got 1',
    );
    expect(() => WalkView.fromBlocked({ width: 9000, height: 9000, blocked: [] })).toThrow('8192×8192');
    expect(() => WalkView.fromRows(['..', '.'])).toThrow('row 1 must be 2');
    expect(() => WalkView.fromRows([])).toThrow('width');
    expect(() => WalkView.fromMatrix([[0, NaN]])).toThrow('matrix[0][1] must be a number, got NaN');
    expect(() => WalkView.fromRows(['.'], { cellSize: 0 })).toThrow(
      expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
    );
    expect(() => WalkView.fromRows(['..']).setBlocked(3, 7, true)).toThrow('2×1 grid, got (3, 7)');
  });

  it('converts between cells and the world', () => {
    const view = WalkView.fromRows(['..', '..'], { cellSize: 32, origin: at(-64, 10) });
    expect(view.cellCenter(1, 0)).toEqual(at(-16, 26));
    expect(view.cellAt(at(-32, 9))).toEqual({ col: 1, row: -1 });
    expect(view.isBlocked(1, -1)).toBe(true);
  });
});

describe('rays', () => {
  it('need both neighbours of an exact corner open, in every direction', () => {
    for (const rows of [
      ['.#', '..'],
      ['..', '#.'],
    ]) {
      expect(WalkView.fromRows(rows).lineOfSight(at(0.5, 0.5), at(1.5, 1.5))).toBe(false);
      expect(WalkView.fromRows(rows).lineOfSight(at(1.5, 1.5), at(0.5, 0.5))).toBe(false);
    }
    expect(WalkView.fromRows(['#.', '..']).lineOfSight(at(1.5, 0.5), at(0.5, 1.5))).toBe(false);
    expect(WalkView.fromRows(['..', '..']).lineOfSight(at(0.5, 0.5), at(1.5, 1.5))).toBe(true);
  });

  it('report the point, cell and face that they hit', () => {
    const view = WalkView.fromRows(['...#'], { cellSize: 2 });
    expect(view.raycast(at(1, 1), at(9, 1))).toEqual({
      x: 6,
      y: 1,
      col: 3,
      row: 0,
      fraction: 0.625,
      normal: at(-1, 0),
    });
    expect(view.raycast(at(1, 1), at(1, -1e12))).toMatchObject({ col: 0, row: -1, normal: at(0, 1) });
    expect(view.raycast(at(7, 1), at(1, 1))).toMatchObject({ fraction: 0, col: 3 });
    expect(view.raycast(at(1, 1), at(5, 1))).toBeNull();
  });

  it('agree with each other and with exact geometry', () => {
    fc.assert(
      fc.property(sparseWalls, latticePoint(2), latticePoint(2), (view, a, b) => {
        const clear = view.lineOfSight(a, b);
        expect(view.raycast(a, b) === null).toBe(clear);
        if (!clear) expect(wallDistance(view, a, b, 1)).toBeLessThan(1e-8);
        else if ([a.x, a.y, b.x, b.y].every((value) => value % 1 !== 0))
          expect(wallDistance(view, a, b, 1)).toBeGreaterThan(1e-8);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('swept discs', () => {
  it('may touch a wall but not overlap it', () => {
    const view = WalkView.fromRows(['###', '...', '###']);
    expect(view.sweepClear(at(0.5, 1.5), at(2.5, 1.5), 0.5)).toBe(true);
    expect(view.sweepClear(at(0.6, 1.5), at(2.4, 1.5), 0.500001)).toBe(false);
  });

  it('agree with exact geometry', () => {
    const radius = fc.integer({ min: 1, max: 40 }).map((tenths) => tenths / 20);
    const point = fc.oneof(latticePoint(4), latticePoint(97));
    fc.assert(
      fc.property(sparseWalls, point, point, fc.constantFrom(0, 0.02, 0.2, 1), radius, (view, a, far, share, r) => {
        const b = at(a.x + (far.x - a.x) * share, a.y + (far.y - a.y) * share);
        expect(view.sweepClear(a, b, r)).toBe(wallDistance(view, a, b, r + 1) >= r - 1e-9);
      }),
      { seed: 2, numRuns: 4000 },
    );
  });
});

it('finds the one wall that a long sweep grazes, wherever along the way it is', () => {
  const side = 90;
  const inside = fc.integer({ min: 800, max: 100 * (side - 8) }).map((n) => n / 100);
  const point = fc.record({ x: inside, y: inside });
  const within = (most) => fc.integer({ min: 0, max: 1000 }).map((n) => (most * n) / 1000);
  const verdicts = new Set();
  fc.assert(
    fc.property(point, point, within(3), within(1), within(8), (a, b, radius, along, aside) => {
      const col = Math.floor(a.x + along * (b.x - a.x) + aside - 4);
      const row = Math.floor(a.y + along * (b.y - a.y));
      const blocked = new Uint8Array(side * side);
      blocked[row * side + col] = 1;
      const gap = segmentToSquare(a, b, col, row, 1) - radius - 0.01;
      fc.pre(Math.abs(gap) > 1e-6);
      verdicts.add(gap > 0);
      expect(WalkView.fromBlocked({ width: side, height: side, blocked }).sweepClear(a, b, radius + 0.01)).toBe(
        gap > 0,
      );
    }),
    { seed: 5, numRuns: 1500 },
  );
  expect(verdicts.size).toBe(2);
});

it.each([0, 0.4, 17])('agrees with exact geometry on level, shallow and steep sweeps of radius %s', (radius) => {
  const side = 160;
  const between = (least, most) => fc.integer({ min: 97 * least, max: 97 * most }).map((n) => n / 97 + 0.001);
  const rise = fc.oneof(fc.constant(0), between(-4, 4), between(-50, 50));
  const verdicts = new Set();
  fc.assert(
    fc.property(between(20, 140), between(20, 140), rise, between(0, 1), between(-1, 1), (ax, bx, up, along, aside) => {
      const [a, b] = [
        { x: ax, y: 80.3 },
        { x: bx, y: 80.3 + up },
      ];
      const col = Math.floor(ax + along * (bx - ax));
      const row = Math.floor(a.y + along * up + aside * (radius + 2));
      const blocked = new Uint8Array(side * side);
      blocked[row * side + col] = 1;
      const apart = segmentToSquare(a, b, col, row, 1);
      fc.pre(apart === 0 || Math.abs(apart - radius) > 1e-6);
      verdicts.add(apart > radius);
      const walls = WalkView.fromBlocked({ width: side, height: side, blocked });
      expect(walls.sweepClear(a, b, radius)).toBe(apart > radius);
    }),
    { seed: 6, numRuns: 400 },
  );
  expect(verdicts.size).toBe(2);
});

describe('dilated', () => {
  it('closes exactly the cells that hold a point too near a wall', () => {
    fc.assert(
      fc.property(sparseWalls, fc.constantFrom(0.3, 0.75, 1, 1.2, 1.5, 2, 2.9), (view, radius) => {
        const tooNear = Array.from({ length: WIDTH * HEIGHT }, (_, cell) => {
          const [col, row] = [cell % WIDTH, Math.floor(cell / WIDTH)];
          for (let y = row - 4; y <= row + 4; y++) {
            for (let x = col - 4; x <= col + 4; x++) {
              const centre = at(col + 0.5, row + 0.5);
              if (view.isBlocked(x, y) && segmentToSquare(centre, centre, x - 0.5, y - 0.5, 2) < radius) return 1;
            }
          }
          return 0;
        });
        expect([...view.dilated(radius).toBlocked()]).toEqual(tooNear);
      }),
      { seed: 3, numRuns: 25 },
    );
  });

  it('changes nothing at radius 0', () => {
    expect(WalkView.fromRows(['.#.']).dilated(0).toBlocked()).toEqual(Uint8Array.of(0, 1, 0));
  });
});
