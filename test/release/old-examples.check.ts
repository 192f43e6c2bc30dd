import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium, noBrowser, openPage } from '../../tooling/chromium.js';
import { root } from '../../tooling/packages.js';
import { linkModules } from '../link-modules.js';
import { outsideFolder, run, start, tool } from '../outside.js';

/** Version 0.1.0. Its examples stand for the programs that users wrote against it. */
const RELEASE = '02b512b9dab22457db702a8125fad5cfed27a3e1';
const PATIENCE = { timeout: 120_000 };

const hasHistory = spawnSync('git', ['cat-file', '-e', `${RELEASE}^{commit}`], { cwd: root }).status === 0;
if (!hasHistory) console.warn('The examples of 0.1.0 are SKIPPED: this checkout lacks the history that holds them.');

describe.skipIf(!hasHistory)('the examples of 0.1.0, against the packages as they are built now', () => {
  const project = outsideFolder();
  const examples = join(project, 'examples');
  const node = (...args: string[]) => [process.execPath, ...args] as [string, ...string[]];

  beforeAll(async () => {
    await run(
      root,
      'git',
      'archive',
      `--output=${join(project, 'old.tar')}`,
      RELEASE,
      'examples',
      'tsconfig.base.json',
    );
    await run(project, 'tar', '-xf', 'old.tar');
    linkModules(project);
    const tsconfig = {
      extends: './tsconfig.base.json',
      compilerOptions: {
        noEmit: false,
        outDir: 'compiled',
        rootDir: 'examples',
        lib: ['ES2022', 'ESNext.Disposable', 'DOM', 'DOM.Iterable'],
        typeRoots: ['node_modules/@types', 'node_modules'],
        types: ['node', 'vite/client'],
      },
      include: ['examples'],
      // These three are the repository's own tooling.
      exclude: ['examples/test', 'examples/vite.config.ts', 'examples/gallery/capture.ts'],
    };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(tsconfig));
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await run(project, tool('tsc'));
  });

  it('walk an agent and write a scene', async () => {
    expect(await run(project, ...node('compiled/headless/main.js'))).toMatch(/^arrived at \(15\.5, 0\.5\)/);
    await run(project, ...node('compiled/scene-producer/main.js'));
    expect(existsSync(join(project, 'orchard.sqlite'))).toBe(true);
  });

  it('serve a client', async () => {
    const { child, output } = start(project, ...node('compiled/colyseus/server.js', '--port', '0'));
    onTestFinished(() => void child.kill('SIGKILL'));
    await vi.waitFor(() => expect(output.stdout, output.stderr).toMatch(/ws:\S+\n/), PATIENCE);
    const [url] = /ws:\S+/.exec(output.stdout);
    expect(await run(project, ...node('compiled/colyseus/client.js', url))).toBe('arrived at (10.5, 1.5)\n');
  });

  it.skipIf(noBrowser)('build with Vite, and every page runs', async () => {
    const names = readdirSync(examples).filter((name) => existsSync(join(examples, name, 'index.html')));
    expect(names).toHaveLength(7);
    const input = names.map((name) => join(examples, name, 'index.html'));
    const config = { root: examples, configFile: false, logLevel: 'error', build: { rollupOptions: { input } } };
    await build(config);
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const browser = await launchChromium();
    onTestFinished(() => browser.close());

    for (const name of names) {
      const { page, errors } = await openPage(browser, `${server.resolvedUrls.local[0]}${name}/index.html`);
      const [readout, shows] = SIGNS_OF_LIFE[name];
      const read = async () => [(await page.locator(readout).allTextContents()).join(' '), ...errors];
      await expect.poll(read, { ...PATIENCE, message: name }).toEqual([expect.stringMatching(shows)]);
      await page.close();
    }
  });
});

/** A readout of each page that only a working package can fill. */
const SIGNS_OF_LIFE = {
  'embedded-viewer': ['#courier', /idle|moving|arrived/],
  lattice: ['output', /[1-9]/],
  layered: ['body', /cost \d/],
  phaser: ['#thief', /idle/],
  rts: ['#blue', /^2\d{3}$/],
  'tower-defence': ['#leaked', /[1-9]/],
  waypoints: ['output', /\w/],
};
