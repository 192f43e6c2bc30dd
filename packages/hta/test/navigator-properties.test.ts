import { FlowField } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { placeOf } from './maps.js';
import { PlainGraph } from './plain-graph.js';
import { editRandomly, FEATURES, forSeeds, randomCase } from './random-cases.js';
import { clips, distance, penetration } from './step-rules.js';

const SECONDS = 200;

describe.each(FEATURES)('on random maps with %s', (_, kinds) => {
  /** Calls `check` with some idle navigators, each with a goal in mind. */
  function forTrips(count, check, radiiInCells) {
    forSeeds(count, (seed) => {
      const { roll, world, body } = randomCase(seed, kinds, radiiInCells);
      const graph = new PlainGraph(world, body);
      if (graph.places.length === 0) return;
      const speed = roll.pick([6, 12]) * world.walls.cellSize;
      const trips = Array.from({ length: 5 }, () => {
        const [start, goal] = [roll.pick(graph.places), roll.pick(graph.places)];
        const navigator = world.spawn(graph.pointOf(start), null, { ...body, speed });
        return { start, goal, to: graph.pointOf(goal), navigator };
      });
      check({ roll, world, body, graph, trips, dt: roll.pick([1 / 30, 0.1, 0.1, 0.7]) });
    });
  }

  function expectOutcome({ navigator, to }, isReachable, { walls }) {
    const isThere = distance(navigator, to) < 1e-9;
    const summary = `navigator ${navigator.id} at ${JSON.stringify(placeOf(navigator))} for ${JSON.stringify(to)}`;
    // A disc wider than a cell may get through a diagonal gap that its square footprint cannot.
    const mayBeThere = isReachable || (isThere && 2 * navigator.radius >= walls.cellSize);
    expect([navigator.status, isThere], summary).toEqual(mayBeThere ? ['arrived', true] : ['blocked', false]);
  }

  /** Whoever is not on its goal must stand where there is no way to it. */
  function expectNoneGaveUp(world, body, trips) {
    const graph = new PlainGraph(world, body);
    for (const trip of trips.filter(({ goal }) => graph.isOpen[goal])) {
      const { navigator, to } = trip;
      const isReachable = distance(navigator, to) < 1e-9 || world.isReachable(navigator, to, body);
      expectOutcome(trip, isReachable, world);
    }
  }

  it('a navigator arrives whenever its footprint can, and is blocked when it cannot', () => {
    forTrips(6, ({ world, graph, trips, dt }) => {
      for (const { navigator, to } of trips) navigator.setGoal(to);
      world.finish(SECONDS, { dt });
      for (const trip of trips) {
        expectOutcome(trip, graph.costsFrom(trip.start)[trip.goal] < Infinity, world);
        expect(world.eventsOf(trip.navigator).filter((type) => type !== 'link')).toEqual([trip.navigator.status]);
      }
    });
  });

  it('a follower of a flow field does the same', () => {
    forTrips(3, ({ world, body, graph, trips, dt }) => {
      const [{ goal, to }] = trips;
      const field = new FlowField(world, to, body);
      const costs = graph.costsTo([goal]);
      for (const { navigator } of trips) navigator.follow(field);
      world.finish(SECONDS, { dt });
      for (const { navigator, start } of trips) expectOutcome({ navigator, to }, costs[start] < Infinity, world);
    });
  });

  it('a navigator arrives if it still can after the map has changed under it', () => {
    forTrips(3, ({ roll, world, body, trips, dt }) => {
      for (const { navigator, to } of trips.slice(1)) navigator.setGoal(to);
      trips[0].navigator.follow(new FlowField(world, trips[0].to, body));
      for (let round = 0; round < 6; round++) {
        world.run(roll.between(0, 1), { dt });
        editRandomly(world, roll, kinds, 2);
      }
      world.run(10, { dt });
      world.finish(SECONDS, { dt });
      expectNoneGaveUp(world, body, trips);
    });
  });

  it('a navigator keeps out of roaming threats, and arrives if it can once they are gone', () => {
    forTrips(3, ({ roll, world, body, graph, trips, dt }) => {
      const { cellSize } = world.walls;
      const roamers = Array.from({ length: 5 }, () => ({
        threat: world.addThreat({ ...graph.pointOf(roll.pick(graph.places)), radius: roll.between(0.5, 5) * cellSize }),
        velocity: roll.random() < 0.4 ? { x: 0, y: 0 } : { x: roll.between(-3, 3), y: roll.between(-3, 3) },
      }));
      const roam = () => {
        for (const { threat, velocity } of roamers)
          threat.moveTo({ x: threat.x + velocity.x * cellSize * dt, y: threat.y + velocity.y * cellSize * dt });
      };
      for (const { navigator, to } of trips.slice(1)) navigator.setGoal(to);
      trips[0].navigator.follow(new FlowField(world, trips[0].to, body));
      world.run(8, { dt, each: roam });
      for (const { threat } of roamers) threat.remove();
      world.run(10, { dt });
      world.finish(SECONDS, { dt });
      expectNoneGaveUp(world, body, trips);
    });
  });

  it('a navigator gets past standing threats whenever there is room, and otherwise stops', () => {
    forTrips(3, ({ roll, world, body, graph, trips, dt }) => {
      const { cellSize } = world.walls;
      const threats = Array.from({ length: 4 }, () =>
        world.addThreat({ ...graph.pointOf(roll.pick(graph.places)), radius: roll.between(0.5, 4) * cellSize }),
      );
      const shells = threats.map(({ x, y, radius }) => ({ x, y, radius: radius + body.radius + 0.8 * cellSize }));
      const isSafe = (place) => penetration(shells, graph.pointOf(place)) === 0;
      graph.moves = graph.moves.map((moves, place) => moves.filter(([next]) => isSafe(place) && isSafe(next)));
      for (const { navigator, to } of trips) navigator.setGoal(to);
      world.run(10, { dt });
      world.finish(SECONDS, { dt });
      for (const trip of trips.filter(({ start }) => isSafe(start))) {
        if (graph.costsFrom(trip.start)[trip.goal] < Infinity) expectOutcome(trip, true, world);
        else expect(trip.navigator.status, `navigator ${trip.navigator.id}`).not.toBe('moving');
      }
    });
  });

  it('a navigator put anywhere and sent anywhere comes to rest where it fits', () => {
    forTrips(3, ({ roll, world, body, trips, dt }) => {
      const { width, height, origin, cellSize } = world.walls;
      const anywhere = () => ({
        x: origin.x + roll.between(-3, width + 3) * cellSize,
        y: origin.y + roll.between(-3, height + 3) * cellSize,
      });
      for (const { navigator } of trips) {
        navigator.teleport(anywhere());
        navigator.setGoal(anywhere());
      }
      world.finish(SECONDS, { dt });
      for (const { navigator } of trips) {
        expect(['arrived', 'blocked'], `navigator ${navigator.id}`).toContain(navigator.status);
        expect(clips(world.walls, navigator, navigator, body.radius)).toBe(false);
        if (world.isReachable(navigator, navigator.goal, body)) expect(placeOf(navigator)).toEqual(navigator.goal);
      }
    });
  });
});
