// One game that uses every feature, written to run in any engine: it needs no clock, console or I/O.
import {
  FlowField,
  hashWorld,
  Navigator,
  NavWorld,
  orderGroup,
  restoreWorld,
  seededRandom,
  snapshotWorld,
  WalkView,
} from '@navgym/hta';
import { Wanderers } from '@navgym/wander';

const TICKS_A_CHECKPOINT = 1000;

const ROWS = [
  '..........#.............#.......',
  '..........#.............#.......',
  '...##.....#....~~~~.............',
  '...##..........~~~~.............',
  '...............~~~~.....#.......',
  '..........#....~~~~.....#.......',
  '..........#.............#.......',
  '####..#########...#########..###',
  '................................',
  '.......#...........#............',
  '................................',
  '....~~~~~....##.........#.......',
  '....~~~~~....##.................',
  '................................',
  '####vvv###########...###########',
  '...........#..............#.....',
  '...........#..............#.....',
  '..............#...........#.....',
  '..............#.....~~....#.....',
  '...........#........~~....#.....',
];
// Neither is a power of two, so that conversions between cells and world units round.
const CELL_SIZE = 0.7;
const ORIGIN = { x: -3.1, y: 10.3 };
const at = (col, row) => ({ x: ORIGIN.x + col * CELL_SIZE, y: ORIGIN.y + row * CELL_SIZE });
const whole = (random, below) => Math.floor(random() * below);
const anyCell = (random) => ({ col: whole(random, ROWS[0].length), row: whole(random, ROWS.length) });
const anyPoint = (random) => at(random() * ROWS[0].length, random() * ROWS.length);
const pick = (random, list) => list[whole(random, list.length)];

/** What a player might do, and every how many ticks. Each draws only on its `random` and the world. */
const MOVES = [
  [37, (world, random) => pick(random, world.navigators).setGoal(anyPoint(random), { range: whole(random, 2) })],
  [431, (world, random) => orderGroup(world.navigators.slice(1), anyPoint(random))],
  [211, (world, random) => pick(random, world.navigators).follow(world.flowFields[0])],
  [307, (world, random) => pick(random, world.navigators).teleport(anyPoint(random))],
  [353, (world, random) => pick(random, world.navigators).stop()],
  [173, (world, random) => world.obstacles[0].moveTo(anyPoint(random))],
  [139, (world, random) => world.setCost(...Object.values(anyCell(random)), 0.5 + 4 * random())],
  [523, (world, random) => world.setOneWay({ col: 16, row: 7 }, { col: 16, row: 8 }, random() < 0.5)],
  [61, (world, random) => world.setBlocked(...Object.values(anyCell(random)), random() < 0.25)],
  [
    617,
    (world, random) => {
      pick(random, world.navigators).remove();
      spawn(world, random);
    },
  ],
  [
    1213,
    (world, random) => {
      world.flowFields[0].remove();
      new FlowField(world, [anyPoint(random), anyPoint(random)]);
    },
  ],
  [
    911,
    (world, random) => {
      if (world.links.length > 1) world.links[1].remove();
      else world.addLink({ from: { col: 1, row: 1 }, to: { col: 20 + whole(random, 10), row: 10 }, cost: 2 });
    },
  ],
];

function spawn(world, random) {
  const [radius, costs] = pick(random, [[0.2], [0.3, world.costProfiles[0]], [0.4]]);
  return new Navigator(world, {
    ...anyPoint(random),
    radius,
    costs,
    speed: 1 + 2 * random(),
    holdGround: random() < 0.2,
  });
}

export class ScriptedRun {
  readonly eventCounts = { arrived: 0, blocked: 0, resumed: 0, badStart: 0, link: 0 };
  /** The world's hash at every checkpoint so far. The actors are in it, as its threats. */
  hashes = [];
  world;
  private readonly actors;

  constructor() {
    const walls = WalkView.fromRows(ROWS, { cellSize: CELL_SIZE, origin: ORIGIN });
    // So small a budget that plans wait in the queue, and fields stay half repaired, from one tick to the next.
    const world = new NavWorld(walls, { avoidance: true, senseRadius: 8, threatMargin: 0.2, planBudget: 120 });
    ROWS.forEach((line, row) => {
      [...line].forEach((mark, col) => {
        if (mark === '~') world.setTerrain(col, row, 1);
        if (mark === 'v') world.setOneWay({ col, row }, { col, row: row + 1 });
      });
    });
    world.addCostProfile({ 1: 4.5 });
    world.addLink({ from: { col: 29, row: 17 }, to: { col: 2, row: 10 }, twoWay: true });
    world.addObstacle({
      kind: 'polygon',
      ...at(21, 11),
      points: [
        { x: 0, y: -0.6 },
        { x: 0.7, y: 0.4 },
        { x: -0.5, y: 0.5 },
      ],
    });
    new FlowField(world, at(28, 2));
    const homes = [at(16.5, 10.5), at(5.5, 17.5), at(21.5, 3.5)];
    const collider = { kind: 'circle', radius: 0.2 };
    this.actors = new Wanderers(
      walls,
      homes.map((home, id) => ({ id, category: 'actor', collider, ranges: [], ...home })),
      { radius: 3, speed: 1.1 },
    );
    for (const home of homes) world.addThreat({ ...home, radius: 0.9 });
    const random = seededRandom(1);
    for (let count = 0; count < 6; count++) spawn(world, random).setGoal(anyPoint(random));
    this.adopt(world);
  }

  /** Runs up to a tick, calling `between` with the world before each. */
  runTo(lastTick, between = () => {}) {
    const { world, actors } = this;
    while (world.tickCount < lastTick) {
      const tick = world.tickCount + 1;
      const random = seededRandom(tick);
      const dt = tick % 997 === 0 ? 1.5 : 0.02 + 0.03 * random();
      actors.tick(dt);
      for (const threat of world.threats)
        threat.moveTo({ x: actors.positions[2 * threat.id], y: actors.positions[2 * threat.id + 1] });
      for (const [period, move] of MOVES) if (tick % period === 0) move(world, random);
      between(world);
      world.tick(dt);
      if (tick % TICKS_A_CHECKPOINT === 0) this.hashes.push(hashWorld(world));
    }
    return this;
  }

  /** Everything needed to go on, in a form that survives JSON. */
  save() {
    return { world: Array.from(snapshotWorld(this.world)), actors: this.actors.save(), hashes: [...this.hashes] };
  }

  restore(saved, { inPlace = false } = {}) {
    const world = restoreWorld(Uint8Array.from(saved.world), inPlace ? this.world : undefined);
    if (!inPlace) this.adopt(world);
    this.actors.restore(saved.actors);
    this.hashes = [...saved.hashes];
    return this;
  }

  private adopt(world) {
    this.world = world;
    for (const type of Object.keys(this.eventCounts)) world.on(type, () => this.eventCounts[type]++);
    // Orders given from a listener make the order of events part of the result.
    world.on('arrived', ({ navigator }) => {
      if (navigator.id % 2 === 0) navigator.setGoal(anyPoint(seededRandom(8 * world.tickCount + navigator.id)));
    });
  }
}

/** Asks one question that must change nothing, about a body that may have no view of the map yet. */
export function askSomething(world, random) {
  const [from, to] = [anyPoint(random), anyPoint(random)];
  const body = { radius: pick(random, [0, 0.3, 0.4, 0.8]), costs: pick(random, [undefined, world.costProfiles[0]]) };
  pick(random, [
    () => world.findPath(from, to, body),
    () => world.findPath(from, to, { ...body, optimal: true }),
    () => world.findPath(from, to, { ...body, neighbours: 4, avoidThreats: true }),
    () => world.findPath(from, to, { ...body, avoid: [{ kind: 'circle', ...anyPoint(random), radius: 1 }] }),
    () => world.findPathToNearest(from, [to, anyPoint(random)], body),
    () => world.cellsWithin(from, 3, body),
    () => world.isReachable(from, to, body),
    () => world.wouldCutRoute([anyCell(random), anyCell(random)], from, to, body),
    () => world.nearestLegalPoint(from, body),
    () => world.randomReachablePoint(from, random, body),
    () => world.coarseView(body),
    () => world.flowFields[0].directionAt(from),
    () => world.navigators.map(({ path, corridor }) => [path, corridor]),
    () => snapshotWorld(world),
  ])();
}
