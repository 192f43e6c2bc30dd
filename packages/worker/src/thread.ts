// The script of a Web Worker.
import { expose } from 'comlink';
import { WorldHost } from './host/world-host.js';

expose(new WorldHost());
