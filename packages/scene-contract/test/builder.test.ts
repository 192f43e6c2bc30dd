import { SceneBuilder } from '@navgym/scene-contract';
import { expect, it } from 'vitest';

it('reads rows of text with row 0 first', () => {
  const { grid } = new SceneBuilder({ rows: ['#..', '🌲.#'], cellSize: 2 }).setBlocked(0, 0, false).build();
  expect(grid).toMatchObject({ width: 3, height: 2, cellSize: 2, origin: { x: 0, y: 0 } });
  expect([...grid.blocked]).toEqual([0, 0, 0, 0, 0, 1]);
});

it('blocks every cell whose number is not 0', () => {
  const { grid } = new SceneBuilder({ width: 3, height: 1, blocked: [256, 0, -1] }).build();
  expect([...grid.blocked]).toEqual([1, 0, 1]);
});

it('fills in ids and centres a prefab', () => {
  const scene = new SceneBuilder({ width: 4, height: 4 })
    .addEntity({ category: 'agent', x: 1, y: 2 })
    .addPrefab({ name: 'wall', rows: ['####'] })
    .addPlacement({ id: 7, prefab: 'wall', x: 0, y: 0 })
    .addPlacement({ prefab: 'wall', x: 0, y: 0 })
    .build();
  expect(scene.entities).toMatchObject([{ id: 'agent:1', label: 'agent', collider: null, ranges: [] }]);
  expect(scene.prefabs[0].offset).toEqual({ x: -2, y: -0.5 });
  expect(scene.placements.map(({ id }) => id)).toEqual([7, 8]);
});

it('sorts entities by category, then by the UTF-8 bytes of their ids', () => {
  const ids = ['b', 'B', 'a10', 'a2', 'a', '😁', '😀', '\uffee', 'é'];
  const builder = new SceneBuilder({ rows: ['.'] }).addEntity({ id: 'A', category: 'resource', x: 0, y: 0 });
  for (const id of ids) builder.addEntity({ id, category: 'actor', x: 0, y: 0 });
  const byBytes = ids.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  expect(builder.build().entities.map(({ id }) => id)).toEqual([...byBytes, 'A']);
});

it('does not change a scene that it has built', () => {
  const builder = new SceneBuilder({ rows: ['..'] });
  const scene = builder.build();
  const before = structuredClone(scene);
  builder.defineShape(1, { kind: 'full' }).setBlocked(0, 0, true, 1).addEntity({ category: 'agent', x: 0, y: 0 });
  expect(scene).toEqual(before);
});

it('builds nothing invalid', () => {
  const builder = new SceneBuilder({ rows: ['.'] }).addPlacement({ prefab: 'barn', x: 0, y: 0 });
  expect(() => builder.build()).toThrow('prefab_placements, row 1: prefab must name a row of prefab_collisions');
});

it.each([
  [() => new SceneBuilder({ rows: ['..', '.'] }), 'the length of row 1 must be 2'],
  [() => new SceneBuilder({ rows: [] }), 'got 0×0'],
  [() => new SceneBuilder({ width: 1e6, height: 1e6 }), 'at most 8192×8192'],
  [() => new SceneBuilder({ width: 2, height: 2, blocked: [0] }), 'blocked.length must be 4'],
  [() => new SceneBuilder({ rows: ['.'] }).setBlocked(1, 0), 'got (1, 0)'],
  [() => new SceneBuilder({ rows: ['.'] }).defineShape(256, { kind: 'full' }), 'got 256'],
])('throws at a misused call (%#)', (call, text) => {
  expect(call).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT', message: expect.stringContaining(text) }));
});
