import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SCHEMA_STATEMENTS, type Scene, SceneBuilder } from '@navgym/scene-contract';
import * as node from '@navgym/sqlite-node';
import * as web from '@navgym/sqlite-web';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { folderState, fullScene, sceneFile, scratchFolder } from './scene-files.js';

const adapters = [
  {
    name: 'sqlite-node',
    load: async (file: string) => node.loadScene(file),
    save: async (file: string, scene: Scene) => node.saveScene(file, scene),
  },
  {
    name: 'sqlite-web',
    load: (file: string) => web.loadScene(readFileSync(file), { name: file }),
    save: async (file: string, scene: Scene) => writeFileSync(file, await web.saveScene(scene)),
  },
];

/** Rebuilds a table without its types and constraints. */
const loosen = (table: string) =>
  `CREATE TABLE copy AS SELECT * FROM ${table}; DROP TABLE ${table}; ALTER TABLE copy RENAME TO ${table};`;

describe.each(adapters)('$name', ({ load, save }) => {
  async function refusal(file: string) {
    const before = folderState(dirname(file));
    const error = await load(file).then(
      () => expect.unreachable('the file loaded'),
      (error) => error,
    );
    expect(error.message).toContain(`${file}: `);
    expect(folderState(dirname(file))).toEqual(before);
    return error;
  }

  describe.each(adapters)('writing for $name', (reader) => {
    it('keeps every field', async () => {
      const file = join(scratchFolder(), 'out.sqlite');
      await save(file, fullScene());
      const loaded = await reader.load(file);
      expect(loaded).toStrictEqual(fullScene());
      expect(Object.entries(loaded.metadata.attributes)[0]).toEqual(['__proto__', 'kept']);
    });

    it('keeps any text and any finite number', async () => {
      const file = join(scratchFolder(), 'out.sqlite');
      const text = fc.string({ unit: 'binary' });
      const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
      const entity = fc.record({
        id: text,
        category: text,
        x: number,
        y: number,
        attributes: fc.dictionary(text, text),
      });
      const keeps = fc.asyncProperty(fc.uniqueArray(entity, { selector: ({ id }) => id }), async (entities) => {
        const builder = new SceneBuilder({ rows: ['.'] });
        for (const each of entities) builder.addEntity(each);
        await save(file, builder.build());
        expect(await reader.load(file)).toEqual(builder.build());
      });
      await fc.assert(keeps, { seed: 1, numRuns: 15 });
    });
  });

  it('stores y as z, and JSON in the forms of the contract', async () => {
    const file = join(scratchFolder(), 'out.sqlite');
    await save(file, fullScene());
    const database = new Database(file);
    expect(
      database.prepare("SELECT x, z, heading_degrees, collider_json FROM entities WHERE id = 'ore'").get(),
    ).toEqual({
      x: 1,
      z: 2,
      heading_degrees: null,
      collider_json: '{"kind":"box","half_extents":[1,2]}',
    });
    expect(database.prepare('SELECT shapes_json FROM nav_grid').pluck().get()).toContain(
      '"2":{"kind":"edge","from":[0,0.25],"to":[1,0.75]},"255":{"kind":"polygon","points":[[0,0],[1,0],[0,0.5]]}',
    );
    expect(database.prepare('SELECT typeof(captured_at_unix_ms) FROM metadata').pluck().get()).toBe('integer');
    database.close();
  });

  it('refuses to save an invalid scene, and leaves the old file', async () => {
    const file = sceneFile();
    const before = folderState(dirname(file));
    const scene = fullScene();
    scene.entities[0].x = Number.NaN;
    await expect(save(file, scene)).rejects.toMatchObject({ code: 'INVALID_SCENE', violations: [{ row: 'wolf' }] });
    expect(folderState(dirname(file))).toEqual(before);
  });

  it.each([
    ['extra tables and columns', 'CREATE TABLE notes (a); ALTER TABLE entities ADD COLUMN mood TEXT'],
    ['extra JSON fields', `UPDATE entities SET collider_json = json_set(collider_json, '$.mass', 3)`],
    ['no index', 'DROP INDEX entities_category'],
    ['names in capitals', 'ALTER TABLE entities RENAME COLUMN label TO LABEL'],
    [
      'a view in place of a table',
      'ALTER TABLE entities RENAME TO e; CREATE VIEW entities AS SELECT * FROM e ORDER BY x DESC',
    ],
    ['WAL mode', 'PRAGMA journal_mode = WAL'],
    ['64 KiB pages', 'PRAGMA page_size = 65536; VACUUM'],
  ])('loads a file with %s, and changes nothing', async (_, sql) => {
    const file = sceneFile(sql);
    const before = folderState(dirname(file));
    expect(await load(file)).toEqual(fullScene());
    expect(folderState(dirname(file))).toEqual(before);
  });

  it.each(['UTF-16le', 'UTF-16be'])('loads a database in %s', async (encoding) => {
    const file = join(scratchFolder(), 'wide.sqlite');
    const rows = `INSERT INTO metadata VALUES (1, 1, 'a', 'Åsa 🌲', 0, 'b', NULL, '{}');
      INSERT INTO nav_grid VALUES (1, 2, 1, 0, 0, 1, x'0000', x'0000', '{}')`;
    new Database(file).exec(`PRAGMA encoding = '${encoding}'; ${SCHEMA_STATEMENTS.join(';')}; ${rows}`).close();
    expect((await load(file)).metadata.label).toBe('Åsa 🌲');
  });

  it.each([
    ['', 'NOT_SQLITE', 'the file is empty'],
    ['width,height\n4,3\n', 'NOT_SQLITE', 'not a SQLite file'],
    ['version https://git-lfs.github.com/spec/v1\n', 'NOT_SQLITE', 'Git LFS pointer'],
    ['<!DOCTYPE html>', 'NOT_SQLITE', 'a web page'],
  ])('refuses a file that holds %j', async (contents, code, cause) => {
    const file = sceneFile();
    writeFileSync(file, contents);
    expect(await refusal(file)).toMatchObject({ code, message: expect.stringContaining(cause) });
  });

  it.each([7, 99, 4096, 10_000])('refuses a file cut to %i bytes', async (size) => {
    const file = sceneFile();
    truncateSync(file, size);
    expect(await refusal(file)).toMatchObject({ code: 'DAMAGED', message: expect.stringContaining('truncated') });
  });

  it('refuses a file with overwritten pages', async () => {
    const file = sceneFile();
    writeFileSync(file, readFileSync(file).fill(0xab, 4096));
    expect((await refusal(file)).code).toBe('DAMAGED');
  });

  it('refuses a newer schema before it looks at the tables', async () => {
    const error = await refusal(sceneFile('UPDATE metadata SET schema_version = 2; DROP TABLE nav_grid'));
    expect(error).toMatchObject({ code: 'NEWER_SCHEMA', message: expect.stringContaining('version 2 is newer') });
  });

  it.each([
    ['DROP TABLE prefab_collisions', 'prefab_collisions: the table is missing'],
    ['ALTER TABLE entities DROP COLUMN z', 'entities: the column z is missing'],
    ['DELETE FROM nav_grid', 'nav_grid: must have exactly one row, got 0'],
    ['UPDATE metadata SET schema_version = 0', 'metadata, row 1: schema_version must be 1, got 0'],
    [`UPDATE entities SET ranges_json = '[{' WHERE id = 'wolf'`, 'entities, row wolf: ranges_json is not valid JSON'],
    [`UPDATE metadata SET attributes_json = '{"n":1}'`, 'attributes_json["n"] must be text, got 1'],
    [`UPDATE metadata SET attributes_json = CAST('{}' AS BLOB)`, 'attributes_json must be JSON text, got a blob'],
    [`UPDATE nav_grid SET blocked = x'0001'`, 'blocked must hold 12 bytes for 4×3 cells, got 2'],
    [`UPDATE nav_grid SET shape_ids = x''`, 'shape_ids must hold 12 bytes for 4×3 cells, got 0'],
    [`UPDATE nav_grid SET blocked = '000000000000'`, 'blocked must be a blob of bytes, got "000000000000"'],
    ['UPDATE nav_grid SET width = 2.5', 'width must be a whole number above 0, got 2.5'],
    ['UPDATE nav_grid SET width = 8193, height = 8192', 'at most 8192×8192 cells in area, got 8193×8192'],
    ['UPDATE nav_grid SET width = 9223372036854775807', 'at most 8192×8192 cells in area'],
    ['UPDATE metadata SET captured_at_unix_ms = 9007199254740993', 'captured_at_unix_ms must be a whole number within'],
    [`UPDATE entities SET x = '1,5' WHERE id = 'ore'`, 'row ore: x must be a finite number, got "1,5"'],
    [`UPDATE entities SET z = 1e999 WHERE id = 'ore'`, 'row ore: z must be a finite number, got Infinity'],
    [`UPDATE metadata SET label = CAST(x'c328' AS TEXT)`, 'label is not valid UTF-8'],
    [`${loosen('metadata')} UPDATE metadata SET label = NULL`, 'label must be Unicode text, got null'],
    [`${loosen('entities')} UPDATE entities SET id = 'ore' WHERE id = 'you'`, 'row ore: id must be unique'],
    [
      `ALTER TABLE metadata RENAME TO m;
       CREATE VIEW metadata AS WITH r AS (SELECT * FROM m UNION ALL SELECT * FROM r) SELECT * FROM r WHERE id = 2`,
      'metadata: must not be a recursive view',
    ],
    [
      `ALTER TABLE entities RENAME TO e; CREATE VIEW entities AS SELECT e.* FROM e${', e AS twin'.repeat(20)}`,
      'entities: must have at most 1000000 rows',
    ],
  ])('explains %s', async (sql, cause) => {
    const error = await refusal(sceneFile(sql));
    expect(error.message).toContain(cause);
    expect(error).toMatchObject({ code: 'INVALID_SCENE', violations: { length: 1 } });
  });

  it('lists the violations of all tables at once', async () => {
    const sql = `DROP TABLE metadata; UPDATE nav_grid SET cell_size = 0; UPDATE entities SET attributes_json = '';
      UPDATE prefab_placements SET prefab = 'barn' WHERE id = -3`;
    const { violations } = await refusal(sceneFile(sql));
    expect(violations.map(({ table, row }) => `${table} ${row}`)).toEqual([
      'metadata null',
      'nav_grid 1',
      'entities wolf',
      'entities you',
      'entities ore',
      'prefab_placements -3',
    ]);
  });

  it('refuses an oversized grid without reading its blob', async () => {
    // Fetching this blob would raise an error of its own.
    const file = sceneFile(
      'UPDATE nav_grid SET width = 9000, height = 9000, shape_ids = zeroblob(0), blocked = zeroblob(0)',
    );
    const database = new Database(file);
    database.exec(`CREATE TABLE grid AS SELECT id, width, height, origin_x, origin_z, cell_size, shapes_json, shape_ids,
      zeroblob(100000) AS blocked FROM nav_grid; DROP TABLE nav_grid; ALTER TABLE grid RENAME TO nav_grid`);
    const page = database.prepare("SELECT min(pageno) FROM dbstat WHERE pagetype = 'overflow'").pluck().get() as number;
    database.close();
    writeFileSync(file, readFileSync(file).fill(0xff, (page - 1) * 4096, page * 4096));
    expect((await refusal(file)).message).toContain('got 9000×9000');
    const reader = new Database(file, { readonly: true });
    expect(() => reader.prepare('SELECT blocked FROM nav_grid').get()).toThrow('malformed');
    reader.close();
  });

  it.skipIf(!process.env.NAVGYM_DATA)('loads the captured zone and saves it unchanged', async () => {
    const file = join(scratchFolder(), 'zone.sqlite');
    copyFileSync(join(process.env.NAVGYM_DATA ?? '', 'scenes/ravencairn.sqlite'), file);
    const { grid, ...parts } = await load(file);
    expect(grid).toMatchObject({ width: 932, height: 932, origin: { x: -466, y: -466 } });
    expect(grid.blocked.filter((cell) => cell === 0).length).toBe(728_130);
    expect([parts.entities.length, parts.prefabs.length, parts.placements.length]).toEqual([92, 197, 3466]);
    const copy = join(dirname(file), 'copy.sqlite');
    await save(copy, { grid, ...parts });
    const database = new Database(copy);
    database.prepare('ATTACH ? AS original').run(file);
    for (const rows of [
      'blocked, shape_ids FROM $.nav_grid',
      'id, category, label, x, z, heading_degrees, attributes_json FROM $.entities',
      '* FROM $.prefab_collisions',
      '* FROM $.prefab_placements',
    ]) {
      const lost = `SELECT ${rows.replace('$', 'original')} EXCEPT SELECT ${rows.replace('$', 'main')}`;
      expect(database.prepare(lost).all()).toEqual([]);
    }
    database.close();
  });
});
