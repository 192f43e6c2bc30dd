import { pathToFileURL } from 'node:url';
import { describe } from 'vitest';
import { checkoutCopy } from './copy-checkout.js';
import { testInstalledProduct } from './installed-product.js';

describe('installed from git', () => {
  const repository = checkoutCopy();
  testInstalledProduct('navgym/', async () => {
    await repository.create();
    return [`git+${pathToFileURL(repository.folder)}`];
  });
});
