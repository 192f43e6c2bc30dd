export { loadScene, readSceneFile } from './load.js';
export { type SaveOptions, saveScene, writeSceneFile } from './save.js';
