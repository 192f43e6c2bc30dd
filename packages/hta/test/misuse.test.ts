import { FlowField, hashWorld, Navigator, NavWorld, orderGroup, seededRandom } from '@navgym/hta';
import { expect, it } from 'vitest';
import { at, cell, openWalls, openWorld } from './maps.js';

const HERE = at(1, 1);
const NOWHERE = { x: NaN, y: 1 };
const CIRCLE = { kind: 'circle', ...at(8, 2), radius: 0.4 };

function furnished() {
  const world = openWorld(10, 4);
  return {
    world,
    hero: world.spawn(HERE, at(6, 3)),
    wolf: world.addThreat({ ...at(5, 0), radius: 0.5 }),
    crate: world.addObstacle(CIRCLE),
    link: world.addLink({ from: cell(0, 0), to: cell(9, 0) }),
    field: new FlowField(world, HERE),
  };
}

function expectRefusal(things, misuse, code, text) {
  const before = hashWorld(things.world);
  let error;
  try {
    misuse(things);
  } catch (thrown) {
    error = thrown;
  }
  expect([error?.code, hashWorld(things.world)]).toEqual([code, before]);
  expect(error.message).toMatch(text);
}

const BAD_ARGUMENTS = [
  [/^walls must be a WalkView/, () => new NavWorld([[0]])],
  [/^senseRadius .* got -1/, () => new NavWorld(openWalls(1, 1), { senseRadius: -1 })],
  [/^threatMargin .* got NaN/, () => new NavWorld(openWalls(1, 1), { threatMargin: NaN })],
  [/^planBudget .* got 0/, () => new NavWorld(openWalls(1, 1), { planBudget: 0 })],
  [/^onDiagnostic .* got "log"/, () => new NavWorld(openWalls(1, 1), { onDiagnostic: 'log' })],
  [/^dt .* got -1/, ({ world }) => world.tick(-1)],
  [/^dt .* got undefined/, ({ world }) => world.tick()],
  [/^dt .* got Infinity/, ({ world }) => world.tick(Infinity)],
  [/^type .* got "arrive"/, ({ world }) => world.on('arrive', () => {})],
  [/10×4 grid, got \(1.5, 1\)/, ({ world }) => world.setBlocked(1.5, 1, true)],
  [/^truth must be a 10×4 WalkView, got 3×3/, ({ world }) => world.reveal(openWalls(3, 3), HERE)],
  ...[0, -2, NaN].flatMap((cost) => [
    [new RegExp(`^cost .* got ${cost}`), ({ world }) => world.setCost(1, 1, cost)],
    [new RegExp(`^costs\\[2] .* got ${cost}`), ({ world }) => world.addCostProfile({ 1: 0.5, 2: cost })],
    [new RegExp(`^cost .* got ${cost}`), ({ world }) => world.addLink({ from: cell(0, 0), to: cell(1, 1), cost })],
  ]),
  [/kind .* got 256/, ({ world }) => world.setTerrain(1, 1, 256)],
  [/kind .* got "swamp"/, ({ world }) => world.addCostProfile({ swamp: 2 })],
  [/^to .*10×4.* got \(10, 0\)/, ({ world }) => world.addLink({ from: cell(0, 0), to: cell(10, 0) })],
  [/^from .*10×4.* got \(0, -1\)/, ({ world }) => world.addLink({ from: cell(0, -1), to: cell(1, 0) })],
  [/^from .* got \(undefined/, ({ world }) => world.addLink()],
  [/^to .* got \(2, 2\)/, ({ world }) => world.setOneWay(cell(1, 1), cell(2, 2))],
  [/^shape.radius .* got -1/, ({ world }) => world.addObstacle({ ...CIRCLE, radius: -1 })],
  [/^shape.kind .* got "star"/, ({ world }) => world.addObstacle({ ...CIRCLE, kind: 'star' })],
  [
    /^shape.points\[2].x .* got NaN/,
    ({ world }) => world.addObstacle({ ...HERE, kind: 'polygon', points: [HERE, HERE, NOWHERE] }),
  ],
  [/^point.x .* got NaN/, ({ crate }) => crate.moveTo(NOWHERE)],
  [/radius .* got undefined/, ({ world }) => world.addThreat(HERE)],
  [/^point.x .* got NaN/, ({ wolf }) => wolf.moveTo(NOWHERE)],
  [/^world must be a NavWorld/, () => new Navigator(openWalls(1, 1), HERE)],
  [/x .* got "1"/, ({ world }) => new Navigator(world, { x: '1', y: 1 })],
  [/^radius .* got -0.5/, ({ world }) => new Navigator(world, { ...HERE, radius: -0.5 })],
  ...Object.entries({
    acceleration: 0,
    turnRate: NaN,
    wallMargin: -1,
    category: 1.5,
    avoids: 2 ** 32,
    priority: Infinity,
    tag: '7',
    radius: -1,
    facing: { x: 0, y: 0 },
    costs: {},
  }).flatMap(([name, value]) =>
    [
      ({ world }) => new Navigator(world, { ...HERE, [name]: value }),
      ({ hero }) => (hero[name] = value),
      ({ hero }) => hero.change({ speed: 9, holdGround: true, [name]: value }),
    ].map((misuse) => [new RegExp(`^${name} must be`), misuse]),
  ),
  ...Object.entries({ duration: -1, capacity: 0, allows: 'red' }).map(([name, value]) => [
    new RegExp(`^${name} must be`),
    ({ world }) => world.addLink({ from: cell(0, 0), to: cell(1, 1), [name]: value }),
  ]),
  [/^affects .* got 0.5/, ({ world }) => world.addThreat({ ...HERE, radius: 1, affects: 0.5 })],
  [/^radius .* got -2/, ({ wolf }) => (wolf.radius = -2)],
  [/^target must be another Navigator/, ({ hero }) => hero.approach(hero)],
  [/^target must be another Navigator/, ({ hero }) => hero.approach(HERE)],
  [/^target must be another Navigator/, ({ hero }) => hero.approach(furnished().crate)],
  [/^target.radius .* got 0/, ({ hero }) => hero.approach({ ...CIRCLE, radius: 0 })],
  [/^range .* got -1/, ({ hero, crate }) => hero.approach(crate, { range: -1 })],
  [/^velocity.x .* got NaN/, ({ hero }) => hero.setVelocity(NOWHERE)],
  [/^move.x .* got NaN/, ({ hero }) => hero.moveBy(NOWHERE)],
  [/^formation .* got "wedge"/, ({ hero }) => orderGroup([hero], HERE, { formation: 'wedge' })],
  [/^facing.x .* got NaN/, ({ hero }) => orderGroup([hero], HERE, { facing: NOWHERE })],
  [/^goals.length .* got 0/, ({ field }) => field.setGoals([])],
  [/^category .* got NaN/, ({ world }) => world.navigatorsWithin(HERE, 1, { category: NaN })],
  [/^ids must be/, ({ world }) => world.navigatorIdsWithin(HERE, 1, [])],
  [/^speed .* got NaN/, ({ world }) => new Navigator(world, { ...HERE, speed: NaN })],
  [
    /^costs must be a profile from this world/,
    ({ world }) => world.spawn(HERE, null, { costs: openWorld(1, 1).addCostProfile({}) }),
  ],
  [/^speed .* got -3/, ({ hero }) => Object.assign(hero, { speed: -3 })],
  [/^goal .* got null/, ({ hero }) => hero.setGoal(null)],
  [/^range .* got -1/, ({ hero }) => hero.setGoal(HERE, { range: -1 })],
  [/^point.x .* got NaN/, ({ hero }) => hero.teleport(NOWHERE)],
  [/^point.x .* got NaN/, ({ hero }) => hero.syncPosition(NOWHERE)],
  [/^field .* same world/, ({ hero }) => hero.follow(furnished().field)],
  [/^navigators\[1] .* same world/, ({ hero }) => orderGroup([hero, furnished().hero], HERE)],
  [/^navigators\[0] /, () => orderGroup([null], HERE)],
  [/^goals.length .* got 0/, ({ world }) => new FlowField(world, [])],
  [/^goals\[1].x .* got NaN/, ({ world }) => new FlowField(world, [HERE, NOWHERE])],
  [/^to.x .* got NaN/, ({ world }) => world.findPath(HERE, NOWHERE)],
  [/^radius .* got -1/, ({ world }) => world.findPath(HERE, HERE, { radius: -1 })],
  [/^neighbours .* got 6/, ({ world }) => world.findPath(HERE, HERE, { neighbours: 6 })],
  [/^avoid must be an array/, ({ world }) => world.findPath(HERE, HERE, { avoid: CIRCLE })],
  [/^shape.radius .* got 0/, ({ world }) => world.findPath(HERE, HERE, { avoid: [CIRCLE, { ...CIRCLE, radius: 0 }] })],
  [/^budget .* got NaN/, ({ world }) => world.cellsWithin(HERE, NaN)],
  [/^cells\[1] .* got \(3, 4\)/, ({ world }) => world.wouldCutRoute([cell(3, 3), cell(3, 4)], HERE, HERE)],
  [/^random must be a function, got 7/, ({ world }) => world.randomReachablePoint(HERE, 7)],
  [/^seed .* got 0.5/, () => seededRandom(0.5)],
];

it.each(BAD_ARGUMENTS)('refuses with %s and changes nothing', (text, misuse) => {
  expectRefusal(furnished(), misuse, 'INVALID_ARGUMENT', text);
});

const USES = [
  ['hero', 'Navigator', ['x', 'status', 'path', 'setGoal', 'teleport', 'syncPosition', 'stop', 'remove']],
  ['wolf', 'Threat', ['x', 'moveTo', 'remove']],
  ['crate', 'Obstacle', ['moveTo', 'remove']],
  ['link', 'Link', ['remove']],
  ['field', 'FlowField', ['costAt', 'directionAt', 'remove']],
];

it.each(USES)('refuses every use of a removed %s, even once another has its id', (name, kind, members) => {
  const things = furnished();
  const handle = things[name];
  handle.remove();
  things.world.spawn(HERE);
  things.world.addThreat({ ...HERE, radius: 1 });
  for (const member of members)
    expectRefusal(things, () => handle[member](HERE), 'REMOVED', `${kind} ${handle.id} has been removed`);
});

it('refuses a removed field or group member before it gives any order', () => {
  const things = furnished();
  const gone = things.world.spawn(HERE);
  for (const handle of [gone, things.field]) handle.remove();
  expectRefusal(things, ({ hero, field }) => hero.follow(field), 'REMOVED', /^FlowField/);
  expectRefusal(things, ({ hero }) => orderGroup([hero, gone], HERE), 'REMOVED', /^Navigator/);
});
