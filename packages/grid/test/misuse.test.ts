import { expect, it } from 'vitest';
import { invalidArgument } from '../src/index.js';

it.each([
  ['text', 'x'.repeat(5000), `"${'x'.repeat(99)}…`],
  ['list', Array(5000).fill(1), `${'1,'.repeat(50)}…`],
  ['typed array', new Uint8Array(5000), 'a typed array'],
])('shows little of a long %s', (_, value, shown) => {
  expect(invalidArgument('size', 'a number', value).message).toBe(`size must be a number, got ${shown}`);
});
