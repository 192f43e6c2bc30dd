import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { entryPoints, isForNode, packages, readManifest, root, sourceOf } from '../tooling/packages.js';

const runtimeDependencies = (manifest) => Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
const shortNames = (names: string[]) => names.flatMap((name) => /^@navgym\/([\w-]+)/.exec(name)?.[1] ?? []).sort();
const isOutside = (name: string) => !name.startsWith('@navgym/');

/** The table in docs/architecture.md, as each package's dependencies among the published ones. */
function documentedGraph() {
  const page = readFileSync(join(root, 'docs', 'architecture.md'), 'utf8');
  const table = page.slice(page.indexOf('| Package | Its job | Depends on |')).split('\n\n')[0];
  const namesIn = (cell: string) =>
    Array.from(cell.matchAll(/`([\w-]+)`/g), ([, name]) => name).filter((name) => name !== 'workbench');
  const rows = table.trim().split('\n').slice(2);
  return Object.fromEntries(
    rows.flatMap((row) => {
      const [, names, , dependencies] = row.split('|');
      return namesIn(names).map((name) => [name, namesIn(dependencies).sort()]);
    }),
  );
}

const importsOf = (file: string) =>
  ts.preProcessFile(readFileSync(file, 'utf8'), true, true).importedFiles.map(({ fileName }) => fileName);

/** Every name that an entry point imports, through any number of our files and packages. */
function importsBehind(entry) {
  const files = new Set([sourceOf(entry)]);
  const names = new Set<string>();
  for (const file of files) {
    for (const name of importsOf(file)) {
      const ours = entryPoints.find(({ specifier }) => specifier === name);
      if (name.startsWith('.')) files.add(join(file, '..', name.replace(/\.js$/, '.ts')));
      else if (ours) files.add(sourceOf(ours));
      else names.add(name);
    }
  }
  return [...names];
}

describe('the package graph', () => {
  it('is the one in docs/architecture.md', () => {
    const declared = packages.map(({ name, manifest }) => [name, shortNames(runtimeDependencies(manifest))]);
    expect(Object.fromEntries(declared)).toEqual(documentedGraph());
  });

  it.each(packages)('declares exactly the packages that $name imports', ({ folder, manifest }) => {
    const files = readdirSync(join(folder, 'src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
    const imported = new Set(shortNames(files.flatMap((file) => importsOf(join(folder, 'src', file)))));
    expect([...imported]).toEqual(shortNames(runtimeDependencies(manifest)));
  });

  it('gives hta and what it builds on no outside dependency', () => {
    const core = packages.filter(({ name }) => ['hta', 'grid', 'search'].includes(name));
    expect(core.map(({ manifest }) => runtimeDependencies(manifest).filter(isOutside))).toEqual([[], [], []]);
  });

  it.each(entryPoints)('lets $specifier import from Node only if it is for Node', (entry) => {
    const builtins = importsBehind(entry).filter((name) => isBuiltin(name));
    if (isForNode(entry)) expect(builtins).not.toEqual([]);
    else expect(builtins).toEqual([]);
  });

  it("gives the root package, which git installs use, every package's outside dependencies", () => {
    const lines = (ranges = {}) =>
      Object.entries(ranges).flatMap(([name, range]) => (isOutside(name) ? `${name}@${range}` : []));
    const union = (field: string) => new Set(packages.flatMap(({ manifest }) => lines(manifest[field])));
    const facade = readManifest(root);
    expect(new Set(lines(facade.dependencies))).toEqual(union('dependencies'));
    expect(new Set(lines(facade.peerDependencies))).toEqual(union('optionalDependencies'));
  });
});
