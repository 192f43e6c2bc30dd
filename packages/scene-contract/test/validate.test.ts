import { readFileSync } from 'node:fs';
import {
  describeViolation,
  printable,
  SCHEMA_STATEMENTS,
  SceneBuilder,
  SceneError,
  validateScene,
} from '@navgym/scene-contract';
import { expect, it } from 'vitest';

function validScene() {
  return new SceneBuilder({ rows: ['.##', '..#'] })
    .defineShape(1, { kind: 'polygon', points: [{ x: 0, y: 0 }] })
    .addEntity({
      id: 'wolf',
      category: 'actor',
      x: 0,
      y: 0,
      collider: { kind: 'box', halfWidth: 1, halfHeight: 1 },
      ranges: [{ role: 'awareness', label: 'aggro', radius: 0 }],
    })
    .addPrefab({ name: 'post', rows: ['#.'] })
    .addPlacement({ prefab: 'post', x: 0, y: 0 })
    .build();
}

it('lists every violation with its table, row and reason', () => {
  const scene = validScene();
  expect(validateScene(scene)).toEqual([]);
  scene.metadata.label = '\ud800';
  scene.grid.cellSize = 0;
  scene.grid.shapes[256] = { kind: 'star' };
  scene.grid.shapeIds.set([8, 9, 0, 0, 0, 9]);
  scene.entities.push({ ...scene.entities[0], y: Number.NaN, ranges: [{ role: 'a', label: 'b', radius: -1 }] });
  scene.entities[0].collider = { kind: 'box', halfWidth: 1, halfHeight: 0 };
  scene.prefabs.push({ ...scene.prefabs[0], height: 2 });
  scene.prefabs[0].blocked = new Uint8Array(2);
  scene.placements[0] = { ...scene.placements[0], id: null, prefab: 'barn' };
  expect(validateScene(scene).map(describeViolation)).toEqual([
    'metadata, row 1: label must be Unicode text, got "\\ud800"',
    'nav_grid, row 1: cell_size must be a finite number above 0, got 0',
    'nav_grid, row 1: shapes_json keys must be shape ids from "0" to "255", got "256"',
    'nav_grid, row 1: shapes_json["256"].kind must be one of full, disc, polygon, edge, got "star"',
    'nav_grid, row 1: shapes_json has no shape 9, used by the blocked cell at column 1, row 0 and 1 more',
    'entities, row wolf: collider_json.half_extents[1] must be a finite number above 0, got 0',
    'entities, row wolf: id must be unique, but an earlier row has it too',
    'entities, row wolf: z must be a finite number, got NaN',
    'entities, row wolf: ranges_json[0].radius must be a finite number, 0 or more, got -1',
    'prefab_collisions, row post: blocked must have at least one blocked cell',
    'prefab_collisions, row post: name must be unique, but an earlier row has it too',
    'prefab_collisions, row post: blocked must hold 4 bytes for 2×2 cells, got 2',
    'prefab_placements, row #1: id must be a whole number within ±(2^53 - 1), got null',
    'prefab_placements, row #1: prefab must name a row of prefab_collisions, got "barn"',
  ]);
});

it('reports a wrong value anywhere in a scene, and never throws', () => {
  const scene = validScene();
  const optional = ['sourceRevision', 'headingDegrees', 'collider'];
  const spoilEach = (parent) => {
    for (const [key, value] of Object.entries(parent)) {
      for (const wrong of optional.includes(key) ? [true, Number.NaN] : [true, Number.NaN, null, undefined]) {
        parent[key] = wrong;
        expect(validateScene(scene), `${key} = ${wrong}`).not.toEqual([]);
      }
      parent[key] = value;
      if (value && typeof value === 'object' && !ArrayBuffer.isView(value)) spoilEach(value);
    }
  };
  spoilEach(scene);
  expect(validateScene(null)).toHaveLength(5);
});

it('keeps an error message short and free of control characters', () => {
  const violations = Array.from({ length: 25 }, () => ({ table: 'entities', row: '\x1b[2J\n', reason: 'bad' }));
  const lines = new SceneError('INVALID_SCENE', 'a\x07.db', 'broken', { violations }).message.split('\n');
  expect(lines).toEqual([
    'a\\u0007.db: broken',
    ...Array(10).fill('  entities, row \\u001b[2J\\u000a: bad'),
    '  and 15 more',
  ]);
  expect(printable('Åsa 🌲\x9b\u202e')).toBe('Åsa 🌲\\u009b\\u202e');
});

it('has the schema that its page gives producers', () => {
  const page = readFileSync(new URL('../../../docs/scene-contract.md', import.meta.url), 'utf8');
  expect(page).toContain(SCHEMA_STATEMENTS.map((statement) => `${statement};`).join('\n'));
});
