// The players of load.ts. Each is sent the whole zone, and gives an order every second.
import { seededRandom } from '@navgym/hta';
import { Client } from 'colyseus.js';

const [url, count, side] = process.argv.slice(2);
const random = seededRandom(2);
process.on('disconnect', () => process.exit(0));

for (let i = 0; i < Number(count); i++) {
  const room = await new Client(url).joinOrCreate('plain', { player: `agent${i}` });
  // Decoding every client's copy of the zone would need more cores than the server does.
  if (i > 0) room.serializer.patch = () => {};
  room.onMessage('refused', () => {});
  setInterval(() => room.send('order', { x: Number(side) * random(), y: Number(side) * random() }), 1000);
}
process.send?.('joined');
