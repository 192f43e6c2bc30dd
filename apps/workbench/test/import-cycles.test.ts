import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from '../../../tooling/packages.js';

it.each(['apps/workbench', 'packages/viewer-canvas', 'packages/gym', 'packages/importers'])(
  'has no file of %s in an import cycle, type imports included',
  (folder) => {
    const source = join(root, folder, 'src');
    const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
    const importsOf = (file) =>
      Array.from(readFileSync(join(source, file), 'utf8').matchAll(/'(\.\.?\/[^']*)\.js'/g), ([, path]) =>
        join(dirname(file), `${path}.ts`),
      );
    const imports = new Map(files.map((file) => [file, importsOf(file)]));
    const isInCycle = (file) => {
      const reached = new Set(imports.get(file));
      for (const each of reached) for (const next of imports.get(each)) reached.add(next);
      return reached.has(file);
    };
    expect([...imports.values()].flat().length).toBeGreaterThan(10);
    expect(files.filter(isInCycle)).toEqual([]);
  },
);
