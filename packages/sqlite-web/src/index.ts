export { type LoadOptions, loadScene, saveScene, type WasmOptions } from './scene-bytes.js';
export type { SceneSource } from './source.js';
