import { roundTrip } from './round-trip.js';

roundTrip().then(postMessage, (error) => postMessage(String(error)));
