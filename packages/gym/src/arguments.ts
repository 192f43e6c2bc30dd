import { invalidArgument } from '@navgym/grid';

export function requireWhole(name: string, value: number, most: number): void {
  if (!(Number.isInteger(value) && value >= 0 && value <= most)) {
    throw invalidArgument(name, `a whole number from 0 to ${most}`, value);
  }
}

export function requireSeed(seed: number): void {
  requireWhole('seed', seed, 0xffffffff);
}
