import { fileURLToPath } from 'node:url';
import type { Alias } from 'vite';

const packages = fileURLToPath(new URL('../packages', import.meta.url));

/** Resolves `@navgym/NAME` to `src/index.ts` and `@navgym/NAME/ENTRY` to `src/ENTRY.ts`, so that no build is needed. */
export const sourceAliases: Alias[] = [
  { find: /^@navgym\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
  { find: /^@navgym\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
];
