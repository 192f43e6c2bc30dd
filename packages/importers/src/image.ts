export { importImage } from './formats/images/import-image.js';
