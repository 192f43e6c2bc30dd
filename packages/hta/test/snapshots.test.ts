import { FlowField, hashWorld, Navigator, NavWorld, orderGroup, restoreWorld, snapshotWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, cell, openWalls, placeOf, twoRooms } from './maps.js';
import { dice, editRandomly, FEATURES, forSeeds, randomWalls } from './random-cases.js';
import { DT, WatchedWorld } from './watched-world.js';

/** Lets the random edits work on a world that was restored, and so is not a `WatchedWorld`. */
const editable = (world) =>
  Object.assign(world, { paint: WatchedWorld.prototype.paint, fill: WatchedWorld.prototype.fill });

function anywhereIn({ walls }, roll) {
  return { x: roll.between(0, walls.width), y: roll.between(0, walls.height) };
}

/** One tick of a game that uses everything. What it does depends only on the seed and the world's state. */
function play(world, seed, kinds) {
  const roll = dice(1000 * seed + world.tickCount);
  const { pick, between } = roll;
  const point = () => anywhereIn(world, roll);
  const body = () => ({ radius: pick([0.3, 0.3, 0.75]), costs: pick([undefined, ...world.costProfiles.slice(0, 2)]) });
  const spawn = () =>
    new Navigator(world, { ...point(), ...body(), speed: between(3, 12), holdGround: roll.random() < 0.2 });
  const actions = [
    () => spawn().setGoal(point()),
    () => world.navigators.map((navigator) => navigator.setGoal(point())),
    () => pick(world.navigators)?.remove(),
    () => pick(world.navigators)?.teleport(point()),
    () => orderGroup(world.navigators.slice(0, 4), point()),
    () => world.addThreat({ ...point(), radius: between(1, 3) }),
    () => pick(world.threats)?.remove(),
    () => world.addObstacle({ kind: 'circle', ...point(), radius: 1 }),
    () => pick(world.obstacles)?.moveTo(point()),
    () => pick(world.obstacles)?.remove(),
    () => spawn().follow(world.flowFields[0] ?? new FlowField(world, [point(), point()], body())),
    () => roll.random() < 0.3 && pick(world.flowFields)?.remove(),
    () => kinds.includes('kinds') && world.addCostProfile({ 1: between(0.5, 4), 3: Infinity }),
    () => editRandomly(editable(world), roll, kinds, 3),
    () => editRandomly(editable(world), roll, kinds, 1),
  ];
  if (world.tickCount === 0) for (let left = 12; left > 0; left--) spawn().setGoal(point());
  if (roll.random() < 0.6) pick(actions)();
  for (const threat of world.threats) if (threat.id % 2) threat.moveTo({ x: threat.x + 0.1, y: threat.y });
  world.tick(0.1);
}

function askEverything(world, roll) {
  const [from, to] = [anywhereIn(world, roll), anywhereIn(world, roll)];
  const body = { radius: roll.pick([0, 0.3, 0.75, 1.2]), costs: roll.pick(world.costProfiles) };
  world.findPath(from, to, body);
  world.findPath(from, to, { ...body, optimal: true, avoidThreats: true });
  world.findPath(from, to, { ...body, avoid: [{ kind: 'circle', ...anywhereIn(world, roll), radius: 3 }] });
  world.findPathToNearest(from, [to], body);
  world.cellsWithin(from, 5, body);
  world.wouldCutRoute([roll.cellIn(world.walls), roll.cellIn(world.walls)], from, to, body);
  world.nearestLegalPoint(to, { ...body, reachableFrom: from });
  world.randomReachablePoint(from, roll.random, body);
  world.coarseView(body).regionsIn();
  roll.pick(world.flowFields)?.directionAt(from);
}

describe.each(FEATURES)('a game with %s, threats, crowds and a tight plan budget', (_, kinds) => {
  const newGame = (seed) => new NavWorld(randomWalls(dice(seed), 2), { avoidance: seed % 2 === 1, planBudget: 400 });

  /** Plays on, and gives the hash after every tenth tick. */
  function hashes(world, seed, ticks, beforeTick = () => {}) {
    return Array.from({ length: ticks / 10 }, () => {
      for (let left = 10; left > 0; left--) {
        beforeTick();
        play(world, seed, kinds);
      }
      return hashWorld(world);
    });
  }

  it('goes on bit for bit in a fresh world, after a rollback, and in a world with another past', () => {
    forSeeds(2, (seed) => {
      const [world, stranger] = [newGame(seed), newGame(seed)];
      hashes(world, seed, 40);
      hashes(stranger, seed + 1, 30);
      const [snapshot, hash] = [snapshotWorld(world), hashWorld(world)];
      const future = hashes(world, seed, 50);
      expect(new Set([hash, ...future]).size).toBe(6);
      for (const into of [undefined, world, stranger]) {
        const restored = restoreWorld(snapshot, into);
        expect([hashWorld(restored), ...hashes(restored, seed, 50)]).toEqual([hash, ...future]);
      }
    });
  });

  it('is not changed by queries', () => {
    forSeeds(2, (seed) => {
      const [asked, roll] = [newGame(seed), dice(seed)];
      const ask = () => roll.random() < 0.3 && askEverything(asked, roll);
      expect(hashes(asked, seed, 70, ask)).toEqual(hashes(newGame(seed), seed, 70));
    });
  });
});

it('restores plans that are still queued, and a rebuild of the long-range guidance that is half done', () => {
  const world = new NavWorld(twoRooms(200, 200, [[190, 192]]).walls, { planBudget: 300 });
  const crew = Array.from({ length: 60 }, (_, row) => new Navigator(world, { ...at(3, 2 + row), speed: 10 }));
  const tickOn = (copy) => {
    for (let left = 20; left > 0; left--) copy.tick(DT);
    return hashWorld(copy);
  };
  for (let row = 60; row < 70; row++) world.setBlocked(100, row, false);
  for (const hero of crew) hero.setGoal(at(195, 5));
  world.tick(DT);
  expect(crew.at(-1).path).toEqual([]);
  for (let round = 0; round < 8; round++) {
    expect(tickOn(restoreWorld(snapshotWorld(world)))).toBe(tickOn(world));
    for (const hero of crew.slice(0, 5)) hero.setGoal(at(195, 100 * (round % 2) + 50));
  }
});

describe('handles', () => {
  const furnish = (world, col) => ({
    hero: new Navigator(world, { ...at(col, 2), radius: 0.3, speed: 2 }),
    wolf: world.addThreat({ ...at(col, 15), radius: 1 }),
    crate: world.addObstacle({ kind: 'box', ...at(col, 9), halfWidth: 0.4, halfHeight: 0.4 }),
    link: world.addLink({ from: cell(col, 18), to: cell(col, 19) }),
    field: new FlowField(world, at(col, 5)),
  });
  const handlesIn = (world) => [
    ...world.navigators,
    ...world.threats,
    ...world.obstacles,
    ...world.links,
    ...world.flowFields,
  ];

  it('of a fresh world have the ids and values that they had', () => {
    const world = new NavWorld(openWalls(20, 20), { senseRadius: 9, threatMargin: 2, avoidance: true });
    const [gone, kept] = [furnish(world, 2), furnish(world, 6)];
    for (const handle of Object.values(gone)) handle.remove();
    const copy = restoreWorld(snapshotWorld(world));
    const [hero, wolf, crate, link, field] = handlesIn(copy);
    expect(handlesIn(copy).map(({ id }) => id)).toEqual(Object.values(kept).map(({ id }) => id));
    expect([copy.senseRadius, copy.threatMargin, copy.avoidance]).toEqual([9, 2, true]);
    expect([placeOf(hero), hero.radius, placeOf(wolf), link.to, field.goals]).toEqual([
      at(6, 2),
      0.3,
      at(6, 15),
      cell(6, 19),
      [at(6, 5)],
    ]);
    crate.remove();
    expect([copy.walls.isBlocked(6, 9), world.walls.isBlocked(6, 9)]).toEqual([false, true]);
  });

  it('and listeners outlive a rollback, but those made since are dead for good', () => {
    const world = new WatchedWorld(openWalls(20, 20));
    const old = furnish(world, 2);
    old.hero.setGoal(at(4, 2));
    const snapshot = snapshotWorld(world);
    const young = furnish(world, 8);
    world.run(2);
    expect(restoreWorld(snapshot, world) === world).toBe(true);
    expect(handlesIn(world).map((handle) => Object.values(old).indexOf(handle))).toEqual([0, 1, 2, 3, 4]);
    expect([placeOf(old.hero), world.tickCount, world.walls.isBlocked(8, 9)]).toEqual([at(2, 2), 0, false]);
    furnish(world, 8);
    for (const handle of Object.values(young)) expect(() => handle.remove()).toThrow('has been removed');
    world.run(2);
    expect(world.eventsOf(old.hero)).toEqual(['arrived', 'arrived']);
  });
});

describe('bytes', () => {
  function saved(width = 12) {
    const world = new NavWorld(openWalls(width, 9));
    new Navigator(world, at(2, 2)).setGoal(at(9, 6));
    world.tick(DT);
    return { world, bytes: snapshotWorld(world) };
  }

  function codeOf(bytes, into) {
    try {
      restoreWorld(bytes, into);
    } catch (error) {
      return error.code;
    }
  }

  it.each([
    ['nothing', () => undefined, 'NOT_A_SNAPSHOT'],
    ['an empty array', () => new Uint8Array(0), 'NOT_A_SNAPSHOT'],
    ['text', () => new TextEncoder().encode('{ "walls": [], "navigators": [] }'), 'NOT_A_SNAPSHOT'],
    ['a newer format', (bytes) => bytes.fill(200, 4, 5), 'SNAPSHOT_TOO_NEW'],
    ['a snapshot cut short', (bytes) => bytes.slice(0, -9), 'SNAPSHOT_CORRUPT'],
    ['a snapshot cut off in its header', (bytes) => bytes.slice(0, 10), 'SNAPSHOT_CORRUPT'],
    ['a snapshot with more after it', (bytes) => Uint8Array.of(...bytes, 0), 'SNAPSHOT_CORRUPT'],
    ['another grid', () => saved(13).bytes, 'SNAPSHOT_MISMATCH'],
  ])('of %s are refused, and the world stays as it was', (_, spoil, code) => {
    const { world, bytes } = saved();
    world.tick(DT);
    const before = hashWorld(world);
    expect([codeOf(spoil(bytes), world), hashWorld(world)]).toEqual([code, before]);
  });

  it('with any one of them damaged are refused', () => {
    const { bytes } = saved();
    const damaged = (index) => bytes.map((byte, at) => (at === index ? byte ^ (1 << (index % 8)) : byte));
    expect(
      [...bytes.keys()].filter((index) => index % 7 === 0 && !codeOf(damaged(index))?.includes('SNAPSHOT')),
    ).toEqual([]);
  });

  it('are read from an unaligned Buffer, and are not kept', () => {
    const { world, bytes } = saved();
    const buffer = Buffer.concat([Buffer.of(1), bytes]).subarray(1);
    const copy = restoreWorld(buffer);
    buffer.fill(0);
    expect(hashWorld(copy)).toBe(hashWorld(world));
  });
});
