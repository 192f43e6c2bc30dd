import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { atMost, figure, type Report } from '../report/report.js';

const IMPORTS: Record<string, string> = {
  'navgym, everything': "export * from '@navgym/hta'",
  'navgym, navigators': "export { Navigator, NavWorld, WalkView } from '@navgym/hta'",
  'navgym, paths alone': "export { NavWorld, WalkView } from '@navgym/hta'",
  Detour: `export { Crowd, init, NavMeshQuery } from '@recast-navigation/core';
    export { generateTiledNavMesh } from '@recast-navigation/generators'`,
  navcat: "export { findPath } from 'navcat'; export { crowd, generateTiledNavMesh } from 'navcat/blocks'",
  'l1-path-finder': "export { default } from 'l1-path-finder'",
  pathfinding: "export { default } from 'pathfinding'",
  easystarjs: "export { default } from 'easystarjs'",
};

export function size(): Report {
  const sizes = Object.entries(IMPORTS).map(([label, contents]) => {
    const [bundle] = buildSync({
      stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
      bundle: true,
      minify: true,
      format: 'esm',
      external: ['module', 'node:*'],
      write: false,
    }).outputFiles;
    return {
      label,
      minified: bundle.contents.length / 1000,
      value: gzipSync(bundle.contents, { level: 9 }).length / 1000,
    };
  });
  const rows = sizes.map(({ label, minified, value }) => ({
    Import: label,
    'Minified kB': figure(minified),
    'Gzipped kB': figure(value),
  }));
  return {
    tables: [{ caption: 'Bundled by esbuild, with dependencies:', rows }],
    verdicts: [atMost('`@navgym/hta`, whole, minified and gzipped', sizes[0].value, 25, ' kB')],
    panels: [{ title: 'Download', unit: 'Kilobytes, minified and gzipped; shorter is better', bars: sizes }],
  };
}
