import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { build, type InlineConfig, preview } from 'vite';
import { launchChromium } from '../../../tooling/chromium.js';
import { sourceAliases } from '../../../tooling/source-aliases.js';

export interface ServedPage {
  browser: Browser;
  url: string;
  /** The built files. Whatever is put here is served beside the page. */
  folder: string;
  close(): Promise<void>;
}

/** Builds a folder's index.html from the sources, serves it on loopback under a base path, and starts Chromium. */
export async function servePage(root: URL): Promise<ServedPage> {
  const folder = mkdtempSync(join(tmpdir(), 'navgym-page-'));
  const config: InlineConfig = {
    root: fileURLToPath(root),
    logLevel: 'error',
    appType: 'mpa',
    resolve: { alias: sourceAliases },
    build: { outDir: folder },
  };
  await build({ ...config, base: './' });
  const server = await preview({ ...config, base: '/any/base/', preview: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChromium();
  const close = async (): Promise<void> => {
    await browser.close();
    await server.close();
    rmSync(folder, { recursive: true, force: true });
  };
  return { browser, url: server.resolvedUrls?.local[0] ?? '', folder, close };
}
