import { quote } from '../../import-error.js';
import { type Fields, toNumber } from '../../reading/fields.js';
import { inflate } from '../../reading/inflate.js';

/** Decodes the `width` × `height` tile numbers of `holder`, which is `layer` itself or one of its chunks. */
export function decodeTiles(layer: Fields, holder: Fields, width: number, height: number): Uint32Array {
  const { data } = holder.raw;
  const encoding = layer.text('encoding');
  if (Array.isArray(data)) return fromList(holder, data, width, height);
  if (typeof data !== 'string') throw holder.wrong('data', 'a list of tiles or encoded text');
  if (encoding === 'csv') return fromList(holder, data.match(/[^\s,]+/g) ?? [], width, height);
  if (encoding !== 'base64') throw layer.wrong('encoding', 'csv or base64');

  const compression = layer.text('compression');
  if (!['', 'zlib', 'gzip', 'zstd'].includes(compression)) throw layer.wrong('compression', 'zlib, gzip or zstd');
  const packed = fromBase64(holder, data);
  const bytes = compression ? inflate(holder, packed, width * height * 4) : packed;
  requireCount(holder, bytes.length / 4, width, height);
  const view = new DataView(bytes.buffer);
  return new Uint32Array(width * height).map((_, index) => view.getUint32(index * 4, true));
}

function fromList(holder: Fields, list: unknown[], width: number, height: number): Uint32Array {
  requireCount(holder, list.length, width, height);
  return new Uint32Array(list.length).map((_, index) => {
    const gid = toNumber(list[index]);
    // Some exporters write the number signed, which makes a flipped tile negative.
    if (Number.isInteger(gid) && gid >= -(2 ** 31) && gid < 2 ** 32) return gid === -1 ? 0 : gid;
    const place = `column ${index % width}, row ${Math.floor(index / width)}`;
    throw holder.fault(`the tile at ${place} must be a tile number, got ${quote(list[index])}`);
  });
}

function fromBase64(holder: Fields, text: string): Uint8Array {
  try {
    const binary = atob(text.replace(/\s/g, ''));
    return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  } catch {
    throw holder.fault('the data is not valid base64');
  }
}

function requireCount(holder: Fields, count: number, width: number, height: number): void {
  if (count === width * height) return;
  throw holder.fault(`the data holds ${count} tiles, but ${width}×${height} needs ${width * height}`);
}
