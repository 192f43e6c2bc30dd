import { identify } from './detect-format.js';
import { checkFile } from './drafting/check-options.js';
import { importImage } from './formats/images/import-image.js';
import { importLdtk } from './formats/ldtk/import-ldtk.js';
import { importMatrix } from './formats/matrix/import-matrix.js';
import { importMovingAi } from './formats/movingai.js';
import { importRos } from './formats/ros.js';
import { importText } from './formats/text.js';
import { importTiled } from './formats/tiled/import-tiled.js';
import { importError } from './import-error.js';
import type { ImportOptions, ImportResult, MapFile } from './map-import.js';

const IMPORTERS = {
  tiled: importTiled,
  ldtk: importLdtk,
  ros: importRos,
  movingai: importMovingAi,
  image: importImage,
  matrix: importMatrix,
  text: importText,
};

/**
 * Imports a map of any format, which is told from its content. Rejects with an `ImportError` for a bad file or an
 * unclear choice, and with a RangeError of code `INVALID_ARGUMENT` for an unusable option.
 */
export async function importMap(file: MapFile, options: ImportOptions = {}): Promise<ImportResult> {
  checkFile(file);
  const identity = identify(file.bytes);
  if (!identity.format) throw importError('UNKNOWN_FORMAT', file.name, identity.problem);
  return IMPORTERS[identity.format](file, options);
}
