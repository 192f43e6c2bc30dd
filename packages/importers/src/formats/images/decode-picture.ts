import { importError } from '../../import-error.js';
import type { MapFile } from '../../map-import.js';
import { decodeNetpbm } from './netpbm.js';
import type { Picture } from './picture.js';
import { decodePng } from './png.js';
import { isNetpbm, isPng } from './signatures.js';

export async function decodePicture(file: MapFile): Promise<Picture> {
  if (isPng(file.bytes)) return decodePng(file);
  if (isNetpbm(file.bytes)) return decodeNetpbm(file);
  throw importError('UNKNOWN_FORMAT', file.name, 'the image is not a PNG or a PGM; save it as one of those');
}
