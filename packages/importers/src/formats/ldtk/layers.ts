import type { Box } from '../../drafting/geometry.js';
import { quote } from '../../import-error.js';
import type { Fields } from '../../reading/fields.js';

export function nameOf(layer: Fields): string {
  return layer.text('__identifier');
}

/** The pixels that a layer's cells cover. They pass the level's edge where its size is no multiple of the grid. */
export function areaOf(level: Box, layer: Fields): Box {
  const grid = layer.whole('__gridSize', 1);
  return {
    x: level.x + layer.whole('__pxTotalOffsetX', undefined, layer.number('pxOffsetX', 0)),
    y: level.y + layer.whole('__pxTotalOffsetY', undefined, layer.number('pxOffsetY', 0)),
    width: layer.whole('__cWid', 1) * grid,
    height: layer.whole('__cHei', 1) * grid,
  };
}

/** Calls `visit` with the index and value of each cell of an IntGrid layer, or of each entry in the old format. */
export function forEachValue(layer: Fields, visit: (cell: number, value: number, isEmpty: boolean) => void): void {
  const [width, height] = [layer.whole('__cWid', 1), layer.whole('__cHei', 1)];
  const values = layer.list('intGridCsv');
  if (values.length === 0 && layer.has('intGrid')) {
    // Before LDtk 0.8 only filled cells were listed, and their values began at 0.
    for (const entry of layer.records('intGrid')) {
      const cell = entry.whole('coordId', 0);
      if (cell >= width * height) throw entry.wrong('coordId', `inside the ${width}×${height} layer`);
      visit(cell, entry.whole('v'), false);
    }
    return;
  }
  if (values.length !== width * height) {
    throw layer.fault(`intGridCsv holds ${values.length} cells, but ${width}×${height} needs ${width * height}`);
  }
  values.forEach((value, cell) => {
    if (typeof value !== 'number') throw layer.fault(`intGridCsv[${cell}] must be a number, got ${quote(value)}`);
    visit(cell, value, value === 0);
  });
}

/** The box of an entity, from its layer's corner. Projects from before entities could be resized give no size. */
export function entityBox(entity: Fields): Box {
  const { x, y } = entity.has('px') ? entity.pair('px') : { x: entity.number('x'), y: entity.number('y') };
  const pivot = entity.pair('__pivot', [0, 0]);
  const [width, height] = [entity.number('width', 0), entity.number('height', 0)];
  return { x: x - pivot.x * width, y: y - pivot.y * height, width, height };
}
