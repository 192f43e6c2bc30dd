import { invalidArgument } from '@navgym/grid';

/** A source of numbers from 0 up to 1 that gives the same sequence, for a whole-number seed, in every engine. */
export function seededRandom(seed: number): () => number {
  if (!Number.isSafeInteger(seed)) throw invalidArgument('seed', 'a whole number', seed);
  let counter = scramble(seed ^ scramble(Math.floor(seed / 0x100000000)));
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (scramble(counter) >>> 0) / 0x100000000;
  };
}

/** Spreads every bit of a 32-bit integer over all the others. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
