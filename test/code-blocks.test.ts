import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { beforeAll, describe, expect, it } from 'vitest';
import { packages, readManifest, root } from '../tooling/packages.js';
import { outsideFolder, run } from './outside.js';

const pages = [
  'README.md',
  'examples/README.md',
  ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
  ...packages.map(({ name }) => `packages/${name}/README.md`),
].filter((page) => page.endsWith('.md') && existsSync(join(root, page)));

const blocks = pages.flatMap((page) => {
  const text = readFileSync(join(root, page), 'utf8');
  return Array.from(text.matchAll(/^ *```(?:ts|typescript|js|javascript)\n(.*?)^ *```$/gms), (match) => {
    const place = `${page}:${text.slice(0, match.index).split('\n').length}`;
    return { place, code: match[1], stem: place.replace(/\W/g, '-') };
  });
});

/** A block says with `declare` what its reader must supply, and then it cannot be run. */
const runnable = blocks.filter(({ code }) => !/^ *declare /m.test(code));

/** Gives a folder the built packages, and the libraries that the examples and benchmarks use. */
function linkModules(project: string) {
  const modules = new Map([['@types/node', join(root, 'node_modules', '@types', 'node')]]);
  for (const folder of [root, join(root, 'bench'), join(root, 'examples')]) {
    const { dependencies, devDependencies } = readManifest(folder);
    for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
      modules.set(name, join(folder, 'node_modules', name));
    }
  }
  for (const { manifest, folder } of packages) modules.set(manifest.name, folder);
  for (const [name, target] of modules) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(target), link, 'junction');
  }
}

describe('the code in the docs', () => {
  const project = outsideFolder();
  let program: ts.Program;

  beforeAll(() => {
    linkModules(project);
    const files = blocks.map(({ stem, code }) => {
      const file = join(project, `${stem}.mts`);
      // A git install has the same modules under other names.
      writeFileSync(file, code.replaceAll("from 'navgym/", "from '@navgym/"));
      return file;
    });
    program = ts.createProgram(files, {
      strict: true,
      skipLibCheck: true,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.NodeNext,
      typeRoots: [join(project, 'node_modules', '@types'), join(project, 'node_modules')],
      types: ['node', 'vite/client'],
    });
    program.emit();
  });

  it.each(blocks)('type-checks: $place', ({ stem }) => {
    const errors = ts.getPreEmitDiagnostics(program, program.getSourceFile(join(project, `${stem}.mts`)));
    expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
  });

  it.each(runnable)('runs: $place', async ({ stem }) => {
    await expect(run(project, process.execPath, `${stem}.mjs`)).resolves.toBeTypeOf('string');
  });
});
