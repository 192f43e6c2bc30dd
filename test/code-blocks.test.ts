import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, describe, expect, it } from 'vitest';
import { packages, root } from '../tooling/packages.js';
import { claimedResults, markClaims, printedResults } from './claimed-results.js';
import { linkModules } from './link-modules.js';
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

describe('the code in the docs', () => {
  const project = outsideFolder();
  let program: ts.Program;

  beforeAll(() => {
    linkModules(project);
    const files = blocks.map(({ stem, code }) => {
      const file = join(project, `${stem}.mts`);
      // A git install has the same modules under other names.
      writeFileSync(file, markClaims(code).replaceAll("from 'navgym/", "from '@navgym/"));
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

  it.each(runnable)('runs, and prints what its comments say: $place', async ({ stem, code }) => {
    const output = await run(project, process.execPath, `${stem}.mjs`);
    expect(printedResults(code, output)).toEqual(claimedResults(code));
  });

  it('tells a wrong comment from a right one', async () => {
    const code = 'for (const n of [1, 2]) console.log([n]); // [1], then [2]\nconsole.log(3);\n// 4\n';
    const output = await run(project, process.execPath, '--eval', markClaims(code));
    expect(claimedResults(code)).toEqual([['[1]', '[2]'], ['4']]);
    expect(printedResults(code, output)).toEqual([['[1]', '[2]'], ['3']]);
  });
});
