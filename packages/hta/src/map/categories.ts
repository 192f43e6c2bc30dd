import { invalidArgument } from '@navgym/grid';

export const ALL_CATEGORIES = 0xffffffff;

/** Checks a set of category bits, and gives it unsigned, since `~RED` and `1 << 31` are negative. */
export function checkedBits(name: string, bits: number): number {
  if (Number.isInteger(bits) && bits >= -0x80000000 && bits <= ALL_CATEGORIES) return bits >>> 0;
  throw invalidArgument(name, 'a whole number of up to 32 bits', bits);
}
