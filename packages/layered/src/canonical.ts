/** Orders ids by UTF-16 code unit, which no locale changes. */
export function compareIds(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Freezes `value`, leaving out its undefined fields, so that it is deeply equal to its copy through JSON. */
export function frozenRecord<Value extends object>(value: Value): Readonly<Value> {
  return Object.freeze(Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as Value);
}
