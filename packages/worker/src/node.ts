export { type NodeWorldOptions, openWorld } from './client/open-in-node.js';
export type * from './index.js';
