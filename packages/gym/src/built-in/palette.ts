import type { CellShape } from '@navgym/scene-contract';

/** What a cell is made of. */
export interface Paint {
  name: string;
  color: string;
  blocks?: boolean;
  /** Casts a shadow to the south-east. */
  tall?: boolean;
  /** Its outer corners are drawn as triangles. */
  rounded?: boolean;
  /** Default: a full square. */
  shape?: CellShape;
  /** The one colour that stands for all shades of this ground under a shape, which saves shape ids. */
  underlay?: string;
}

function grounds(name: string, ...colors: string[]): Paint[] {
  return colors.map((color) => ({ name, color, underlay: colors[colors.length >> 1] }));
}

function solids(name: string, traits: Partial<Paint>, ...colors: string[]): Paint[] {
  return colors.map((color) => ({ name, color, blocks: true, ...traits }));
}

function rail(fromX: number, fromY: number, toX: number, toY: number): Paint {
  const shape: CellShape = { kind: 'edge', from: { x: fromX, y: fromY }, to: { x: toX, y: toY } };
  return { name: 'fence', color: '#5f452e', blocks: true, shape };
}

/** The shade for a level from 0 to 1. Levels beyond that take the first or the last. */
export function shadeOf(shades: readonly Paint[], level: number): Paint {
  return shades[Math.max(0, Math.min(shades.length - 1, Math.floor(level * shades.length)))];
}

const TALL = { tall: true };
const LEAFY = { tall: true, rounded: true };

// Lists of shades run from dark to light.
export const GRASS = grounds('grass', '#8db067', '#94b66b', '#9bbb70', '#a3c076', '#acc57d');
export const FOREST_FLOOR = grounds('forest floor', '#749a59', '#7ca25d', '#85a962');
export const [SAND] = grounds('sand', '#dccf9f');
export const [SCREE] = grounds('scree', '#a9ad8b');
export const [ROAD] = grounds('road', '#d3bb8c');
export const PAVING = grounds('paving', '#c2baa8', '#cbc4b3');
export const PLANKS = grounds('bridge', '#ab8355', '#b99163');
export const BOARDS = grounds('floor', '#d2a873');
export const TILES = grounds('floor', '#d4906a');
export const [LAWN] = grounds('lawn', '#b4cd88');
export const CROPS = [
  grounds('wheat', '#d3b75f', '#dfc670'),
  grounds('barley', '#c9c57c', '#d6d18c'),
  grounds('greens', '#86ab55', '#a3bb68'),
  grounds('ploughed field', '#a5835b', '#b39267'),
];

export const WATER = [
  ...solids('water', {}, '#3f7cab', '#4787b4', '#5294bd', '#62a4c6'),
  ...solids('water', { rounded: true }, '#7dbacf'),
];
export const CLIFF = solids('cliff', LEAFY, '#62646b');
export const ROCK = solids('rock', TALL, '#686b75', '#787a81', '#8a8a8c', '#9d9b97', '#b1ada4');
export const SNOW = solids('snow', TALL, '#b7c2d3', '#d5dce6', '#f1f3f5');
export const OAK = solids('oak', LEAFY, '#3b6b3c', '#4a7f44', '#5f944e');
export const PINE = solids('pine', LEAFY, '#25503f', '#2f6149', '#3f7555');
export const MAPLE = solids('maple', LEAFY, '#9c6433', '#b97f3a', '#d19d4a');
export const [HEDGE] = solids('hedge', LEAFY, '#3d6f42');
export const [STONE_WALL] = solids('stone wall', LEAFY, '#6b6c74');
export const [TOWER_TOP] = solids('tower', TALL, '#93949b');
export const [HOUSE_WALL] = solids('house wall', TALL, '#654436');
export const TILED_ROOF = solids('roof', TALL, '#9e4a3a', '#c2634a');
export const SLATE_ROOF = solids('roof', TALL, '#4a5874', '#65769a');
export const [BUSH] = solids('bush', { shape: { kind: 'disc', radius: 0.5 } }, '#477a43');
export const [BOULDER] = solids('boulder', { shape: { kind: 'disc', radius: 0.45 } }, '#77787c');
export const [POST] = solids('post', { shape: { kind: 'disc', radius: 0.35 } }, '#5f452e');
export const FENCE_ALONG_X = rail(0, 0.5, 1, 0.5);
export const FENCE_ALONG_Y = rail(0.5, 0, 0.5, 1);
