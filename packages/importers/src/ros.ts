export { importRos } from './formats/ros.js';
