import type { MapFile } from '../map-import.js';
import { requireLineLimits } from './limits.js';

/** Decodes UTF-8 or UTF-16, with or without a byte-order mark, and otherwise the Windows code page. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return decode('utf-16le', bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return decode('utf-16be', bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return decode(declaredEncoding(bytes) ?? 'windows-1252', bytes);
  }
}

/** A line of a file, with the number that an editor shows for it. */
export interface Line {
  text: string;
  number: number;
}

/** The lines of a file, less the empty ones before and after the content. A run of empty ones is given as its first. */
export function readLines({ name, bytes }: MapFile): Line[] {
  const text = decodeText(bytes);
  const lines: Line[] = [];
  const ending = /\r{0,2}\n|\r|$/g;
  for (let start = 0, number = 1; start < text.length; start = ending.lastIndex, number++) {
    const end = ending.exec(text)?.index ?? text.length;
    if (end === start && !lines.at(-1)?.text) continue;
    requireLineLimits(name, lines.push({ text: text.slice(start, end), number }), end - start);
  }
  if (lines.at(-1)?.text === '') lines.pop();
  return lines;
}

function declaredEncoding(bytes: Uint8Array): string | undefined {
  return /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(decode('windows-1252', bytes.subarray(0, 100)))?.[1];
}

function decode(encoding: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes);
  }
}
