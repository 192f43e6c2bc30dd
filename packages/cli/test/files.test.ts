import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateScene } from '@navgym/gym';
import { loadScene } from '@navgym/sqlite-node';
import { describe, expect, it } from 'vitest';
import { folderState, sceneFile } from '../../sqlite-node/test/scene-files.js';
import { WITHOUT_NATIVE, workplace, yard } from './command.js';

const landOfSeed7 = generateScene({ seed: 7 });

describe.each([
  ['with the native module', {}],
  ['without the native module', WITHOUT_NATIVE],
])('%s', (_, env) => {
  it('validates under both spellings, and escapes scene text', async () => {
    const { navgym } = workplace(yard('\x1b[2JYard\nfake line'));
    const result = await navgym(['validate', 'yard.sqlite'], env);
    expect(result).toMatchObject({ code: 0, stderr: '' });
    expect(result.stdout).toContain('\\u001b[2JYard\\u000afake line');
    expect(result.stdout).toContain('16×8 cells of size 1, 47 blocked');
    expect(await navgym(['yard.sqlite', '--validate-only'], env)).toEqual(result);
  });

  it('lists every violation', async () => {
    const file = sceneFile(`WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
      INSERT INTO prefab_placements SELECT i, 'barn', 0, 0, 0, '', '{}' FROM n`);
    const { code, stderr } = await workplace().navgym(['validate', file], env);
    expect(code).toBe(1);
    expect(stderr).toContain(`${file}: not a valid scene (30 violations)`);
    expect(stderr.match(/^ {2}prefab_placements, row \d+: prefab must name/gm)).toHaveLength(30);
  });

  it('gives one line for a bad file, and changes nothing', async () => {
    const { navgym, folder } = workplace();
    writeFileSync(join(folder, 'empty.sqlite'), '');
    writeFileSync(join(folder, 'cut.sqlite'), readFileSync(join(folder, 'yard.sqlite')).subarray(0, 5000));
    const before = folderState(folder);
    for (const [command, file, cause] of [
      ['validate', 'gone.sqlite', 'no such file'],
      ['run', 'empty.sqlite', 'the file is empty'],
      ['view', 'cut.sqlite', 'the file is truncated'],
    ]) {
      const stderr = expect.stringMatching(RegExp(`^error: ${file}: ${cause}.*\n$`));
      expect(await navgym([command, file], env)).toEqual({ code: 1, stdout: '', stderr });
    }
    expect(folderState(folder)).toEqual(before);
  });

  it('generates the scene of a seed, and replaces a file only with --force', async () => {
    const { navgym, folder } = workplace();
    const args = ['generate', '-o', 'yard.sqlite', '--seed', '7'];
    expect(await navgym(args, env)).toMatchObject({ code: 1, stderr: expect.stringContaining('add --force') });
    expect(loadScene(join(folder, 'yard.sqlite'))).toEqual(yard());
    expect(await navgym([...args, '--force'], env)).toMatchObject({ code: 0, stderr: '' });
    const saved = loadScene(join(folder, 'yard.sqlite'));
    expect(Buffer.compare(saved.grid.blocked, landOfSeed7.grid.blocked)).toBe(0);
    expect(saved.entities).toEqual(landOfSeed7.entities);
    expect(readdirSync(folder)).toEqual(['yard.sqlite']);
  });
});

it.each(['-wal', '-shm', '-journal'])('does not save beside a %s without the native module', async (suffix) => {
  const { navgym, folder } = workplace();
  writeFileSync(join(folder, `yard.sqlite${suffix}`), '');
  writeFileSync(join(folder, 'room.txt'), '#.');
  const before = folderState(folder);
  const result = await navgym(['import', 'room.txt', '-o', 'yard.sqlite', '--force'], WITHOUT_NATIVE);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(`yard.sqlite${suffix} lies beside it`) });
  expect(folderState(folder)).toEqual(before);
});

it('does not read a stale scene when its log cannot be applied without the native module', async () => {
  const { navgym, folder } = workplace();
  writeFileSync(join(folder, 'yard.sqlite-wal'), Buffer.from('377f0682', 'hex'));
  const result = await navgym(['validate', 'yard.sqlite'], WITHOUT_NATIVE);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('part of it is in yard.sqlite-wal') });
});
