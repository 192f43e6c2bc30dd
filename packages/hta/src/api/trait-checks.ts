import { invalidArgument, requireNonNegative } from '@navgym/grid';
import { checkedBits } from '../map/categories.js';
import type { Traits } from '../tick/traits.js';

type Checks = { [Name in keyof Traits]: (name: string, value: Traits[Name]) => Traits[Name] };

const CHECKS: Checks = {
  speed: nonNegative,
  holdGround: flag,
  acceleration: limit,
  category: checkedBits,
  avoids: checkedBits,
  priority: finite,
  flying: flag,
  tag: finite,
};

export const TRAIT_NAMES = /* @__PURE__ */ Object.keys(CHECKS) as (keyof Traits)[];

/** Gives the value to store, or throws an error that names the trait. */
export function checkedTrait<Name extends keyof Traits>(name: Name, value: Traits[Name]): Traits[Name] {
  return CHECKS[name](name, value);
}

function flag(_: string, value: boolean): boolean {
  return !!value;
}

function nonNegative(name: string, value: number): number {
  requireNonNegative(name, value);
  return value;
}

function finite(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw invalidArgument(name, 'a finite number', value);
}

function limit(name: string, value: number): number {
  if (typeof value === 'number' && value > 0) return value;
  throw invalidArgument(name, 'a number above 0, or Infinity', value);
}
