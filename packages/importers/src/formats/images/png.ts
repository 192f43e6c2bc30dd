import type { DecodedPng } from 'fast-png';
import { malformed, messageOf } from '../../import-error.js';
import type { MapFile } from '../../map-import.js';
import { inflate } from '../../reading/inflate.js';
import { requireGridSize } from '../../reading/limits.js';
import type { Picture } from './picture.js';

const SIGNATURE_BYTES = 8;
const CHANNELS_BY_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];
const INDEXED = 3;
/** Other chunks may hold compressed data of their own, and say nothing about walls. */
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
/** The first column and row of each pass of an interlaced image, and its steps. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

interface Chunk {
  type: string;
  whole: Uint8Array;
  data: Uint8Array;
}

/** Decodes a PNG. The decoder sets no limits, so the size and the compressed data are checked first. */
export async function decodePng(file: MapFile): Promise<Picture> {
  const chunks = readChunks(file).filter(({ type }) => PIXEL_CHUNKS.includes(type));
  const packed = concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
  inflate({ file: file.name, place: 'pixel data' }, packed, inflatedSize(file.name, chunks));
  // The decoder is an ES module only, which a CommonJS build can load in no other way.
  const { decode } = await import('fast-png');
  try {
    const bytes = concat([file.bytes.subarray(0, SIGNATURE_BYTES), ...chunks.map(({ whole }) => whole)]);
    return toPicture(decode(bytes, { checkCrc: true }), chunks[0].data[9] === INDEXED);
  } catch (error) {
    throw malformed(file.name, '', `the PNG is damaged (${messageOf(error)})`);
  }
}

function readChunks({ name, bytes }: MapFile): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE_BYTES; chunks.at(-1)?.type !== 'IEND'; ) {
    const end = at + 12 + bigEndian(bytes, at);
    if (end > bytes.length) throw malformed(name, `byte ${at}`, 'the PNG is cut short');
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    chunks.push({ type, whole: bytes.subarray(at, end), data: bytes.subarray(at + 8, end - 4) });
    at = end;
  }
  return chunks;
}

function inflatedSize(name: string, chunks: Chunk[]): number {
  const { data } = chunks[0];
  const [width, height, depth] = [bigEndian(data, 0), bigEndian(data, 4), data[8]];
  const bits = depth * CHANNELS_BY_COLOUR_TYPE[data[9]];
  const hasOneHeader = chunks.every(({ type }, index) => (type === 'IHDR') === (index === 0));
  if (!(hasOneHeader && width > 0 && height > 0 && bits > 0 && depth <= 16)) {
    throw malformed(name, 'header', 'the PNG has no valid size or colour type');
  }
  requireGridSize(name, width, height);
  const isInterlaced = data[12] !== 0;
  if (isInterlaced && depth < 8) {
    throw malformed(name, 'header', `an interlaced ${depth}-bit PNG cannot be read; save it without interlacing`);
  }
  return (isInterlaced ? ADAM7 : [[0, 0, 1, 1]]).reduce((size, [col, row, colStep, rowStep]) => {
    const [cols, rows] = [Math.ceil((width - col) / colStep), Math.ceil((height - row) / rowStep)];
    return cols > 0 && rows > 0 ? size + rows * (1 + Math.ceil((cols * bits) / 8)) : size;
  }, 0);
}

function toPicture(png: DecodedPng, isIndexed: boolean): Picture {
  const { width, height, data, depth, channels, palette, transparency } = png;
  const white = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sample = (col: number, row: number, channel: number): number =>
    depth >= 8
      ? data[(row * width + col) * channels + channel]
      : (data[row * rowBytes + ((col * depth) >> 3)] >> (8 - depth - ((col * depth) & 7))) & white;
  if (isIndexed) {
    if (!palette) throw new Error('it has no palette');
    const greys = palette.map(([red, green, blue]) => (red + green + blue) / 3);
    return {
      width,
      height,
      grey: (col, row) => greys[sample(col, row, 0)] ?? 0,
      alpha: (col, row) => palette[sample(col, row, 0)]?.[3] ?? 255,
    };
  }
  return {
    width,
    height,
    grey: (col, row) =>
      channels < 3
        ? (sample(col, row, 0) * 255) / white
        : ((sample(col, row, 0) + sample(col, row, 1) + sample(col, row, 2)) * 255) / (3 * white),
    alpha: (col, row) => {
      if (channels % 2 === 0) return (sample(col, row, channels - 1) * 255) / white;
      return transparency?.every((clear, channel) => sample(col, row, channel) === clear) ? 0 : 255;
    },
  };
}

function bigEndian(bytes: Uint8Array, start: number): number {
  return bytes.subarray(start, start + 4).reduce((value, byte) => value * 256 + byte, 0);
}

function concat(pieces: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let length = 0;
  for (const piece of pieces) {
    bytes.set(piece, length);
    length += piece.length;
  }
  return bytes;
}
