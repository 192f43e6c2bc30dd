import { validateScene } from '@navgym/scene-contract';
import { describe, expect, it } from 'vitest';
import { Gym, MAX_AGENTS, sceneMaterials } from '../src/index.js';
import { distance, NO_FAULT, run, sceneOf } from './scenes.js';

const YARD = [
  '...#....................',
  '...#....................',
  '...#..........#.........',
  '####..........#.........',
  '..............#....W....',
  '..A...........#.........',
  '..............#.........',
  '........b.....#.........',
  '........................',
  '........................',
  '....s...................',
  '........................',
];
const yard = (options = {}) => new Gym(sceneOf(YARD), { audit: true, wanderRadius: 1, ...options });
const positionsOf = (gym) => gym.agents.map(({ x, y }) => [x, y]);

describe('agents', () => {
  it("starts with the scene's own agent, and counts the trip when it follows an order", () => {
    const gym = yard();
    expect(positionsOf(gym)).toEqual([[2.5, 5.5]]);
    gym.order(gym.agents[0], { x: 22, y: 10 });
    run(gym, 15);
    expect(distance(gym.agents[0], { x: 22, y: 10 })).toBeLessThan(0.01);
    expect(gym.statusCounts()).toEqual({ idle: 0, moving: 0, arrived: 1, blocked: 0 });
    expect([gym.trips, gym.seconds]).toEqual([1, 15]);
    expect(gym.audit).toMatchObject(NO_FAULT);
  });

  it('spawns only on legal, connected points outside threats', () => {
    const gym = yard({ agents: 300 });
    expect(gym.agents).toHaveLength(300);
    for (const agent of gym.agents) {
      expect(gym.world.walls.discFits(agent, 0.75)).toBe(true);
      expect(agent.x < 3 && agent.y < 3).toBe(false);
      expect(distance(agent, { x: 19.5, y: 4.5 })).toBeGreaterThan(3.25);
    }
    const near = gym.spawn(20, { around: { x: 8, y: 2 }, within: 2 });
    expect(near.filter((agent) => distance(agent, { x: 8, y: 2 }) <= 2 && gym.isRoaming(agent))).toHaveLength(20);
  });

  it('spawns in the largest room of a scene with no agent, and nowhere in one with no room', () => {
    const rooms = sceneOf(new Array(6).fill('...#.................#...'));
    expect(new Gym(rooms, { agents: 30 }).agents.filter(({ x }) => x > 4 && x < 21)).toHaveLength(30);
    const solid = new Gym(sceneOf(['##', '##']), { agents: 5, roam: true });
    solid.step();
    expect([solid.agents, solid.addAgent({ x: 1, y: 1 })]).toEqual([[], null]);
  });

  it('roams from goal to goal until it is ordered or stopped', () => {
    const gym = yard({ agents: 3, roam: true });
    run(gym, 40);
    expect(gym.trips).toBeGreaterThan(12);
    gym.order(gym.agents[0], { x: 8, y: 2 });
    gym.stop(gym.agents[1]);
    run(gym, 20);
    expect(gym.agents.map((agent) => [agent.status, gym.isRoaming(agent)]).slice(0, 2)).toEqual([
      ['arrived', false],
      ['idle', false],
    ]);
    expect(gym.isRoaming(gym.agents[2])).toBe(true);
  });

  it('gives up a roaming goal that gets walled off', () => {
    const gym = new Gym(sceneOf([`A${'.'.repeat(400)}`]), { radius: 0.4, roam: true });
    expect(gym.agents[0].goal.x).toBeGreaterThan(6);
    gym.setBlocked(5, 0, true);
    run(gym, 15);
    expect(gym.trips).toBeGreaterThan(0);
  });

  it('sends a group to distinct spots', () => {
    const gym = yard({ agents: 6, avoidance: true, wanderSpeed: 0 });
    gym.order(gym.agents, { x: 9, y: 3 });
    run(gym, 30);
    expect(gym.trips).toBe(6);
    const gaps = gym.agents.flatMap((a, at) => gym.agents.slice(0, at).map((b) => distance(a, b)));
    expect(Math.min(...gaps)).toBeGreaterThan(1.4);
  });

  it('sends agents along a flow field, and lets them finish when another replaces it', () => {
    const gym = yard({ agents: 6, wanderSpeed: 0 });
    gym.orderByFlow(gym.agents, { x: 9, y: 3 });
    gym.step();
    expect(gym.orderByFlow(gym.agents.slice(3), { x: 12, y: 10 })).toBe(gym.flowField);
    run(gym, 20);
    gym.agents.forEach((agent, at) => {
      expect(distance(agent, at < 3 ? { x: 9, y: 3 } : { x: 12, y: 10 })).toBeLessThan(1);
    });
    expect(gym.trips).toBe(6);
  });

  it('gives its limits to present and future agents, and refuses bad ones', () => {
    const gym = yard({ agents: 1 });
    Object.assign(gym, { acceleration: 4, turnRate: 2, forwardOnly: true });
    expect(() => Object.assign(gym, { turnRate: 0 })).toThrow(/^turnRate/);
    gym.addAgent({ x: 8, y: 2 });
    expect(gym.agents.map((agent) => [agent.acceleration, agent.turnRate, agent.forwardOnly])).toEqual([
      [4, 2, true],
      [4, 2, true],
    ]);
  });

  it('teleports to a legal point with no streak, changes speed, and removes agents', () => {
    const gym = yard({ agents: 3 });
    const [first, second, third] = gym.agents;
    const landing = gym.teleport(first, { x: 14.4, y: 4 });
    expect(gym.walls.discFits(landing, 0.75)).toBe(true);
    expect([...gym.previousPositions.subarray(0, 2)]).toEqual([landing.x, landing.y]);
    gym.speed = 9;
    gym.removeAgent(second);
    third.remove();
    const fourth = gym.addAgent({ x: 8, y: 2 });
    gym.step();
    expect(gym.agents.map(({ id, speed }) => [id, speed])).toEqual([
      [first.id, 9],
      [fourth.id, 9],
    ]);
    expect(() => gym.stop(second)).toThrow('agent must be a live agent of this gym');
  });

  it('refuses misuse by name', () => {
    const gym = yard();
    expect(() => yard({ agents: MAX_AGENTS + 1 })).toThrow('agents must be a whole number from 0 to 10000');
    expect(() => yard({ stepSeconds: 0 })).toThrow('stepSeconds must be');
    expect(() => gym.spawn(MAX_AGENTS)).toThrow('count must be a whole number from 0 to 9999');
    expect(() => gym.stop(yard().agents[0])).toThrow('agent must be');
    expect(() => gym.setBlocked(-1, 0, true)).toThrow('the cell must be');
    expect(() => gym.setCost(0, 0, 0)).toThrow('cost must be');
    expect(gym.costs.size).toBe(0);
  });
});

describe('time', () => {
  it('takes the steps that are due, and drops a backlog', () => {
    const gym = yard({ stepSeconds: 0.25 });
    gym.order(gym.agents[0], { x: 12, y: 5.5 });
    expect([gym.advance(0.125), gym.alpha, gym.advance(0.4375), gym.alpha]).toEqual([0, 0.5, 2, 0.25]);
    expect(gym.agents[0].x - gym.previousPositions[0]).toBeCloseTo(0.75);
    expect([gym.advance(600), gym.steps]).toEqual([4, 6]);
  });

  it('repeats a run for a seed, and leaves the scene as it was', () => {
    const scene = sceneOf(YARD);
    const ends = [4, 4, 5].map((seed) => {
      const gym = new Gym(scene, { agents: 10, roam: true, seed });
      gym.setBlocked(10, 10, true);
      run(gym, 5);
      return positionsOf(gym);
    });
    expect(ends[1]).toEqual(ends[0]);
    expect(ends[2]).not.toEqual(ends[0]);
    expect(scene).toEqual(sceneOf(YARD));
  });

  it('keeps each threat on its actor, through wandering, dragging and a reset', () => {
    const gym = yard();
    const expectInStep = () => {
      gym.step();
      expect(gym.world.threats.map(({ x, y, radius }) => [x, y, radius])).toEqual([
        [...gym.actors.positions.subarray(0, 2), 2],
      ]);
    };
    run(gym, 1, expectInStep);
    gym.actors.moveTo(0, { x: 8, y: 2 });
    run(gym, 1, expectInStep);
    gym.actors.reset();
    expectInStep();
  });
});

describe('scale', () => {
  it.each([
    ['a captured scene', {}, 0.75, 3],
    ['tiles of size 1', { attributes: { y_axis: 'down' } }, 0.4, 3],
    ['tiles of 32 pixels', { cellSize: 32, attributes: { y_axis: 'down' } }, 12.8, 96],
    ['a robot map', { cellSize: 0.05, attributes: { y_axis: 'up' } }, 0.15, 0.6],
    ['a stated body', { cellSize: 0.05, attributes: { body_radius: '0.3' } }, 0.3, 1.2],
    ['hexagons', { attributes: { body_radius: '2', tile_width: '14', tile_height: '12' } }, 2, 36],
    ['a stated body that makes no sense', { attributes: { body_radius: 'wide' } }, 0.75, 3],
  ])('suits %s', (_, init, radius, speed) => {
    const { settings } = new Gym(sceneOf(['..'], init));
    expect([settings.radius, settings.speed]).toEqual([expect.closeTo(radius), expect.closeTo(speed)]);
    expect(settings.wanderRadius / settings.wanderSpeed).toBeCloseTo(7 / 1.5);
  });

  it('senses 72 tiles on an imported map, so one guard near the agent does not become a hundred', () => {
    const rows = ['AW'.padEnd(40, '.'), '.'.repeat(40)];
    const imported = new Gym(sceneOf(rows, { cellSize: 32, attributes: { y_axis: 'down' } }));
    expect([imported.settings.senseRadius, imported.actorCounts.synthetic]).toEqual([72 * 32, 0]);
    expect(new Gym(sceneOf(rows, { cellSize: 32 })).settings.senseRadius).toBe(72);
  });

  it.each([
    ['door', { y_axis: 'down' }, 1],
    ['resource', { y_axis: 'down' }, 0],
    ['door', { body_radius: '0.4' }, 0],
  ])('with a %s in the doorway and attributes %j, makes %i trips', (category, attributes, trips) => {
    const scene = sceneOf(['A.#..', '..b..', '..#..'], { attributes });
    const entities = scene.entities.map((entity) => (entity.collider ? { ...entity, category } : entity));
    const gym = new Gym({ ...scene, entities }, { audit: true });
    gym.order(gym.agents[0], { x: 4.5, y: 0.5 });
    run(gym, 5);
    expect([gym.trips, gym.audit.clips]).toEqual([trips, 0]);
  });

  it.each([1, 16, 32])('passes a door one tile wide on an imported map with cells of %i', (cellSize) => {
    const scene = sceneOf(['A.#..', '.....', '..#..'], { cellSize, attributes: { y_axis: 'down' } });
    const gym = new Gym(scene, { audit: true });
    gym.order(gym.agents[0], { x: 4.5 * cellSize, y: 0.5 * cellSize });
    run(gym, 3);
    expect([gym.trips, gym.agents[0].x]).toEqual([1, expect.closeTo(4.5 * cellSize)]);
  });
});

describe('editing', () => {
  it('finds the plain path with and without colliders, clearance and edits', () => {
    const gym = new Gym(sceneOf(['.......', '...s...', 'A..b...', '.......', '.......']), { wanderSpeed: 0 });
    const ends = [
      { x: 0.5, y: 1.5 },
      { x: 6.5, y: 1.5 },
    ];
    const lengthWith = (options) => gym.findPlainPath(ends[0], ends[1], { clearance: 0, ...options }).length;
    expect(lengthWith({ colliders: false })).toBeCloseTo(6);
    expect(lengthWith({})).toBeCloseTo(4 + 2 * Math.SQRT2);
    gym.setBlocked(3, 0, true);
    expect(lengthWith({})).toBeCloseTo(2 + 4 * Math.SQRT2);
    expect(lengthWith({ colliders: false })).toBeCloseTo(6);
    expect(lengthWith({ colliders: false, clearance: 0.9 })).not.toBeCloseTo(6);
  });

  it('reports edits, and exports them in a valid scene without synthetic actors', () => {
    const scene = sceneOf(YARD, {
      shapes: { 0: { kind: 'disc', radius: 0.5 } },
      attributes: { 'material.1': '#00ff00 grass' },
    });
    const gym = new Gym(scene, { agents: 4, senseRadius: 6 });
    expect(gym.actorCounts.synthetic).toBeGreaterThan(0);
    const changes = [];
    const stop = gym.onCellChange((...change) => changes.push(change));
    gym.setBlocked(10, 1, true);
    gym.setBlocked(10, 1, true);
    gym.setCost(5, 5, 3);
    stop();
    gym.setBlocked(3, 0, false);
    gym.actors.moveTo(1, { x: 6, y: 9 });
    run(gym, 1);
    expect(changes).toEqual([
      [10, 1, 'wall'],
      [5, 5, 'cost'],
    ]);
    expect([gym.world.costAt(5, 5), [...gym.costs]]).toEqual([3, [[125, 3]]]);

    const edited = gym.toScene();
    const wallId = edited.grid.shapeIds[34];
    expect(validateScene(edited)).toEqual([]);
    expect([edited.grid.blocked[34], edited.grid.blocked[3]]).toEqual([1, 0]);
    expect([edited.grid.shapes[wallId], sceneMaterials(edited)[wallId]]).toEqual([{ kind: 'full' }, undefined]);
    expect(edited.entities).toEqual(
      scene.entities.map((entity, at) => (at === 1 ? { ...entity, x: 6, y: 9 } : entity)),
    );
  });
});
