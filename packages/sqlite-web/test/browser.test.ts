import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { launchChromium, noBrowser, openPage } from '../../../tooling/chromium.js';
import { sourceAliases } from '../../../tooling/source-aliases.js';

describe.skipIf(noBrowser)('bundled by Vite', () => {
  it('saves and loads in a page and in a worker, also after a wrong wasmUrl', async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'navgym-test-'));
    onTestFinished(() => rmSync(outDir, { recursive: true }));
    const config = {
      root: fileURLToPath(new URL('page', import.meta.url)),
      configFile: false,
      logLevel: 'silent',
      resolve: { alias: sourceAliases },
      build: { outDir },
      preview: { host: '127.0.0.1', port: 0 },
    } as const;
    await build(config);
    const server = await preview(config);
    onTestFinished(() => server.close());
    const browser = await launchChromium();
    onTestFinished(() => browser.close());

    const { page, errors } = await openPage(browser, server.resolvedUrls.local[0]);
    const expected = { wrongWasm: 'NO_DRIVER', cells: ['100001', '100001'] };
    expect(await page.evaluate('results')).toEqual([expected, expected]);
    expect(errors).toEqual([]);
  });
});
