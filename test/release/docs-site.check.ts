import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium, noBrowser, openPage } from '../../tooling/chromium.js';
import { entryPoints, root } from '../../tooling/packages.js';
import { run, tool } from '../outside.js';

const site = join(root, 'dist', 'docs');

// The script fails on any warning, an undocumented export among them.
beforeAll(async () => {
  await run(root, tool('tsx'), 'scripts/build-docs.ts');
});

it('has a page for every guide and every entry point', () => {
  const guides = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  expect(readdirSync(join(site, 'documents')).length).toBeGreaterThanOrEqual(guides.length);
  expect(readdirSync(join(site, 'modules'))).toHaveLength(entryPoints.length);
});

it.skipIf(noBrowser)('leads from its front page to a live viewer, and back', async () => {
  const server = await preview({ configFile: false, build: { outDir: site }, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, errors } = await openPage(browser, server.resolvedUrls.local[0]);
  await page.getByRole('link', { name: 'Live viewer' }).first().click();
  await page.waitForFunction('window.workbench?.viewer');
  await page.getByRole('link', { name: 'Docs' }).click();
  await page.getByRole('link', { name: 'Live viewer' }).first().waitFor();
  expect(errors).toEqual([]);
});
