import { WalkView } from '@navgym/grid';
import { SceneBuilder } from '@navgym/scene-contract';
import { describe, expect, it } from 'vitest';
import { Wanderers } from '../src/index.js';
import { overlapOf } from './overlap.js';

const ROOMS = ['############', '#....#.....#', '#....#..#..#', '#....#.....#', '#....#.....#', '############'];
const circle = { kind: 'circle', radius: 0.75 };
const box = { kind: 'box', halfWidth: 0.9, halfHeight: 0.3 };
const field = WalkView.fromBlocked({ width: 60, height: 60, blocked: new Uint8Array(3600) });

function actorsOf(...inits) {
  const builder = new SceneBuilder({ rows: ['.'] });
  for (const init of inits) builder.addEntity({ category: 'actor', ...init });
  return builder.build().entities;
}

const pointOf = (column, index = 0) => ({ x: column[2 * index], y: column[2 * index + 1] });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function run(actors, seconds, each = () => {}, dt = 1 / 30) {
  for (let tick = 0; tick < seconds / dt; tick++) {
    actors.tick(dt);
    each();
  }
}

describe('wandering', () => {
  it('walks at 1.5 units a second within 7 units of home', () => {
    const actors = new Wanderers(field, actorsOf({ x: 30, y: 30 }));
    let farthest = 0;
    let longestStep = 0;
    run(actors, 300, () => {
      farthest = Math.max(farthest, distance(pointOf(actors.positions), { x: 30, y: 30 }));
      longestStep = Math.max(longestStep, distance(pointOf(actors.positions), pointOf(actors.previousPositions)));
    });
    expect(farthest).toBeGreaterThan(6.9);
    expect(farthest).toBeLessThanOrEqual(7);
    expect(longestStep).toBeCloseTo(1.5 / 30, 9);
  });

  it('picks a new direction every 0.8 to 3.2 s', () => {
    const actors = new Wanderers(field, actorsOf({ x: 30, y: 30 }), { radius: 100, speed: 0.1 });
    const walks = [];
    let last = { x: 0, y: 0 };
    run(actors, 400, () => {
      const [x, y] = actors.positions.map((value, axis) => value - actors.previousPositions[axis]);
      if (distance({ x, y }, last) > 1e-9) walks.push(0);
      walks[walks.length - 1] += 1 / 30;
      last = { x, y };
    });
    const whole = walks.slice(1, -1);
    expect(Math.min(...whole)).toBeGreaterThanOrEqual(0.8);
    expect(Math.min(...whole)).toBeLessThan(0.95);
    expect(Math.max(...whole)).toBeGreaterThan(3.05);
    expect(Math.max(...whole)).toBeLessThan(3.24);
  });

  it.each([
    ['a circle', circle, 1 / 30],
    ['a box', box, 1 / 30],
    ['no collider', null, 1 / 30],
    ['a circle in very long ticks', circle, 30],
  ])('keeps an actor with %s in its room and out of walls', (_, collider, dt) => {
    const walls = WalkView.fromRows(ROOMS, { cellSize: 2, origin: { x: -10, y: 4 } });
    const actors = new Wanderers(walls, actorsOf({ x: -4, y: 10, collider }), { radius: 30 });
    const xs = [];
    let worst = 0;
    const watch = () => {
      xs.push(actors.positions[0]);
      worst = Math.max(worst, overlapOf(walls, collider, pointOf(actors.positions)));
    };
    run(actors, 3000 * dt, watch, dt);
    expect(worst).toBeLessThan(1e-8);
    expect(Math.max(...xs)).toBeLessThan(0);
    expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(5);
  });

  it.each([circle, box])('lets a $kind loaded in a wall only overlap less, until it is free', (collider) => {
    const walls = WalkView.fromRows(ROOMS);
    const actors = new Wanderers(walls, actorsOf({ x: 4.8, y: 1.2, collider }));
    let overlap = overlapOf(walls, collider, pointOf(actors.positions));
    expect(overlap).toBeGreaterThan(0.1);
    run(actors, 20, () => {
      const now = overlapOf(walls, collider, pointOf(actors.positions));
      expect(now).toBeLessThanOrEqual(overlap + 1e-8);
      overlap = now;
    });
    expect(overlap).toBeLessThan(1e-8);
  });

  it('gives an actor the same walk in any company, and another id another walk', () => {
    const alone = new Wanderers(field, actorsOf({ id: 'b', x: 30, y: 30 }));
    const pair = new Wanderers(field, actorsOf({ id: 'a', x: 30, y: 30 }, { id: 'b', x: 30, y: 30 }));
    run(alone, 10);
    run(pair, 10);
    expect(pointOf(pair.positions, 1)).toEqual(pointOf(alone.positions));
    expect(pointOf(pair.positions, 0)).not.toEqual(pointOf(alone.positions));
  });

  it('pauses, and repeats its walk after a reset', () => {
    const actors = new Wanderers(field, actorsOf({ x: 30, y: 30 }));
    run(actors, 5);
    const reached = pointOf(actors.positions);
    expect(distance(reached, { x: 30, y: 30 })).toBeGreaterThan(0.5);
    actors.paused = true;
    run(actors, 5);
    expect([pointOf(actors.positions), pointOf(actors.previousPositions)]).toEqual([reached, reached]);
    actors.paused = false;
    actors.reset();
    expect(pointOf(actors.positions)).toEqual({ x: 30, y: 30 });
    run(actors, 5);
    expect(pointOf(actors.positions)).toEqual(reached);
  });

  it('walks back inside a radius that shrank, and around a home that moved', () => {
    const entities = actorsOf({ x: 30, y: 30 });
    const actors = new Wanderers(field, entities, { radius: 20 });
    actors.moveTo(0, { x: 25, y: 35 });
    run(actors, 60);
    expect(distance(pointOf(actors.positions), { x: 25, y: 35 })).toBeGreaterThan(1);
    actors.radius = 1;
    run(actors, 60);
    expect(distance(pointOf(actors.positions), { x: 25, y: 35 })).toBeLessThanOrEqual(1);
    expect(entities[0]).toMatchObject({ x: 30, y: 30 });
  });

  it('continues bit for bit from a state that went through JSON', () => {
    const entities = actorsOf({ x: 30, y: 30, collider: circle }, { x: 3, y: 3, collider: box });
    const first = new Wanderers(field, entities, { radius: 4, speed: 2 });
    run(first, 7);
    const second = new Wanderers(field, entities);
    second.restore(JSON.parse(JSON.stringify(first.save())));
    const before = [...first.positions];
    run(first, 20);
    run(second, 20);
    expect([...second.positions].filter((value, i) => value === before[i])).toEqual([]);
    expect(second.save()).toEqual(first.save());
  });

  it('refuses misuse and changes nothing', () => {
    const actors = new Wanderers(field, actorsOf({ x: 30, y: 30 }));
    const state = actors.save();
    expect(() => actors.tick(Number.NaN)).toThrow('dt must be');
    expect(() => Object.assign(actors, { speed: -1 })).toThrow('speed must be');
    expect(() => actors.moveTo(1, { x: 0, y: 0 })).toThrow('index must be');
    expect(() => actors.restore({ ...state, positions: [1, 1], generators: [] })).toThrow(
      'generators.length must be 1',
    );
    expect(() => actors.restore({ ...state, homes: [1, null] })).toThrow('state.homes[1] must be');
    expect(actors.save()).toEqual(state);
  });

  it('takes the largest awareness range as the threat radius', () => {
    const range = (role, radius) => ({ role, label: role, radius });
    const ranges = [range('awareness', 2), range('leash', 30), range('awareness', 5)];
    const { threatRadii } = new Wanderers(field, actorsOf({ x: 9, y: 9, ranges }, { x: 9, y: 9 }));
    expect([...threatRadii]).toEqual([5, 0]);
  });
});
