import { FlowField, hashWorld, Navigator, NavWorld, restoreWorld, snapshotWorld, WalkView, warmUp } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { at, openWalls, openWorld } from './maps.js';
import { dice, forSeeds } from './random-cases.js';
import { distance } from './step-rules.js';

describe('a threat that moves in steps', () => {
  it.each([15, 30, 90])('every %s ticks leaves a far agent alone, and is given way to in time', (ticks) => {
    const world = openWorld(70, 30);
    const guard = world.addThreat({ ...at(10, 15), radius: 3 });
    const idler = world.spawn(at(40, 15));
    for (let tick = 1; guard.x < 50; tick++) {
      if (tick % ticks === 0) guard.moveTo({ x: guard.x + 1, y: guard.y });
      world.tick(1 / 30);
      if (guard.x < 30) expect(world.walked(idler)).toBe(0);
      expect(distance(idler, guard)).toBeGreaterThan(3);
    }
  });
});

it('gives way early to one fast threat among slow ones', () => {
  const world = openWorld(120, 40);
  const strollers = [5, 15, 25].map((y) => world.addThreat({ x: 110, y, radius: 1 }));
  const arrow = world.addThreat({ x: 0, y: 20, radius: 1 });
  const idler = world.spawn(at(90, 20));
  for (let tick = 0; tick < 100; tick++) {
    for (const threat of strollers) threat.moveTo({ x: threat.x, y: threat.y + 0.03 });
    arrow.moveTo({ x: arrow.x + 1, y: 20 });
    world.tick(1 / 30);
    expect(distance(idler, arrow)).toBeGreaterThan(arrow.radius);
  }
});

it('plans escapes under the budget, and gives everyone a turn', () => {
  const notes = [];
  const world = new NavWorld(openWalls(80, 80), { planBudget: 4000, onDiagnostic: (note) => notes.push(note) });
  const crowd = Array.from(
    { length: 25 },
    (_, i) => new Navigator(world, at(36 + 2 * (i % 5), 36 + 2 * Math.floor(i / 5))),
  );
  world.addThreat({ x: 40, y: 40, radius: 25 });
  for (let tick = 0; tick < 150; tick++) world.tick(1 / 30);
  const escapes = notes.filter(({ kind }) => kind === 'escape');
  const workOf = (tick) => escapes.filter((note) => note.tick === tick).reduce((sum, { work }) => sum + work, 0);
  expect(Math.max(...escapes.map(({ tick }) => workOf(tick)))).toBeLessThan(4000);
  expect(new Set(escapes.map(({ navigator }) => navigator)).size).toBe(crowd.length);
});

/** Rooms of 15×15 cells, with a door in the middle of each wall. */
function rooms(side, options) {
  const isWall = (along, across) => across % 16 === 0 && Math.abs((along % 16) - 8) > 1;
  const blocked = Uint8Array.from({ length: side * side }, (_, cell) => {
    const [col, row] = [cell % side, Math.floor(cell / side)];
    return +(isWall(col, row) || isWall(row, col));
  });
  return new NavWorld(WalkView.fromBlocked({ width: side, height: side, blocked }), options);
}

describe('the work of 100 orders', () => {
  const inRoom = (roll) => at(16 * roll.below(16) + 2 + roll.below(12), 16 * roll.below(16) + 2 + roll.below(12));
  const keep = at(136, 136);

  function workWith(prepare, order = (agent, roll) => agent.setGoal(inRoom(roll))) {
    let work = 0;
    const world = rooms(256, { onDiagnostic: (note) => (work += note.work) });
    prepare(world, dice(2));
    const roll = dice(1);
    for (let i = 0; i < 100; i++) order(new Navigator(world, { ...inRoom(roll), radius: 0.4 }), roll);
    for (let tick = 0; tick < 30; tick++) world.tick(1 / 60);
    const unplanned = world.navigators.filter(({ path, corridor }) => path.length + corridor.length === 0);
    expect(unplanned.filter(({ status }) => status === 'moving').length).toBe(0);
    return work;
  }

  function ring(world) {
    for (const [across, down] of [-4, 0, 4].flatMap((across) => [-4, 0, 4].map((down) => [across, down])))
      if (across !== 0 || down !== 0) world.addThreat({ x: keep.x + across, y: keep.y + down, radius: 2 });
    new Navigator(world, { ...at(120, 136), radius: 0.4 }).setGoal(keep);
  }

  const uses = {
    '100 links': [
      (world, roll) => {
        for (let i = 0; i < 100; i++)
          world.addLink({ from: world.walls.cellAt(inRoom(roll)), to: world.walls.cellAt(inRoom(roll)), twoWay: true });
      },
    ],
    'a cost on every cell': [
      (world, roll) => {
        for (let cell = 0; cell < 256 * 256; cell++) world.setCost(cell & 255, cell >> 8, roll.between(1, 3));
      },
    ],
    'a cheap road': [
      (world) => {
        for (let col = 0; col < 256; col++) world.setCost(col, 8, 0.1);
      },
    ],
    'a goal that threats shut in': [ring, (agent) => agent.setGoal(keep)],
  };

  it.each(Object.keys(uses))('is at most six times as much with %s', (name) => {
    expect(workWith(...uses[name])).toBeLessThan(6 * workWith(() => {}));
  });
});

it('serves a fresh order ahead of agents that only look again', () => {
  const world = rooms(128, { planBudget: 200 });
  const guard = world.addThreat({ ...at(72, 72), radius: 6 });
  const waiting = Array.from({ length: 60 }, (_, i) => new Navigator(world, { ...at(56, 66 + i / 5), radius: 0.4 }));
  for (const agent of waiting) agent.setGoal(at(72, 72));
  const hero = new Navigator(world, { ...at(8, 8), radius: 0.4 });
  for (let tick = 0; tick < 900; tick++) {
    guard.moveTo({ x: guard.x + (tick % 2 ? 0.001 : -0.001), y: guard.y });
    world.tick(1 / 30);
  }
  hero.setGoal(at(120, 120));
  for (let tick = 0; tick < 3; tick++) world.tick(1 / 30);
  expect(hero.path).not.toEqual([]);
});

it('takes a cheap road that is well out of its way, and a link that is newer than the landmarks', () => {
  const world = rooms(256);
  for (let col = 0; col < 256; col++) world.setCost(col, 8, 0.1);
  const [from, to] = [at(8, 56), at(248, 56)];
  expect(world.findPath(from, to).cost).toBeLessThan(1.05 * world.findPath(from, to, { optimal: true }).cost);
  const link = world.addLink({ from: { col: 4, row: 84 }, to: { col: 244, row: 84 } });
  expect(world.findPath(from, to).links.map((taken) => taken.link)).toEqual([link]);
});

it('knows which parts of a large map are joined, as the doors between them open and shut', () => {
  const world = new NavWorld(openWalls(600, 300));
  const walls = [127, 256, 450];
  for (const col of walls) for (let row = 0; row < 300; row++) world.setBlocked(col, row, true);
  const isOpen = walls.map(() => false);
  const roll = dice(3);
  for (let toggles = 0; toggles < 40; toggles++) {
    const door = roll.below(3);
    isOpen[door] = !isOpen[door];
    world.setBlocked(walls[door], 127 + door, !isOpen[door]);
    const reached = [200, 300, 500].map((col) => world.isReachable(at(5, 5), at(col, 290)));
    expect(reached).toEqual(isOpen.map((_, last) => isOpen.slice(0, last + 1).every(Boolean)));
  }
});

it('finds shortest 4-way paths over long distances, before and after edits', () => {
  forSeeds(4, (seed) => {
    const roll = dice(seed);
    const world = rooms(128);
    for (let trip = 0; trip < 30; trip++) {
      for (let edits = trip % 3 === 0 ? 300 : 0; edits > 0; edits--)
        world.setBlocked(roll.below(128), roll.below(128), trip < 24);
      for (let tick = 0; tick < 40; tick++) world.tick(0.1);
      const from = world.nearestLegalPoint(at(roll.below(20), roll.below(128)), { radius: 0.49 });
      const { col, row, cost } = world.cellsWithin(from, 60 + roll.below(100), { neighbours: 4 }).at(-1);
      const start = world.walls.cellAt(from);
      expect(world.findPath(at(start.col, start.row), at(col, row), { neighbours: 4 }).length).toBe(cost);
    }
  });
});

it.each([
  [256, 9],
  [9, 256],
  [63, 65],
])('finds shortest 4-way paths on a map of %s×%s, with walls from side to side', (width, height) => {
  forSeeds(6, (seed) => {
    const roll = dice(seed);
    const world = openWorld(width, height);
    for (let walls = 0; walls < 12; walls++) {
      const { col, row } = roll.cellIn(world.walls);
      const gap = roll.below(2);
      world.fill(roll.below(2) ? [gap, row, width - 2 + gap, row] : [col, gap, col, height - 2 + gap]);
      world.fill([Math.max(0, col - 1), Math.max(0, row - 1), col, row], false);
    }
    const { col, row } = roll.cellIn(world.walls);
    world.setBlocked(col, row, false);
    const reached = world.cellsWithin(at(col, row), 1e6, { neighbours: 4 });
    for (const goal of [reached.at(-1), ...Array.from({ length: 20 }, () => roll.pick(reached))]) {
      const { points, length } = world.findPath(at(col, row), at(goal.col, goal.row), { neighbours: 4 });
      expect([length, points.length]).toEqual([goal.cost, goal.cost + 1]);
      expect(points.filter(({ x, y }) => world.walls.isBlocked(x - 0.5, y - 0.5))).toEqual([]);
    }
  });
});

it('finds the same paths whether or not an edit has been made and undone', () => {
  const [fresh, edited] = [rooms(128), rooms(128)];
  const roll = dice(4);
  for (let trip = 0; trip < 20; trip++) {
    const [from, to] = [at(4, 4 + 16 * roll.below(8)), at(124, 4 + 16 * roll.below(8))];
    expect(edited.findPath(from, to)).toEqual(fresh.findPath(from, to));
    for (const isBlocked of [true, false]) edited.setBlocked(66, 66, isBlocked);
  }
});

it('leads round a large guard, and to its rim for a goal under it', () => {
  const world = rooms(256);
  const guard = world.addThreat({ x: 128, y: 128, radius: 70 });
  const trips = [8, 72, 136, 200].flatMap((row) => [at(248, 248 - row), at(120, 136)].map((goal) => ({ row, goal })));
  const agents = trips.map(({ row }) => new Navigator(world, { ...at(8, row), radius: 0.4, speed: 20 }));
  for (const agent of agents) agent.setGoal(trips[agent.id].goal);
  for (let tick = 0; tick < 400; tick++) {
    world.tick(0.1);
    expect(Math.min(...agents.map((agent) => distance(agent, guard)))).toBeGreaterThan(70);
  }
  for (const agent of agents) {
    const { goal } = trips[agent.id];
    expect(agent.status).toBe('arrived');
    expect(distance(agent, goal)).toBeLessThanOrEqual(Math.max(0, 73 - distance(goal, guard)));
  }
});

it('leaves a flow field that has caught up out of snapshots, and still restores it', () => {
  const world = rooms(128);
  const before = snapshotWorld(world).length;
  const field = new FlowField(world, at(8, 8));
  const [bytes, cost] = [snapshotWorld(world), field.costAt(at(120, 8))];
  expect(bytes.length - before).toBeLessThan(200);
  for (const row of [7, 8, 9]) world.setBlocked(16, row, true);
  while (world.tickCount === 0 || field.repairing) world.tick(0.1);
  expect(field.costAt(at(120, 8))).toBeGreaterThan(cost);
  restoreWorld(bytes, world);
  expect([field, restoreWorld(bytes).flowFields[0]].map((each) => each.costAt(at(120, 8)))).toEqual([cost, cost]);
});

it('gives the same results after warmUp', () => {
  const play = () => {
    const world = rooms(64);
    new Navigator(world, at(8, 8)).setGoal(at(56, 40));
    for (let tick = 0; tick < 50; tick++) world.tick(0.1);
    return hashWorld(world);
  };
  const cold = play();
  warmUp();
  expect(play()).toBe(cold);
});

it('does no more work for an agent that guards shut in when its goal is far off', () => {
  const workFor = (side) => {
    let most = 0;
    const world = new NavWorld(openWalls(side, side), { onDiagnostic: ({ work }) => (most = Math.max(most, work)) });
    for (const [x, y] of [
      [14, 4],
      [12, 12],
      [4, 14],
    ])
      world.addThreat({ x, y, radius: 5 });
    const captive = new Navigator(world, at(3, 3));
    captive.setGoal(at(side - 3, side - 3));
    for (let tick = 0; tick < 100; tick++) world.tick(0.1);
    expect(captive.status).toBe('blocked');
    return most;
  };
  expect(workFor(1024)).toBeLessThan(1.5 * workFor(128));
});
