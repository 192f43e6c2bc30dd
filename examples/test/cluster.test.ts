import { Client } from 'colyseus.js';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { noRedis } from '../../tooling/redis.js';
import { freePort, run, startRedis, startServer } from './processes.js';

const PATIENCE = { timeout: 60_000, interval: 100 };
const until = (read) => expect.poll(read, PATIENCE);

/** The meadow in one process and the crypt in another. A long lease keeps them there on a busy machine. */
async function startCluster(lease) {
  const url = await startRedis();
  const serve = async (zone) =>
    startServer(['--redis', url, '--port', `${await freePort()}`, '--open', zone, '--lease', `${lease}`]);
  const first = await serve('meadow');
  const second = await serve('crypt');
  const redis = new Redis(url).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  const saved = async (zone) => JSON.parse((await redis.hget(`navgym:zone:${zone}`, 'roster')) ?? '[]');
  return { first, second, redis, saved };
}

async function join({ url }, zone, player) {
  const room = await vi.waitFor(() => new Client(url).joinOrCreate(zone, { player }), PATIENCE);
  const seen = { moved: undefined, hasLeft: false };
  room.onMessage('moved', (next) => Object.assign(seen, { moved: next }));
  room.onLeave(() => Object.assign(seen, { hasLeft: true }));
  const host = `ws://${new URL(room.connection.transport.ws.url).host}`;
  const unit = (name = player) => room.state.units?.get(name)?.toJSON();
  return { room, seen, host, unit, players: () => [...(room.state.units?.keys() ?? [])].sort() };
}

describe.skipIf(noRedis)('two processes on one Redis', { timeout: 300_000 }, () => {
  it('hand units over from one to the other, with none lost or doubled', async () => {
    const { first, second, saved } = await startCluster(600);
    const names = Array.from({ length: 6 }, (_, i) => `walker${i}`);
    const walkers = await Promise.all(names.map((name) => join(second, 'meadow', name)));
    const watcher = await join(first, 'crypt', 'watcher');
    expect([walkers[0].host, watcher.host]).toEqual([first.url, second.url]);

    for (const [i, { room }] of walkers.entries())
      room.send('order', { x: 5 + 1.5 * (i % 2), y: 1 + 1.5 * (i >> 1), zone: 'crypt' });
    await until(() => walkers.map(({ seen }) => seen.moved)).toEqual(names.map(() => 'crypt'));
    await until(() => names.map((name) => watcher.unit(name)?.status)).toEqual(names.map(() => 'arrived'));
    await until(async () => (await saved('crypt')).map(({ player }) => player).sort()).toEqual([...names, 'watcher']);
    expect([walkers[0].players(), await saved('meadow')]).toEqual([[], []]);

    // Asking for the wrong zone makes no second unit.
    const astray = await join(first, 'meadow', 'walker0');
    await until(() => astray.seen.moved).toBe('crypt');
    expect(astray.players()).toEqual([]);

    const trip = await run('colyseus/client.ts', second.url, 'meadow', '9.5', '2.5', 'cave');
    expect(trip).toBe('arrived at (9.5, 2.5) in cave');
  });

  it('open the zone of a killed process from its last save, with no client asking', async () => {
    const { first, second, redis, saved } = await startCluster(600);
    const sitter = await join(second, 'meadow', 'sitter');
    sitter.room.send('order', { x: 8.5, y: 0.5 });
    await until(() => sitter.unit()).toEqual({ x: 8.5, y: 0.5, status: 'arrived' });
    const walker = await join(second, 'meadow', 'walker');
    walker.room.send('order', { x: 5.5, y: 2.5, zone: 'crypt' });
    await until(() => walker.unit()?.status === 'moving' || walker.seen.moved === 'crypt').toBe(true);
    // A join is answered only after a save.
    await join(second, 'meadow', 'latecomer');
    first.child.kill('SIGKILL');
    await until(() => sitter.seen.hasLeft).toBe(true);
    const deadRoom = await redis.hget('navgym:zone:meadow', 'owner');
    await redis.pexpire('navgym:lease:meadow', 100);

    await until(() => redis.hget('navgym:zone:meadow', 'owner')).not.toBe(deadRoom);
    await until(async () => (await saved('crypt')).map(({ player }) => player)).toEqual(['walker']);
    const [back, arrived] = [await join(second, 'meadow', 'sitter'), await join(second, 'crypt', 'walker')];
    expect(back.host).toBe(second.url);
    await until(() => arrived.unit()).toEqual({ x: 5.5, y: 2.5, status: 'arrived' });
    await until(() => back.unit()).toEqual({ x: 8.5, y: 0.5, status: 'arrived' });
    expect([back.players(), arrived.players()]).toEqual([['latecomer', 'sitter'], ['walker']]);
  });

  it('replace a process that has stalled for its lease, and it gives way when it wakes', async () => {
    const { first, second, redis } = await startCluster(3);
    const before = await join(second, 'meadow', 'sleeper');
    const stalled = before.host === first.url ? first : second;
    const other = stalled === first ? second : first;
    stalled.child.kill('SIGSTOP');
    await until(() => redis.hget('navgym:zone:meadow', 'owner')).not.toBe(before.room.roomId);
    const after = await join(other, 'meadow', 'newcomer');
    stalled.child.kill('SIGCONT');
    await until(() => before.seen.hasLeft).toBe(true);
    await until(() => stalled.output()).toContain('Closing meadow: another room has taken it over');
    await until(() => after.players()).toEqual(['newcomer', 'sleeper']);
  });
});
