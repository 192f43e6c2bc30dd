import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { sourceAliases } from '../../../tooling/source-aliases.js';

const ADDITIONS = ['diagonal-layer', 'slope-line', 'seams/', 'goals/', 'navigators/', 'voxels/'];

/** The additions that have some code in the bundle of a game with these imports. */
async function additionsWith(names) {
  const index = fileURLToPath(new URL('../src/index.ts', import.meta.url));
  const game = {
    name: 'game',
    resolveId: (id) => (id === 'game' ? '\0game' : null),
    load: (id) =>
      id === '\0game' ? `import { ${names} } from ${JSON.stringify(index)}; console.log(${names});` : null,
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [game],
    resolve: { alias: sourceAliases },
    build: { write: false, rollupOptions: { input: 'game' } },
  });
  const files = Object.entries(output[0].modules).filter(([, { renderedLength }]) => renderedLength > 0);
  return ADDITIONS.filter((part) => files.some(([file]) => file.split('/src/').at(-1).includes(part)));
}

it.each([
  ['NavigationWorld, NavigationMapBuilder, PhysicalGrid, createPathQuery', []],
  ['NavigationWorld, walkerDiagonals', ['diagonal-layer', 'slope-line']],
  ['NavigationWorld, joinMaps', ['seams/']],
  ['NavigationWorld, findRoute', ['goals/']],
  ['NavigationWorld, Navigator, NavigatorGroup', ['goals/', 'navigators/']],
])('a game that imports %s bundles no other addition', async (names, expected) => {
  expect(await additionsWith(names)).toEqual(expected);
});
