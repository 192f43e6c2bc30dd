import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

const COMMAND_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser named by `NAVGYM_CHROMIUM`, or the first one on PATH. */
const executablePath: string | undefined =
  process.env.NAVGYM_CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => COMMAND_NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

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
