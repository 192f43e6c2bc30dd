import { malformed } from '../../import-error.js';
import type { MapFile } from '../../map-import.js';
import { requireGridSize } from '../../reading/limits.js';
import type { Picture } from './picture.js';

const [LINE_FEED, RETURN, SPACE, HASH, ZERO, NINE, LETTER_P] = Array.from('\n\r #09P', (sign) => sign.charCodeAt(0));

/** Decodes a PGM or PPM, as text or binary, of 8 or 16 bits. */
export function decodeNetpbm({ name, bytes }: MapFile): Picture {
  let at = bytes.indexOf(LETTER_P) + 2;
  const kind = bytes[at - 1] - ZERO;
  const nextNumber = (): number => {
    for (let inComment = false; at < bytes.length && (inComment || bytes[at] <= SPACE || bytes[at] === HASH); at++) {
      inComment = bytes[at] === HASH || (inComment && bytes[at] !== LINE_FEED && bytes[at] !== RETURN);
    }
    const start = at;
    let value = 0;
    while (bytes[at] >= ZERO && bytes[at] <= NINE) value = value * 10 + bytes[at++] - ZERO;
    return at > start ? value : Number.NaN;
  };

  const [width, height, white] = [nextNumber(), nextNumber(), nextNumber()];
  if (!(width > 0 && height > 0 && white > 0 && white <= 0xffff)) {
    throw malformed(name, 'header', 'expected a width, a height, and a greatest grey from 1 to 65535');
  }
  requireGridSize(name, width, height);
  const channels = kind % 3 === 0 ? 3 : 1;
  const count = width * height * channels;
  const placeOf = (sample: number): string => `pixel row ${Math.floor(sample / channels / width) + 1} of ${height}`;

  let sampleAt: (index: number) => number;
  if (kind <= 3) {
    const samples = new Uint16Array(Math.min(count, bytes.length));
    for (let index = 0; index < count; index++) {
      const value = nextNumber();
      const problem = at < bytes.length ? `expected a number from 0 to ${white}` : 'the image is cut short';
      if (!(value <= white)) throw malformed(name, placeOf(index), problem);
      samples[index] = value;
    }
    sampleAt = (index) => samples[index];
  } else {
    const size = white > 0xff ? 2 : 1;
    // One blank ends the header. It is a CRLF only if the file has room for that.
    const start =
      at + (bytes[at] === RETURN && bytes[at + 1] === LINE_FEED && bytes.length - at - 2 >= count * size ? 2 : 1);
    const available = Math.max(0, bytes.length - start) / size;
    if (available < count) throw malformed(name, placeOf(available), 'the image is cut short');
    sampleAt = (index) =>
      size === 1 ? bytes[start + index] : bytes[start + 2 * index] * 256 + bytes[start + 2 * index + 1];
  }
  return {
    width,
    height,
    grey: (col, row) => {
      const first = (row * width + col) * channels;
      const sum = channels === 1 ? sampleAt(first) : sampleAt(first) + sampleAt(first + 1) + sampleAt(first + 2);
      return (sum * 255) / (white * channels);
    },
    alpha: () => 255,
  };
}
