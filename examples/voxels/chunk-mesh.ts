import { BufferGeometry, Color, Float32BufferAttribute, Mesh, MeshBasicMaterial } from 'three';
import { AIR, CHUNK_SIDE, GRASS, LADDER, SAND, SIZE, STONE, WATER, world } from './island.js';

const COLOURS = { [GRASS]: '#5f9e4f', [STONE]: '#8b909a', [SAND]: '#d8c48a', [WATER]: '#2f7fd6', [LADDER]: '#8a4f1d' };
/** By axis, for the faces towards less and towards more. */
const SHADES = [
  [0.4, 0.6],
  [0.45, 0.35],
  [0.25, 1],
];
const CORNERS = [0, 1, 3, 0, 3, 2];
const OPAQUE = new MeshBasicMaterial({ vertexColors: true });
const CLEAR = new MeshBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.6, depthWrite: false });

/** Triangles for one material. */
class Faces {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];

  /** Adds the faces of a box for which `isSeen` holds, given the way that each looks. */
  addBox(least: number[], size: number[], colour: Color, isSeen: (way: number[]) => boolean): void {
    for (const axis of [0, 1, 2]) {
      for (const side of [0, 1]) {
        if (!isSeen([0, 1, 2].map((each) => (each === axis ? 2 * side - 1 : 0)))) continue;
        for (const corner of side ? CORNERS : [...CORNERS].reverse()) {
          const shares = [side, corner & 1, corner >> 1];
          this.positions.push(...least.map((start, each) => start + size[each] * shares[(each - axis + 3) % 3]));
          this.colours.push(...colour.clone().multiplyScalar(SHADES[axis][side]));
        }
      }
    }
  }

  toMesh(material: MeshBasicMaterial): Mesh {
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new Float32BufferAttribute(this.positions, 3));
    geometry.setAttribute('color', new Float32BufferAttribute(this.colours, 3));
    return new Mesh(geometry, material);
  }
}

/** A board with two rungs, against a wall if there is one. */
function addLadder(faces: Faces, [x, y, z]: number[], colour: Color, beside: (way: number[]) => number): void {
  const ways = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
  ];
  const [dx, dy] = ways.find((way) => ![AIR, WATER, LADDER].includes(beside(way))) ?? ways[2];
  const addPart = (depth: number, up: number, height: number, shade: number): void => {
    const start = (way: number): number => (way === 0 ? 0.1 : way > 0 ? 1 - depth : 0);
    const size = [dx ? depth : 0.8, dy ? depth : 0.8, height];
    faces.addBox([x + start(dx), y + start(dy), z + up], size, colour.clone().multiplyScalar(shade), () => true);
  };
  addPart(0.05, 0, 1, 1);
  for (const up of [0.2, 0.7]) addPart(0.15, up, 0.12, 3);
}

/** The blocks of the chunk whose first column is (`x0`, `y0`): all but the water, and then the water. */
export function chunkMeshes(x0: number, y0: number): Mesh[] {
  const [land, water] = [new Faces(), new Faces()];
  for (let n = 0; n < CHUNK_SIDE * CHUNK_SIDE * SIZE.z; n++) {
    const [x, y, z] = [
      x0 + (n % CHUNK_SIDE),
      y0 + (Math.floor(n / CHUNK_SIDE) % CHUNK_SIDE),
      Math.floor(n / CHUNK_SIDE ** 2),
    ];
    const block = world.getBlock({ x, y, z }) ?? AIR;
    if (block === AIR) continue;
    const colour = new Color(COLOURS[block]).multiplyScalar((x + y + z) % 2 ? 1 : 0.92);
    const beside = ([dx, dy, dz]: number[]): number => world.getBlock({ x: x + dx, y: y + dy, z: z + dz }) ?? AIR;
    if (block === WATER) water.addBox([x, y, z], [1, 1, 1], colour, (way) => [AIR, LADDER].includes(beside(way)));
    else if (block !== LADDER)
      land.addBox([x, y, z], [1, 1, 1], colour, (way) => [AIR, WATER, LADDER].includes(beside(way)));
    else addLadder(land, [x, y, z], colour, beside);
  }
  return [land.toMesh(OPAQUE), water.toMesh(CLEAR)];
}
