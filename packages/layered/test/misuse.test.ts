import { expect, it } from 'vitest';
import { invalidArgument } from '../src/misuse.js';

it('shows little of a long text', () => {
  const { message } = invalidArgument('map', 'an object', 'x'.repeat(5000));
  expect(message).toBe(`map must be an object, got "${'x'.repeat(100)}"…`);
});
