import { seededRandom } from '@navgym/hta';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished } from 'vitest';
import { noRedis } from '../../tooling/redis.js';
import { MemoryStore } from '../colyseus/memory-store.js';
import { RedisStore } from '../colyseus/redis-store.js';
import { ZoneWorld } from '../colyseus/zone-world.js';
import { ZONES } from '../colyseus/zones.js';
import { startRedis } from './processes.js';

const NAMES = Object.keys(ZONES);
const PLAYERS = Array.from({ length: 8 }, (_, i) => `player${i}`);
const HOUR_MS = 3_600_000;

describe('a zone', () => {
  function meadowWith(player) {
    const zone = new ZoneWorld(ZONES, 'meadow');
    zone.admit(player, {});
    return zone;
  }

  it('takes ten orders at once from each player, and then five a second', () => {
    const zone = meadowWith('eager');
    zone.admit('calm', {});
    const taken = (player) => Array.from({ length: 50 }, () => zone.order(player, { x: 3, y: 3 })).filter((no) => !no);
    expect(taken('eager')).toHaveLength(10);
    expect(zone.order('eager', { x: 3, y: 3 })).toBe('too many orders');
    expect(taken('calm')).toHaveLength(10);
    zone.tick(1, new Set());
    expect(taken('eager')).toHaveLength(5);
  });

  it.each(['moon', '__proto__', 7, null, {}])('refuses a goal in the zone %j', (zone) => {
    expect(meadowWith('lost').order('lost', { x: 1, y: 1, zone })).toBe('no way to that zone');
  });

  it('keeps a unit for a minute after its player is cut off', () => {
    const zone = meadowWith('away');
    zone.admit('here', {});
    zone.tick(59, new Set(['here']));
    expect([...zone.residents.keys()]).toEqual(['away', 'here']);
    zone.tick(2, new Set(['here']));
    expect([[...zone.residents.keys()], zone.save().retired]).toEqual([['here'], ['away']]);
  });
});

/** Sends units to and fro. `mishap` may put another room in a zone's place, just before or after it saves. */
async function travel(store, mishap = async () => {}) {
  const random = seededRandom(5);
  let roomCount = 0;
  const open = async (name) => {
    const id = `room${roomCount++}`;
    return { name, id, zone: new ZoneWorld(ZONES, name, (await store.claim(name, id)).save) };
  };
  const rooms = await Promise.all(NAMES.map(open));
  const save = async ({ name, id, zone }, seeking = []) => {
    const commit = { ...zone.save(), seeking };
    const receipt = await store.commit(name, id, commit);
    for (const [player, ticket] of Object.entries(receipt?.tickets ?? {})) zone.admit(player, ticket);
    return receipt && { ...receipt, departures: commit.departed.length };
  };
  const everyone = () => rooms.flatMap(({ zone }) => [...zone.residents.keys()]).sort();

  await save(rooms[0], PLAYERS);
  expect((await save(rooms[1], PLAYERS)).elsewhere).toEqual(Object.fromEntries(PLAYERS.map((it) => [it, 'meadow'])));
  let handOvers = 0;
  for (let round = 0; round < 300; round++) {
    const index = Math.floor(random() * rooms.length);
    const { zone } = rooms[index];
    for (const player of zone.residents.keys()) {
      if (random() < 0.3) zone.order(player, { x: 6.5, y: 3.5, zone: NAMES[Math.floor(random() * NAMES.length)] });
    }
    for (let tick = 0; tick < 20; tick++) zone.tick(1 / 20, new Set(PLAYERS));
    if (random() < 0.7) handOvers += (await save(rooms[index])).departures;
    if (random() < 0.2) await mishap({ rooms, index, open, save });
    expect(everyone()).toEqual([...new Set(everyone())]);
  }
  for (const room of [...rooms, ...rooms]) await save(room);
  expect(everyone()).toEqual(PLAYERS);
  expect(handOvers).toBeGreaterThan(50);
}

describe('units that travel between zones', () => {
  it('are never lost or doubled in one process', () => travel(new MemoryStore()));

  it.skipIf(noRedis)('are never lost or doubled when rooms are replaced, and the old ones try to save', async () => {
    const redis = new Redis(await startRedis());
    onTestFinished(() => redis.disconnect());
    const store = new RedisStore(redis, HOUR_MS);
    await travel(store, async ({ rooms, index, open, save }) => {
      const old = rooms[index];
      expect([await store.needsRoom(old.name), await store.claim(old.name, 'rival')]).toEqual([false, undefined]);
      await redis.del(`navgym:lease:${old.name}`);
      expect(await store.needsRoom(old.name)).toBe(true);
      rooms[index] = await open(old.name);
      expect(await save(old)).toBeUndefined();
    });
  });
});
