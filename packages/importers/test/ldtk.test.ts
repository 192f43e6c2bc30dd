import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { drawn, failureOf, fixture, importContent, importPath, rowsOf } from './maps.js';

const layer = (name, rest) => ({ __identifier: name, __type: 'IntGrid', __cWid: 2, __cHei: 1, __gridSize: 8, ...rest });
const level = (identifier, layers, rest = {}) => ({ identifier, pxWid: 16, pxHei: 8, layerInstances: layers, ...rest });
const room = (name, intGridCsv, rest = {}) => level(name, [layer('a', { intGridCsv })], rest);
const project = (levels, rest = {}) => ({ jsonVersion: '1.5.3', levels, ...rest });

describe('LDtk', () => {
  it('stitches levels at their positions, with wall between, from separate files', async () => {
    const result = await importPath(fixture('keep.ldtk'));
    expect(rowsOf(result)).toEqual(['###..#', '#.....', '##.###']);
    expect(result.scene.grid).toMatchObject({ cellSize: 8, origin: { x: -16, y: 0 } });
    expect(result.scene.entities).toMatchObject([
      { id: 'wolf', category: 'actor', x: 4, y: 20, ranges: [{ radius: 12 }] },
    ]);
    expect(result.scene.entities[0].attributes).toEqual({
      level: 'Yard',
      layer: 'Things',
      awareness: '12',
      drops: '["fur"]',
    });
  });

  it('imports one level from (0, 0), with chosen values', async () => {
    const result = await importPath(fixture('keep.ldtk'), { level: 'yard', values: [2] });
    expect([rowsOf(result), result.walls]).toEqual([['...', '##.'], 'value 2 in layer "Ground"']);
    expect(result.scene.entities).toMatchObject([{ x: 20, y: 12 }]);
  });

  it('imports a level file by itself', async () => {
    expect(rowsOf(await importPath(fixture('keep/Tower.ldtkl')))).toEqual(['..#', '...']);
  });

  it('lays linear worlds end to end', async () => {
    const levels = [room('a', [1, 0], { worldX: -1, worldY: -1 }), room('b', [0, 1], { worldX: -1, worldY: -1 })];
    expect(await drawn(project(levels, { worldLayout: 'LinearHorizontal' }))).toEqual(['#..#']);
    expect(await drawn(project(levels, { worldLayout: 'LinearVertical' }))).toEqual(['#.', '.#']);
  });

  it('stitches one depth at a time', async () => {
    const levels = [1, 0].map((worldDepth) => room('a', [worldDepth, 0], { worldX: 0, worldY: 0, worldDepth }));
    const map = project(levels, { worldLayout: 'Free' });
    expect((await importContent(map)).notes).toContain('The levels at depth 1 were left out.');
    expect([await drawn(map), await drawn(map, { depth: 1 })]).toEqual([['..'], ['#.']]);
  });

  it('asks which world, also for a level name that two of them use', async () => {
    const worlds = [
      { identifier: 'Day', levels: [room('Start', [1, 0])] },
      { identifier: 'Night', levels: [room('Start', [0, 1])] },
    ];
    const map = project([], { worlds });
    for (const given of [{}, { level: 'Start' }]) {
      const { candidates } = await failureOf(importContent(map, given));
      expect(await Promise.all(candidates.map(({ options }) => drawn(map, { ...given, ...options })))).toEqual([
        ['#.'],
        ['.#'],
      ]);
    }
    expect(await drawn(map, { level: 'Night' })).toEqual(['.#']);
  });

  it('counts every entry of the old sparse format', async () => {
    expect(await drawn(project([level('a', [layer('a', { intGrid: [{ coordId: 1, v: 0 }] })])]))).toEqual(['.#']);
  });

  it('joins layers of different grids, tiles and entities', async () => {
    const layers = [
      layer('fine', { __gridSize: 4, __cWid: 4, __cHei: 2, intGridCsv: [0, 0, 0, 0, 0, 1, 0, 0] }),
      layer('art', { __type: 'Tiles', gridTiles: [{ px: [8, 0] }] }),
      layer('crates', { __type: 'Entities', entityInstances: [{ px: [0, 0], width: 4, height: 4 }] }),
    ];
    expect(await drawn(project([level('a', layers)]), { layers: ['fine', 'art', 'crates'] })).toEqual(['#.##', '.###']);
  });

  it('takes the IntGrid layer with a telling name, and otherwise asks', async () => {
    const mapOf = (name) =>
      project([level('a', [layer('Water', { intGridCsv: [1, 0] }), layer(name, { intGridCsv: [0, 1] })])]);
    expect(await drawn(mapOf('Collisions'))).toEqual(['.#']);
    expect((await failureOf(importContent(mapOf('Lava')))).candidates).toHaveLength(2);
  });

  it.each([
    [readFileSync(fixture('keep.ldtk')), {}, 'level "Tower": the level file "keep/Tower.ldtkl" was not found'],
    [project([room('Hall', [1])]), {}, 'level "Hall", layer "a": intGridCsv holds 1 cells, but 2×1 needs 2'],
    [project([room('Hall', [1, 0])]), { level: 'x' }, 'no level called "x"\n  level "Hall"'],
    [project([room('Hall', [1, 0])]), { layers: ['x'] }, 'no layer called "x"\n  IntGrid layer "a"'],
  ])('names the fault and its place: %#', async (content, options, text) => {
    expect((await failureOf(importContent(content, options))).message).toContain(text);
  });
});
