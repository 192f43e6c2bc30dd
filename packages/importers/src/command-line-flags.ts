import type { ImportOptions } from './map-import.js';

/** Spells options as the `navgym` command takes them, quoted for a shell. Functions such as `read` are left out. */
export function commandLineFlags(options: ImportOptions): string {
  const { layers = [], walls = [], values = [], valueNames = [], costs = {}, ...rest } = options;
  const allValues = [...values, ...valueNames];
  const pairs: [name: string, value: unknown][] = [
    ...layers.map((layer): [string, string] => ['layer', layer]),
    ['values', allValues.length > 0 && allValues.join(',')],
    ...Object.entries(rest),
    ...walls.map((rule): [string, string] => ['wall', rule]),
    ...Object.entries(costs).map(([rule, cost]): [string, string] => ['cost', `${rule}=${cost}`]),
  ];
  return pairs
    .filter(([, value]) => value !== undefined && value !== false && typeof value !== 'function')
    .map(([name, value]) => {
      const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
      return value === true ? flag : `${flag} ${shellWord(String(value))}`;
    })
    .join(' ');
}

function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./,:=-]+$/u.test(text)) return text;
  // Double quotes also work on Windows, but leave these characters to a POSIX shell.
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
