import type { Redis } from 'ioredis';
import type { Commit, Receipt, Save, Store } from './store.js';

// Redis runs a script with nothing in between, which is what makes a hand-over whole.
const CLAIM = `
  local zone, room, leaseMs = unpack(ARGV)
  if not redis.call('SET', 'navgym:lease:' .. zone, room, 'NX', 'PX', leaseMs) then return false end
  redis.call('HSET', 'navgym:zone:' .. zone, 'owner', room)
  return redis.call('HMGET', 'navgym:zone:' .. zone, 'world', 'roster')`;

const COMMIT = `
  local zone, room, leaseMs, world, roster = unpack(ARGV)
  local changes = cjson.decode(ARGV[6])
  if redis.call('HGET', 'navgym:zone:' .. zone, 'owner') ~= room then return false end
  redis.call('SET', 'navgym:lease:' .. zone, room, 'PX', leaseMs)
  redis.call('HSET', 'navgym:zone:' .. zone, 'world', world, 'roster', roster)

  local function send(player, to, ticket)
    redis.call('HSET', 'navgym:whereabouts', player, to)
    redis.call('HSET', 'navgym:tickets:' .. to, player, ticket)
  end
  for _, player in ipairs(changes.admitted) do redis.call('HDEL', 'navgym:tickets:' .. zone, player) end
  for _, player in ipairs(changes.retired) do redis.call('HDEL', 'navgym:whereabouts', player) end
  for _, unit in ipairs(changes.departed) do send(unit.player, unit.zone, unit.ticket) end

  local receipt = { tickets = {}, elsewhere = {} }
  for _, player in ipairs(changes.seeking) do
    local where = redis.call('HGET', 'navgym:whereabouts', player)
    if not where then send(player, zone, '{}') elseif where ~= zone then receipt.elsewhere[player] = where end
  end
  local tickets = redis.call('HGETALL', 'navgym:tickets:' .. zone)
  for i = 1, #tickets, 2 do receipt.tickets[tickets[i]] = tickets[i + 1] end
  return cjson.encode(receipt)`;

/** The store that several processes share. A room that has not saved for `leaseMs` may be replaced. */
export class RedisStore implements Store {
  constructor(
    private readonly redis: Redis,
    private readonly leaseMs: number,
  ) {}

  async claim(zone: string, room: string): Promise<{ save?: Save } | undefined> {
    const reply = (await this.redis.callBuffer('EVAL', CLAIM, 0, zone, room, this.leaseMs)) as Buffer[] | null;
    if (!reply) return undefined;
    const [world, roster] = reply;
    return world ? { save: { world, roster: roster.toString() } } : {};
  }

  async commit(zone: string, room: string, { world, roster, ...changes }: Commit): Promise<Receipt | undefined> {
    // Tickets pass through Lua as text, because it would round their numbers.
    const departed = changes.departed.map((unit) => ({ ...unit, ticket: JSON.stringify(unit.ticket) }));
    const values = [this.leaseMs, Buffer.from(world), roster, JSON.stringify({ ...changes, departed })];
    const reply = (await this.redis.eval(COMMIT, 0, zone, room, ...values)) as string | null;
    if (!reply) return undefined;
    const { tickets, elsewhere } = JSON.parse(reply);
    const parsed = Object.entries<string>(tickets).map(([player, ticket]) => [player, JSON.parse(ticket)]);
    return { tickets: Object.fromEntries(parsed), elsewhere };
  }

  async needsRoom(zone: string): Promise<boolean> {
    if (await this.redis.exists(`navgym:lease:${zone}`)) return false;
    return (await this.redis.exists(`navgym:zone:${zone}`, `navgym:tickets:${zone}`)) > 0;
  }
}
