import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

const COMMAND_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function findOnPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser named by `NAVGYM_CHROMIUM`, or the first one on PATH. */
const executablePath: string | undefined = process.env.NAVGYM_CHROMIUM ?? findOnPath(COMMAND_NAMES);

/** For `describe.skipIf`. CI sets `NAVGYM_REQUIRE_BROWSER`, so that a missing browser fails there. */
export const noBrowser: boolean = executablePath === undefined && !process.env.NAVGYM_REQUIRE_BROWSER;

export function launchChromium(): Promise<Browser> {
  if (executablePath === undefined) throw new Error('No Chromium found: put one on PATH or set NAVGYM_CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Opens a page and collects its console errors and uncaught exceptions. */
export async function openPage(
  browser: Browser,
  url: string,
  options: BrowserContextOptions = {},
): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage(options);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  await page.goto(url);
  return { page, errors };
}
