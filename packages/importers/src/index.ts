export { detectFormat } from './detect-format.js';
export { type Candidate, type ImportError, type ImportErrorCode, isImportError } from './import-error.js';
export { importMap } from './import-map.js';
export type { ImportOptions, ImportResult, MapFile, MapFormat, ReadFile } from './map-import.js';
export { pickMainFile } from './pick-main-file.js';
export { MAX_MAP_FILE_BYTES } from './reading/limits.js';
