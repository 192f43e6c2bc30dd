import { MAX_SCENE_CELLS } from '../scene.js';
import type { Row } from '../tables.js';
import { isBytes, isCount, isObject, type Report, UnreadBlob } from './rules.js';

/** Checks the `nav_grid` row's blobs against its size and its shapes. */
export function checkGridCells(row: Row, report: Report): void {
  const [blocked, shapeIds] = soundBlobs(row, ['blocked', 'shape_ids'], report);
  if (!blocked || !shapeIds || !isObject(row.shapes_json)) return;
  const uses = new Uint32Array(256);
  const firstCell = new Uint32Array(256);
  for (let cell = 0; cell < blocked.length; cell++) {
    if (blocked[cell] !== 0 && uses[shapeIds[cell]]++ === 0) firstCell[shapeIds[cell]] = cell;
  }
  const width = row.width as number;
  for (let id = 0; id < 256; id++) {
    if (uses[id] === 0 || Object.hasOwn(row.shapes_json, id)) continue;
    const cell = `column ${firstCell[id] % width}, row ${Math.floor(firstCell[id] / width)}`;
    const others = uses[id] > 1 ? ` and ${uses[id] - 1} more` : '';
    report(`shapes_json has no shape ${id}, used by the blocked cell at ${cell}${others}`);
  }
}

/** Checks a `prefab_collisions` row's mask. */
export function checkPrefabCells(row: Row, report: Report): void {
  const [blocked] = soundBlobs(row, ['blocked'], report);
  if (blocked?.every((cell) => cell === 0)) report('blocked must have at least one blocked cell');
}

/** Reports a size over the limit and blobs of the wrong length. Returns those blobs that can be looked into. */
function soundBlobs(row: Row, columns: string[], report: Report): (Uint8Array | null)[] {
  const { width, height } = row;
  if (!isCount(width) || !isCount(height)) return [];
  if (width * height > MAX_SCENE_CELLS) {
    report(`width × height must be at most 8192×8192 cells in area, got ${width}×${height}`);
    return [];
  }
  return columns.map((column) => {
    const blob = row[column];
    if (!isBytes(blob) && !(blob instanceof UnreadBlob)) return null;
    if (blob.length === width * height) return isBytes(blob) ? blob : null;
    report(`${column} must hold ${width * height} bytes for ${width}×${height} cells, got ${blob.length}`);
    return null;
  });
}
