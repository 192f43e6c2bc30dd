import { expect, it } from 'vitest';
import { refuse } from '../src/misuse.js';

it('shows little of a long text', () => {
  expect(() => refuse('bytes', 'bytes', 'x'.repeat(5000))).toThrow(`got "${'x'.repeat(100)}"…`);
});
