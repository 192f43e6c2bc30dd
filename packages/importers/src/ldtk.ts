export { importLdtk } from './formats/ldtk/import-ldtk.js';
