import type { Plugin } from 'vite';

/** Gives every example's page links to the gallery and to its source. A page that is copied out has neither. */
export const waysOut: Plugin = {
  name: 'ways-out',
  transformIndexHtml(_, { path }) {
    const name = /^\/([^/]+)\/index\.html$/.exec(path)?.[1];
    if (!name) return [];
    const children = `<a href="../index.html">Gallery</a> <a href="../gallery/source.html?example=${name}">Source</a>`;
    return [{ tag: 'div', attrs: { class: 'ways-out' }, children, injectTo: 'body-prepend' }];
  },
};
