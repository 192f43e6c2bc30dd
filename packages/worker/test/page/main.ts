import { openWorld } from '@navgym/worker';

const startWorker = () => new Worker(new URL('@navgym/worker/thread', import.meta.url), { type: 'module' });

Object.assign(window, { openWorld, startWorker });
