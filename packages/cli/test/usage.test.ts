import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { manifest, workplace } from './command.js';

it('prints its version, and help that names every command', async () => {
  const { navgym } = workplace();
  expect(await navgym(['--version'])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' });
  const { code, stdout } = await navgym(['--help']);
  expect(code).toBe(0);
  for (const command of ['view', 'run', 'validate', 'import', 'generate'])
    expect(stdout).toMatch(RegExp(`^  ${command} `, 'm'));
});

it.each([
  ['valdate yard.sqlite', "'valdate' is neither a file nor a command"],
  ['yard.sqlite yard.sqlite', 'too many arguments'],
  ['validate', "missing required argument 'scene'"],
  ['--validate-only', 'needs a scene'],
  ['generate --output=', 'It must name a file'],
  ['generate', '--output'],
  ['generate -o a.sqlite --seed=', 'a whole number from 0 to 4294967295'],
  ['run --agents 2.5', 'a whole number from 1 to 10000'],
  ['run --seconds -1', 'a number above 0'],
  ['run --agnets 5', 'Did you mean --agents?'],
  ['--port 0 view', "cannot come before the command 'view'"],
])('exits 2 for navgym %s', async (line, cause) => {
  const { navgym, folder } = workplace();
  expect(await navgym(line.split(' '))).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(readdirSync(folder)).toEqual(['yard.sqlite']);
});
