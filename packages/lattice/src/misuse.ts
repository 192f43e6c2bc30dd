/** Makes the error "`name` must be `expected`, got `value`", with the code `INVALID_ARGUMENT`. */
export function invalidArgument(name: string, expected: string, value: unknown): RangeError {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return Object.assign(new RangeError(`${name} must be ${expected}, got ${shown}`), { code: 'INVALID_ARGUMENT' });
}
