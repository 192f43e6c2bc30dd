import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium, noBrowser, openPage } from '../../tooling/chromium.js';
import { entryPoints, isForNode, root } from '../../tooling/packages.js';
import { outsideFolder, run, start, tool } from '../outside.js';

const OUTCOME = 'arrived at 6.5, one copy, found in a thread';
const SCENE = join(root, 'test', 'fixtures', '0.1.0', 'scene.sqlite');
const FORMATS = ['module', 'commonjs'];

const reexport = (entries) =>
  entries.map(({ specifier }, i) => `export * as entry${i} from '${specifier}';\n`).join('');

async function visit(url: string) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  return openPage(browser, url);
}

/**
 * Installs navgym in an empty project and uses it as a newcomer would.
 * @param scope What stands before a package's name in an import.
 * @param installArguments Resolves to what follows `npm install`.
 */
export function testInstalledProduct(scope: string, installArguments: () => Promise<string[]>) {
  const project = outsideFolder();
  const write = (path: string, text: string) => writeFileSync(join(project, path), text.replaceAll('@navgym/', scope));
  const copy = (name: string, folder: string) =>
    write(join(folder, name), readFileSync(new URL(`consumer/${name}`, import.meta.url), 'utf8'));
  // A thread's script runs only inside its thread.
  const importable = entryPoints.filter(({ stem }) => !stem.endsWith('thread'));

  beforeAll(async () => {
    write('package.json', '{ "private": true }');
    await run(project, 'npm', 'install', '--no-audit', '--no-fund', ...(await installArguments()));
    for (const type of FORMATS) {
      mkdirSync(join(project, type));
      write(`${type}/package.json`, JSON.stringify({ type }));
      for (const name of ['journey.ts', 'in-node.ts']) copy(name, type);
      write(`${type}/everything.ts`, reexport(importable));
    }
  });

  it.each(FORMATS)('compiles under strict TypeScript and runs as %s', async (type) => {
    const folder = join(project, type);
    const flags = ['--strict', '--target', 'es2022', '--module', 'node16', '--skipDefaultLibCheck'];
    await run(folder, tool('tsc'), ...flags, 'in-node.ts', 'everything.ts');
    await run(folder, process.execPath, '--no-experimental-require-module', 'everything.js');
    expect(await run(folder, process.execPath, '--no-experimental-require-module', 'in-node.js')).toBe(`${OUTCOME}\n`);
  });

  it.skipIf(noBrowser)('builds with Vite and runs in a browser', async () => {
    const site = join(project, 'site');
    mkdirSync(site);
    for (const name of ['journey.ts', 'in-browser.ts']) copy(name, 'site');
    const forBrowsers = reexport(importable.filter((entry) => !isForNode(entry)));
    write('site/everything.ts', forBrowsers);
    write('site/main.ts', "import * as all from './everything.js'; import './in-browser.js'; window.all = all;");
    write('site/index.html', '<link rel="icon" href="data:,"><script type="module" src="./main.ts"></script>');
    const build = start(site, tool('vite'), 'build');
    expect(await once(build.child, 'close'), build.output.stderr).toEqual([0, null]);
    expect(build.output.stderr).not.toContain('externalized for browser');
    const server = await preview({ root: site, configFile: false, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const { page, errors } = await visit(server.resolvedUrls.local[0]);
    await expect.poll(async () => [await page.textContent('body'), ...errors], { timeout: 60_000 }).toEqual([OUTCOME]);
  });

  it('steers agents through a scene with `npx navgym run`', async () => {
    const flags = ['--agents', '10', '--seconds', '20', '--json'];
    const report = JSON.parse(await run(project, 'npx', '--no', 'navgym', 'run', SCENE, ...flags));
    expect(report).toMatchObject({ agents: 10, clips: 0, threatEntries: 0 });
    // A trip on this map takes some five seconds.
    expect(report.trips).toBeGreaterThan(3 * report.agents);
  });

  it.skipIf(noBrowser)('shows a scene with `npx navgym view`', async () => {
    const { child, output } = start(project, 'npx', '--no', 'navgym', 'view', SCENE, '--port', '0', '--no-open');
    onTestFinished(() => void process.kill(-child.pid));
    await vi.waitFor(() => expect(output.stdout, output.stderr).toContain('Ctrl+C'), { timeout: 60_000 });
    const { page, errors } = await visit(/http:\S+/.exec(output.stdout)[0]);
    await page.waitForFunction('window.workbench?.viewer');
    expect(await page.textContent('#scene-label')).toContain('Dépôt');
    expect(errors).toEqual([]);
  });
}
