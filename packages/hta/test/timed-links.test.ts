import { describe, expect, it } from 'vitest';
import { at, cell, placeOf, twoRooms } from './maps.js';
import { DT } from './watched-world.js';

function ladder(terms) {
  const world = twoRooms(20, 9, []);
  const link = world.addLink({ from: cell(9, 4), to: cell(11, 4), twoWay: true, ...terms });
  const hero = world.spawn(at(5, 4), at(17, 4));
  world.runUntil(() => hero.crossing, 5);
  return { world, link, hero };
}

describe('a link that takes time', () => {
  it('holds a navigator at the entry for its duration, and reports the progress', () => {
    const { world, link, hero } = ladder({ duration: 2 });
    world.run(1);
    expect(hero.crossing.link).toBe(link);
    expect(hero.crossing.progress).toBeCloseTo(0.5, 1);
    expect([placeOf(hero), hero.moveBy({ x: -1, y: 0 })]).toEqual([at(9, 4), { x: 0, y: 0 }]);
    expect(world.runUntil(() => !hero.crossing, 5)).toBeCloseTo(1, 1);
    expect(placeOf(hero)).toEqual(at(11, 4));
  });

  it('takes no more than its capacity, from both ends, the longest waiting first', () => {
    const { world, hero } = ladder({ duration: 2, capacity: 1 });
    const [late, early] = [world.spawn(at(5, 4), at(17, 4)), world.spawn(at(12, 4), at(2, 4))];
    const starts = [];
    world.on('linkStart', ({ navigator }) => starts.push(navigator));
    const each = () => expect([hero, late, early].filter(({ crossing }) => crossing).length).toBeLessThan(2);
    world.finish(20, { each });
    expect(starts.map(({ id }) => id)).toEqual([early.id, late.id]);
    expect(world.navigators.map(({ status }) => status)).toEqual(['arrived', 'arrived', 'arrived']);
  });

  it('that is manual ends only at completeLink', () => {
    const { world, hero } = ladder({ manual: true, duration: 1 });
    world.run(5);
    expect(hero.crossing.progress).toBe(1);
    hero.completeLink();
    world.tick(DT);
    expect([hero.crossing, placeOf(hero)]).toEqual([null, at(11, 4)]);
  });

  it.each([
    ['stop', (hero) => hero.stop(), at(11, 4)],
    ['setGoal', (hero) => hero.setGoal(at(2, 2)), at(2, 2)],
    ['setVelocity', (hero) => hero.setVelocity({ x: 0, y: 0 }), at(11, 4)],
  ])('is finished before %s is obeyed', (_, order, end) => {
    const { world, hero } = ladder({ duration: 1 });
    order(hero);
    world.run(10);
    expect([world.eventsOf(hero)[0], placeOf(hero)]).toEqual(['link', end]);
  });

  it.each([
    ['it is removed', (_, link) => link.remove()],
    ['its exit is walled up', (world) => world.setBlocked(11, 4, true)],
    ['a threat stands on its exit', (world) => world.addThreat({ ...at(12, 4), radius: 1.2 })],
  ])('is left where it was entered when %s', (_, change) => {
    const { world, link, hero } = ladder({ duration: 1 });
    change(world, link);
    world.finish(10);
    expect([hero.crossing, hero.x < 10, world.eventsOf(hero)]).toEqual([null, true, ['blocked']]);
  });
});
