export { MinHeap } from './min-heap.js';
export { SearchScratch } from './search-scratch.js';
