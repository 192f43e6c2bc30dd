import { describe, expect, it } from 'vitest';
import { VOXEL_WALKER, VoxelWorld } from '../src/voxels.js';
import { at } from './worlds.js';

const MARKS = ' #~HmD';
const types = {
  1: 'solid',
  2: 'liquid',
  3: 'climbable',
  4: { kind: 'solid', enterCost: 5 },
  5: { kind: 'air', requires: ['key'] },
};

/** One row of blocks, seen from the side. */
function side(rows, options = {}) {
  const blocks = [...rows].reverse().flatMap((row) => [...row].map((mark) => MARKS.indexOf(mark)));
  return new VoxelWorld({ size: at(rows[0].length, 1, rows.length), blocks, types, ...options });
}

const kinds = ({ lease }) => [...new Set(lease.route.waypoints.map(({ move }) => move))];
const unable = { agent: { ...VOXEL_WALKER, capabilities: [] } };
const flat = (_x, _y, z) => Number(z === 0);

describe('a voxel world', () => {
  it('lets walkers swim across water and climb out of it, if they can', () => {
    const world = side(['      ', '      ', '#~~~~#', '#~~~~#', '######']);
    expect(kinds(world.findPath(at(0, 0, 3), at(5, 0, 3)))).toEqual(['walk', 'drop', 'swim', 'step']);
    expect(world.findPath(at(0, 0, 3), at(3, 0, 1)).status).toBe('success');
    expect(world.findPath(at(0, 0, 3), at(5, 0, 3), unable).status).toBe('no-path');
    const fish = { agent: { radius: 0.2, height: 0.4, media: ['liquid'] } };
    expect(kinds(world.findPath(at(1, 0, 1), at(4, 0, 2), fish))).toEqual(['swim']);
  });

  it('lets walkers climb ladders, and others walk past their feet', () => {
    const world = side(['    ', '    ', ' H##', ' H  ', ' H  ', '####']);
    expect(kinds(world.findPath(at(0, 0, 1), at(3, 0, 4)))).toContain('climb');
    expect([at(3, 0, 4), at(3, 0, 1)].map((to) => world.findPath(at(0, 0, 1), to, unable).status)).toEqual([
      'no-path',
      'success',
    ]);
  });

  it('prices the ground and locks doors', () => {
    const world = side(['  D ', '    ', '#m##']);
    const keyed = { agent: { ...VOXEL_WALKER, capabilities: ['key'] } };
    expect(world.findPath(at(0, 0, 1), at(3, 0, 1), keyed).lease.route.cost).toBe(8);
    expect(world.findPath(at(0, 0, 1), at(3, 0, 1)).status).toBe('no-path');
  });

  it.each([at(6, 1, 4), at(2, 1, 1)])(
    'makes routes stale when their floor is dug out, in chunks of %o',
    (chunkSize) => {
      const world = side(['      ', '      ', '      ', '######'], { chunkSize });
      const [over, beside] = [5, 2].map((x) => world.findPath(at(0, 0, 1), at(x, 0, 1)).lease);
      world.setBlock(at(4, 0, 0), 0);
      expect([world.getBlock(at(4, 0, 0)), over.status]).toEqual([0, 'active']);
      world.step();
      expect([over.status, beside.status]).toEqual(['stale', 'active']);
      expect(world.findPath(at(0, 0, 1), at(5, 0, 1)).status).toBe('no-path');
      world.setBlock(at(4, 0, 1), 1);
      expect(kinds(world.findPath(at(0, 0, 1), at(5, 0, 1)))).toEqual(['walk', 'step', 'drop']);
    },
  );

  it('takes chunks anywhere, in any order, and lets them go', () => {
    const world = new VoxelWorld({ chunkSize: at(4, 4, 1), types });
    const route = (x, options) => world.findPath(at(-3, -1, 1), at(x, -1, 1), options);
    for (const z of [1, 0]) for (const x of [1, -1, 0, 9000]) world.addChunk(at(x, -1, z), flat);
    const [near, far] = [route(2).lease, route(6).lease];
    expect([far.route.cost, route(36_001).status, route(20).status]).toEqual([9, 'no-path', 'invalid-end']);
    expect(route(20, { orNearest: true }).lease.route.cost).toBe(10);
    expect([world.removeChunk(at(1, -1, 0)), world.removeChunk(at(1, -1, 0)), world.hasChunk(at(1, -1, 0))]).toEqual([
      true,
      false,
      false,
    ]);
    expect([route(6).status, near.status, far.status]).toEqual(['invalid-end', 'active', 'stale']);
    world.addChunk(at(1, -1, 0), Array(16).fill(1));
    world.addChunk(at(1, -1, 0), Array(16).fill(4));
    expect([route(6).lease.route.cost, near.status]).toEqual([24, 'active']);
  });

  it('takes rules and links as any map does', () => {
    const rules = [{ id: 'take-off', scope: 'same-cell', toMedium: 'gas' }];
    const world = side(['    ', '#  #'], { rules, chunkSize: at(2, 1, 2) });
    const bird = { agent: { radius: 0.2, height: 0.4, media: ['solid', 'gas'] }, startMedium: 'solid' };
    expect(kinds(world.findPath(at(0, 0, 1), at(3, 0, 1), bird))).toContain('fly');
    const [from, to] = [at(0, 0, 1), at(3, 0, 1)].map((block) => world.addressOf(block));
    world.commitOverlay([{ op: 'set-transition', mapId: from.mapId, transition: { id: 'jump', from, to, cost: 2 } }]);
    expect(world.findPath(at(0, 0, 1), at(3, 0, 1)).lease.route.cost).toBe(2);
  });

  it.each([
    [{ blocks: [0, 1] }, 'blocks.length must be 2 × 2 × 2 = 8'],
    [{ blocks: (x) => x * 9 }, 'the block at (1, 0, 0) must be a number that is listed in types, got 9'],
    [{ blocks: () => undefined }, 'the block at (0, 0, 0) must be'],
    [{ types: { stone: 'solid' } }, "each key of types must be a block's number"],
    [{ types: { 1: 'hard' } }, 'types[1] must be one of solid'],
    [{ size: undefined }, 'size must be an object'],
    [{ chunkSize: at(3, 2, 2) }, 'size must be a whole number of chunks'],
    [{ size: at(2048, 2048, 64), chunkSize: at(16, 16, 64) }, 'the number of chunks of this size must be at most 1569'],
    [{ sise: 1 }, 'each field of options must be one of'],
  ])('refuses %o', (options, message) => {
    expect(() => new VoxelWorld({ size: at(2, 2, 2), blocks: flat, types, ...options })).toThrow(message);
  });

  it('loses nothing to a bad edit', () => {
    const world = side(['  ', '  ', '##']);
    expect(() => world.setBlock(at(2), 1)).toThrow('at must be in a chunk that is loaded');
    expect(() => world.setBlock(at(1), 77)).toThrow('block must be a number that is listed in types');
    expect(() => world.addChunk(at(0), () => 77)).toThrow('the block at (0, 0, 0)');
    expect(world.findPath(at(0, 0, 1), at(1, 0, 1)).status).toBe('success');
  });
});
