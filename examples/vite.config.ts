import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { sourceAliases } from '../tooling/source-aliases.js';
import { waysOut } from './gallery/ways-out.js';

const root = fileURLToPath(new URL('.', import.meta.url));
const folders = ['.', ...readdirSync(root).filter((name) => name !== 'dist')];
const pages = folders.map((folder) => join(root, folder, 'index.html')).filter(existsSync);

export default defineConfig({
  base: './',
  plugins: [waysOut],
  resolve: { alias: sourceAliases },
  build: { rollupOptions: { input: [...pages, join(root, 'gallery', 'source.html')] } },
});
