import { roundTrip } from './round-trip.js';

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const fromWorker = new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
Object.assign(window, { results: Promise.all([roundTrip(), fromWorker]) });
