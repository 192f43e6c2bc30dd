import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { CommentDisplayPart, ProjectReflection } from 'typedoc';
import { build } from 'vite';
import { root } from '../packages.js';

const examples = join(root, 'examples');

/** Builds the gallery in the site's `examples/`, with a way back to the manual. */
export async function buildGallery(site: string): Promise<void> {
  const manualLink = { tag: 'a', attrs: { href: '../index.html', class: 'ways-out' }, children: 'Manual' };
  await build({
    root: examples,
    logLevel: 'error',
    build: { outDir: join(site, 'examples'), emptyOutDir: true },
    plugins: [
      {
        name: 'link-to-manual',
        transformIndexHtml: (_, { path }) =>
          path === '/index.html' ? [{ ...manualLink, injectTo: 'body-prepend' }] : [],
      },
    ],
  });
}

/** Where the gallery shows a file or folder of `examples/`: its example's page, or else its listing. */
function galleryPageOf(path: string): string | undefined {
  const [name, ...rest] = relative(examples, path).split(sep);
  if (name === '..') return undefined;
  if (!name || name === 'README.md' || name === 'index.html') return 'index.html';
  if (existsSync(join(examples, name, 'index.html'))) return `${name}/index.html`;
  return `gallery/source.html?example=${name}#${rest.join('/')}`;
}

/** Sends a page's links into `examples/` to the gallery. `toTop` leads from the page to the top of the site. */
export function linkToGallery(project: ProjectReflection, parts: CommentDisplayPart[], toTop: string): void {
  parts.forEach((part, i) => {
    const path = part.kind === 'relative-link' && part.target !== undefined && project.files.resolvePath(part.target);
    const page = path && galleryPageOf(path);
    if (page) parts[i] = { kind: 'text', text: `${toTop}examples/${page}` };
  });
}
