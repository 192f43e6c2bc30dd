import { printable } from '@navgym/scene-contract';

export const EXIT_FAILURE = 1;
export const EXIT_USAGE = 2;

/** Escapes control characters, but keeps line breaks. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** What to tell the user about an error. The stack is only shown with `NAV_DEBUG=1`. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return printable(String(error));
  return printableLines(isDebugging() ? (error.stack ?? error.message) : error.message);
}

export function isDebugging(): boolean {
  return process.env.NAV_DEBUG === '1';
}
