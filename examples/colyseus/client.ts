// Joins a zone, gives one order and waits for its outcome: npx tsx examples/colyseus/client.ts [URL] [ZONE] [X] [Y]
import { Client } from 'colyseus.js';
import type { ZoneState } from './state.js';

const [url = 'ws://127.0.0.1:2567', zone = 'meadow', x = '10.5', y = '1.5'] = process.argv.slice(2);
const room = await new Client(url).joinOrCreate<ZoneState>(zone);

const outcome = new Promise<string>((resolve) => {
  room.onMessage('refused', (reason: string) => resolve(`refused: ${reason}`));
  room.onLeave(() => resolve('disconnected'));
  room.onStateChange(({ units }) => {
    const unit = units.get(room.sessionId);
    if (unit?.status === 'arrived' || unit?.status === 'blocked') resolve(`${unit.status} at (${unit.x}, ${unit.y})`);
  });
});
room.send('order', { x: Number(x), y: Number(y) });

console.log(await outcome);
if (room.connection.isOpen) await room.leave();
