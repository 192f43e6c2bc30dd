import { defineConfig } from 'vite';
import { sourceAliases } from '../../tooling/source-aliases.js';

export default defineConfig({ base: './', resolve: { alias: sourceAliases } });
