import type { Position } from '@navgym/layered';

export const SIZE: Position = { x: 256, y: 256, z: 64 };

function hash(seed: number, x: number, y: number, z: number): number {
  let bits =
    Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z, 0x1b873593) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 31 - 1;
}

/** Smooth noise from -1 to 1, with a feature in each unit. */
function noise(seed: number, x: number, y: number, z: number): number {
  const blend = (at: number, value: (corner: number) => number): number => {
    const corner = Math.floor(at);
    const share = (at - corner) ** 2 * (3 - 2 * (at - corner));
    return share === 0 ? value(corner) : value(corner) * (1 - share) + value(corner + 1) * share;
  };
  return blend(z, (k) => blend(y, (j) => blend(x, (i) => hash(seed, i, j, k))));
}

/** Hills of three octaves, with winding caves that come out at the surface here and there. 1 is stone. */
export class Hills {
  readonly blocks = new Uint8Array(SIZE.x * SIZE.y * SIZE.z);

  constructor(seed: number) {
    for (let y = 0; y < SIZE.y; y++) {
      for (let x = 0; x < SIZE.x; x++) {
        const octave = (width: number): number => noise(seed + width, x / width, y / width, 0);
        const height = 32 + 13 * octave(64) + 5 * octave(24) + 1.5 * octave(9);
        for (let z = 0; z < height; z++) {
          const isNearSheet = (salt: number): boolean => Math.abs(noise(seed + salt, x / 28, y / 28, z / 14)) < 0.13;
          const isCave = z > 2 && isNearSheet(100) && isNearSheet(200);
          this.blocks[x + SIZE.x * (y + SIZE.y * z)] = Number(!isCave);
        }
      }
    }
  }

  at(x: number, y: number, z: number): number {
    return this.blocks[x + SIZE.x * (y + SIZE.y * z)];
  }

  /** The cells of a column that have a floor and room for a head, the highest first. */
  floorsAt(x: number, y: number): Position[] {
    const floors: Position[] = [];
    for (let z = SIZE.z - 2; z > 0; z--) {
      if (this.at(x, y, z - 1) && !this.at(x, y, z) && !this.at(x, y, z + 1)) floors.push({ x, y, z });
    }
    return floors;
  }
}
