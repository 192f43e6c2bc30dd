export { importTiled } from './formats/tiled/import-tiled.js';
