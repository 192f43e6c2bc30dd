export { mountPanel, type Panel } from './controls/mount-panel.js';
