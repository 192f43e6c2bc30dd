// The script of a Node thread.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { WorldHost } from './host/world-host.js';

expose(new WorldHost(), workerData);
