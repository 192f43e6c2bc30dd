export { importText } from './formats/text.js';
