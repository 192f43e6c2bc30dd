export { importMatrix } from './formats/matrix/import-matrix.js';
