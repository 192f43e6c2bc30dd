// Serves each zone as a room: npx tsx examples/colyseus/server.ts
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import { matchMaker, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { zoneRoom } from './zone-room.js';
import { ZONES } from './zones.js';

const { host, port, redis, address } = parseArgs({
  options: {
    host: { type: 'string', default: '127.0.0.1' },
    port: { type: 'string', default: '2567' },
    redis: { type: 'string' },
    address: { type: 'string' },
  },
}).values;

// Processes that are given the same Redis share the zones out between them.
const cluster = redis && {
  presence: new RedisPresence(redis),
  driver: new RedisDriver(redis),
  publicAddress: address ?? `${host}:${port}`,
};
const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false, ...cluster });
for (const [name, zone] of Object.entries(ZONES)) server.define(name, zoneRoom(zone));
// With `create`, a client could open a second copy of a zone.
matchMaker.controller.exposedMethods = ['joinOrCreate'];

await server.listen(Number(port), host);
console.log(`Serving ${Object.keys(ZONES).join(' and ')} at ws://${host}:${(http.address() as AddressInfo).port}`);
