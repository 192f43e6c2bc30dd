import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type ImportError, type ImportOptions, importMap } from '../src/index.js';

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const fileOf = (name, content) => ({
  name,
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
});

export const importPath = (path, options: ImportOptions = {}) =>
  importMap(fileOf(path, readFileSync(path)), { read: (neighbour) => readFileSync(neighbour), ...options });

/** Imports text, bytes or JSON as "map", beside the given files. */
export function importContent(content, options: ImportOptions = {}, neighbours = {}) {
  const isJson = typeof content !== 'string' && !(content instanceof Uint8Array);
  const read = (path) => (path in neighbours ? fileOf(path, neighbours[path]).bytes : undefined);
  return importMap(fileOf('map', isJson ? JSON.stringify(content) : content), { read, ...options });
}

export function rowsOf({ scene: { grid } }) {
  return Array.from({ length: grid.height }, (_, row) =>
    Array.from(grid.blocked.subarray(row * grid.width, (row + 1) * grid.width), (cell) => (cell ? '#' : '.')).join(''),
  );
}

export const drawn = async (content, options: ImportOptions = {}, neighbours = {}) =>
  rowsOf(await importContent(content, options, neighbours));

export const failureOf = (attempt): Promise<ImportError> =>
  attempt.then(
    () => Promise.reject(new Error('the import did not fail')),
    (error) => error,
  );

export function isBlockedAt({ grid }, x, y) {
  const [col, row] = [(x - grid.origin.x) / grid.cellSize, (y - grid.origin.y) / grid.cellSize].map(Math.floor);
  return col < 0 || row < 0 || col >= grid.width || row >= grid.height || grid.blocked[row * grid.width + col] === 1;
}

/** A Tiled map in JSON with 10-pixel tiles. */
export const tiledMap = (width, height, layers, rest = {}) => ({
  orientation: 'orthogonal',
  width,
  height,
  tilewidth: 10,
  tileheight: 10,
  tilesets: [],
  layers,
  ...rest,
});

export const tileLayer = (name, data, rest = {}) => ({ type: 'tilelayer', name, data, ...rest });
export const objectLayer = (name, objects, rest = {}) => ({ type: 'objectgroup', name, objects, ...rest });
