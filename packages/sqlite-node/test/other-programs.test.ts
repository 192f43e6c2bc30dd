import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { loadScene, readSceneFile, saveScene, writeSceneFile } from '@navgym/sqlite-node';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fullScene, sceneFile } from './scene-files.js';

const SQL_SHELL = `const database = new (require(process.argv[1]))(process.argv[2], { timeout: 0 });
  require('node:readline').createInterface({ input: process.stdin }).on('line', (sql) => {
    try { database.exec(sql); console.log('ok'); } catch (error) { console.log(error.code); }
  });`;

/** A second process with the file open. It runs a line of SQL, and answers "ok" or SQLite's error code. */
function otherProgram(file: string) {
  const driver = createRequire(import.meta.url).resolve('better-sqlite3');
  const child = spawn(process.execPath, ['-e', SQL_SHELL, driver, file]);
  onTestFinished(() => void child.kill());
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (sql: string) => {
    child.stdin.write(`${sql}\n`);
    return (await answers.next()).value;
  };
}

const WAL = 'PRAGMA journal_mode = WAL';
const READ = 'SELECT * FROM metadata';
const RELABEL = "UPDATE metadata SET label = 'theirs'";

describe.each([
  ['saveScene', (file) => saveScene(file, fullScene())],
  ['writeSceneFile', (file) => writeSceneFile(file, readFileSync(sceneFile()))],
])('%s', (_, save) => {
  it.each([
    ['idle in WAL mode', WAL, READ, RELABEL],
    ['writing in WAL mode', WAL, `BEGIN; ${RELABEL}`, 'COMMIT'],
    ['writing with a journal', '', `BEGIN; ${RELABEL}`, 'COMMIT'],
    ['about to write', '', 'BEGIN IMMEDIATE', `${RELABEL}; COMMIT`],
    ['reading', '', `BEGIN; ${READ}`, `${RELABEL}; COMMIT`],
  ])('refuses while another process is %s, whose commit then lasts', async (_, mode, before, after) => {
    const file = sceneFile(mode);
    const run = otherProgram(file);
    expect(await run(before)).toBe('ok');
    const listing = readdirSync(dirname(file));
    expect(() => save(file)).toThrow('another program has it open');
    expect(readdirSync(dirname(file))).toEqual(listing);
    expect(await run(after)).toBe('ok');
    expect(loadScene(file).metadata.label).toBe('theirs');
  });

  it.each([
    ['other tables', 'CREATE TABLE "a""b" (id INTEGER PRIMARY KEY AUTOINCREMENT); CREATE VIEW v AS SELECT 1'],
    ['a virtual table', 'CREATE VIRTUAL TABLE words USING fts5(text)'],
    ['a large table', 'CREATE TABLE big AS SELECT zeroblob(1000000)'],
    ['WAL mode', WAL],
  ])('leaves nothing of a database with %s', (_, sql) => {
    const file = sceneFile(sql);
    save(file);
    expect(readdirSync(dirname(file))).toEqual(['yard.sqlite']);
    expect(readFileSync(file).length).toBeLessThan(100_000);
    expect(readFileSync(file, 'latin1')).not.toMatch(/a""b|VIEW|words/);
    expect(loadScene(file)).toEqual(fullScene());
  });
});

it.each([
  ['is idle', '', READ],
  ['has not yet read a WAL-mode file', WAL, ''],
])('saves under a process that %s, whose next commit lands in the new scene', async (_, mode, before) => {
  const file = sceneFile(`${mode}; UPDATE metadata SET source = 'old'`);
  const run = otherProgram(file);
  expect(await run(before)).toBe('ok');
  saveScene(file, fullScene());
  expect(await run(RELABEL)).toBe('ok');
  expect(loadScene(file).metadata).toMatchObject({ label: 'theirs', source: 'test' });
});

describe.each([
  ['loadScene', loadScene],
  ['readSceneFile', readSceneFile],
])('%s', (_, load) => {
  it.each([
    ['a write lock', '', `BEGIN; ${RELABEL}`, 'BEGIN IMMEDIATE'],
    ['the hold on a WAL-mode file', WAL, RELABEL, 'PRAGMA journal_mode = DELETE'],
  ])('keeps %s that its own process has', async (_, mode, own, theirs) => {
    const file = sceneFile(mode);
    const database = new Database(file).exec(own);
    onTestFinished(() => void database.close());
    load(file);
    expect(await otherProgram(file)(theirs)).toBe('SQLITE_BUSY');
  });
});

it.skipIf(process.platform === 'win32')('holds no descriptor once the process has let go of a file', () => {
  const [file, other] = [sceneFile(), sceneFile()];
  loadScene(other);
  const before = readdirSync('/dev/fd').length;
  const database = new Database(file).exec(READ);
  for (let round = 0; round < 5; round++) loadScene(file);
  database.close();
  loadScene(other);
  expect(readdirSync('/dev/fd').length).toBeLessThanOrEqual(before);
});
