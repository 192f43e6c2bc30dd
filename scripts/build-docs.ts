// Builds the site in dist/docs/: the guides, the API reference and the live viewer. Any warning fails it.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Application, Converter, type DeclarationReflection, JSX, MinimalSourceFile, normalizePath } from 'typedoc';
import { type EntryPoint, entryPoints, root, sourceOf } from '../tooling/packages.js';

const site = join(root, 'dist', 'docs');

const app = await Application.bootstrap({
  name: 'navgym',
  entryPoints: entryPoints.map(sourceOf).map(normalizePath),
  tsconfig: join(root, 'tsconfig.json'),
  readme: join(root, 'README.md'),
  projectDocuments: [join(root, 'docs', '*.md')],
  favicon: join(root, 'apps', 'workbench', 'public', 'icon.svg'),
  excludeInternal: true,
  excludeExternals: true,
  disableSources: true,
  skipErrorChecking: true,
  highlightLanguages: ['ts', 'js', 'json', 'jsonc', 'sh', 'console', 'sql', 'html', 'css', 'yaml', 'lisp', 'python'],
  headings: { readme: false, document: false },
  navigation: { includeFolders: false },
  sort: ['documents-first', 'kind', 'instance-first', 'alphabetical'],
  validation: { notDocumented: true, notExported: true, invalidLink: true, invalidPath: true, rewrittenLink: true },
});

/** Names a module as it is imported, and opens a package's main one with its README. */
function describeModule(module: DeclarationReflection, entry: EntryPoint): void {
  module.name = entry.specifier;
  if (entry.stem !== 'index') return;
  const path = normalizePath(join(entry.folder, 'README.md'));
  const readme = new MinimalSourceFile(readFileSync(path, 'utf8').replace(/^# .*\n/, ''), path);
  module.readme = app.converter.parseRawComment(readme, module.project.files).content;
  module.project.files.registerReflection(path, module);
}

app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (!reflection.parent?.isProject()) return;
  const file = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName;
  const entry = entryPoints.find((each) => normalizePath(sourceOf(each)) === file);
  if (entry) describeModule(reflection, entry);
});

// A guide is named by its heading, not by its file.
app.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, guide) => {
  const [opening] = guide.content;
  const heading = /^# (.+)\n/.exec(opening?.text ?? '');
  if (!heading) return;
  guide.name = heading[1];
});

// Typedoc writes a navigation link as it is given, so each page needs its own way back to the top.
app.renderer.hooks.on('head.begin', (context) => {
  app.options.getValue('navigationLinks')['Live viewer'] = context.relativeURL('viewer/index.html');
  return JSX.createElement(JSX.Fragment, null);
});

const project = await app.convert();
if (!project) process.exit(1);
app.validate(project);
await app.generateDocs(project, site);
cpSync(join(root, 'apps', 'workbench', 'dist'), join(site, 'viewer'), { recursive: true });
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exit(1);
