import { type Browser, launch } from 'puppeteer-core';
import { findOnPath } from './chromium.js';

const executablePath: string | undefined = process.env.NAVGYM_FIREFOX ?? findOnPath(['firefox-esr', 'firefox']);

/** For `it.skipIf`. CI sets `NAVGYM_REQUIRE_BROWSER`, so that a missing browser fails there. */
export const noFirefox: boolean = executablePath === undefined && !process.env.NAVGYM_REQUIRE_BROWSER;

/** Starts a stock Firefox. Playwright needs a build of its own, or commands that the ESR lacks. */
export function launchFirefox(): Promise<Browser> {
  if (executablePath === undefined) throw new Error('No Firefox found: put one on PATH or set NAVGYM_FIREFOX.');
  return launch({ browser: 'firefox', executablePath, timeout: 120_000, defaultViewport: { width: 960, height: 640 } });
}
