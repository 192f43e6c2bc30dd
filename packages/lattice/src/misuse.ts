/** Characters of a wrong value that a message shows. */
const LONGEST_SHOWN = 100;

/** Makes the error "`name` must be `expected`, got `value`", with the code `INVALID_ARGUMENT`. */
export function invalidArgument(name: string, expected: string, value: unknown): RangeError {
  const text =
    typeof value === 'string' ? JSON.stringify(value) : ArrayBuffer.isView(value) ? 'a typed array' : String(value);
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  return Object.assign(new RangeError(`${name} must be ${expected}, got ${shown}`), { code: 'INVALID_ARGUMENT' });
}
