import { FlowField, NavWorld } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { PlainGraph } from './plain-graph.js';
import { editRandomly, FEATURES, forSeeds, randomCase } from './random-cases.js';
import { distance, pathFaults } from './step-rules.js';
import { DT } from './watched-world.js';

const agrees = (actual, expected) => actual === expected || Math.abs(actual - expected) <= 1e-7 * (1 + expected);

describe.each(FEATURES)('on random maps with %s, before and after edits', (_, kinds) => {
  /** Calls `check` three times for each seed, with the true costs from a random start. */
  function forCases(count, check) {
    forSeeds(count, (seed) => {
      const { roll, world, body } = randomCase(seed, kinds);
      for (let round = 0; round < 3; round++) {
        const options = { ...body, neighbours: roll.pick([4, 8, 8]) };
        const graph = new PlainGraph(world, options);
        const start = roll.pick(graph.places);
        if (start === undefined) return;
        const goals = Array.from({ length: 6 }, () => roll.pick(graph.places));
        check({ roll, world, body, options, graph, goals, from: graph.pointOf(start), costs: graph.costsFrom(start) });
        editRandomly(world, roll, kinds, 5);
        if (roll.random() < 0.5) world.tick(DT);
      }
    });
  }

  it('an optimal path costs what Dijkstra says, and isReachable agrees', () => {
    forCases(5, ({ world, body, options, graph, goals, from, costs }) => {
      for (const goal of goals) {
        const to = graph.pointOf(goal);
        const path = world.findPath(from, to, { ...options, optimal: true, nearest: false });
        expect(world.isReachable(from, to, body)).toBe(costs[goal] < Infinity);
        expect(path.status).toBe(costs[goal] < Infinity ? 'found' : 'none');
        expect(pathFaults(world, path, body)).toEqual([]);
        if (path.status === 'found') expect(path.cost).toBeCloseTo(costs[goal], 5);
      }
    });
  });

  it('a smooth path is legal, and ends on the goal or as near to it as any reachable place', () => {
    forCases(5, ({ world, body, graph, goals, from, costs }) => {
      for (const goal of goals) {
        const to = graph.pointOf(goal);
        const path = world.findPath(from, to, body);
        const gaps = graph.places.map((place) =>
          costs[place] < Infinity ? distance(graph.pointOf(place), to) : Infinity,
        );
        expect(pathFaults(world, path, body)).toEqual([]);
        expect(path.points[0]).toEqual(from);
        expect(distance(path.points.at(-1), to)).toBeLessThanOrEqual(Math.min(...gaps) + 1e-9);
        if (costs[goal] < Infinity) expect([path.status, path.points.at(-1)]).toEqual(['found', to]);
      }
    });
  });

  it('a path with a range is the cheapest way into that range', () => {
    forCases(3, ({ roll, world, options, graph, goals, from, costs }) => {
      for (const goal of goals) {
        const [to, range] = [graph.pointOf(goal), roll.between(0.5, 9) * world.walls.cellSize];
        const inRange = graph.places.filter((place) => distance(graph.pointOf(place), to) <= range);
        const least = Math.min(...inRange.map((place) => costs[place]));
        const path = world.findPath(from, to, { ...options, optimal: true, range });
        expect(path.status).toBe(least < Infinity ? 'found' : 'nearest');
        if (least < Infinity) expect(path.cost).toBeCloseTo(least, 5);
      }
    });
  });

  it('the nearest of many goals is the cheapest to reach', () => {
    forCases(3, ({ world, options, graph, goals, from, costs }) => {
      const points = goals.map((goal) => graph.pointOf(goal));
      const { goalIndex, cost } = world.findPathToNearest(from, points, { ...options, optimal: true });
      const least = Math.min(...goals.map((goal) => costs[goal]));
      if (least === Infinity) expect(goalIndex).toBe(-1);
      else for (const found of [cost, costs[goals[goalIndex]]]) expect(found).toBeCloseTo(least, 5);
    });
  });

  it('a movement range holds exactly the cells within its budget', () => {
    forCases(3, ({ roll, world, options, graph, from, costs }) => {
      const budget = roll.between(0, 30) * world.walls.cellSize;
      const cells = world.cellsWithin(from, budget, options);
      const places = cells.map((reached) => graph.placeOf(reached));
      expect(cells.filter(({ cost }, index) => !agrees(cost, costs[places[index]]))).toEqual([]);
      expect(cells.filter(({ cost }, index) => cost < cells[index - 1]?.cost)).toEqual([]);
      expect(places.sort((a, b) => a - b)).toEqual(graph.places.filter((place) => costs[place] <= budget));
    });
  });

  it('wouldCutRoute foretells what blocking the cells does', () => {
    forCases(3, ({ roll, world, body, graph, goals, from, costs }) => {
      const { col } = roll.cellIn(world.walls);
      const column = Array.from({ length: world.walls.height }, (_, row) => ({ col, row }));
      const fence = column.filter(({ row }) => !world.walls.isBlocked(col, row) && roll.random() < 0.97);
      const answers = goals.map((goal) => world.wouldCutRoute(fence, from, graph.pointOf(goal), body));
      for (const { row } of fence) world.setBlocked(col, row, true);
      const after = new PlainGraph(world, body);
      const start = costs.indexOf(0);
      const later = after.costsFrom(start);
      const isCut = (goal) => costs[goal] < Infinity && (later[goal] === Infinity || !after.isOpen[start]);
      expect(answers).toEqual(goals.map(isCut));
    });
  });

  it('a flow field holds the true cost everywhere once it has been repaired', () => {
    forSeeds(3, (seed) => {
      const { roll, world, body } = randomCase(seed, kinds);
      let graph = new PlainGraph(world, body);
      if (graph.places.length === 0) return;
      const goals = Array.from({ length: 1 + roll.below(3) }, () => roll.pick(graph.places));
      const field = new FlowField(
        world,
        goals.map((goal) => graph.pointOf(goal)),
        body,
      );
      for (let round = 0; round < 4; round++) {
        const costs = graph.costsTo(goals);
        const isWrong = (place) => !agrees(field.costAt(graph.pointOf(place)), costs[place]);
        if (goals.every((goal) => graph.isOpen[goal])) expect(graph.places.filter(isWrong)).toEqual([]);
        editRandomly(world, roll, kinds, 4);
        do world.tick(DT);
        while (field.repairing);
        graph = new PlainGraph(world, body);
      }
    });
  });

  it('the repaired coarse view equals a fresh one', () => {
    forCases(3, ({ world, body, graph }) => {
      const fresh = new NavWorld(world.walls);
      const costs = body.costs && fresh.addCostProfile(body.costs.costs);
      for (const { from, to } of world.ledges.values()) fresh.setOneWay(from, to);
      world.paint([0, 0, world.walls.width - 1, world.walls.height - 1], (col, row) => {
        fresh.setCost(col, row, world.costAt(col, row));
        fresh.setTerrain(col, row, world.kinds.get(`${col},${row}`) ?? 0);
      });
      const [repaired, built] = [world.coarseView(body), fresh.coarseView({ ...body, costs })];
      const regionsOf = (view) => graph.isOpen.map((_, place) => view.regionAt(...Object.values(graph.cellOf(place))));
      expect(repaired.regionsIn()).toEqual(built.regionsIn());
      expect(regionsOf(repaired).join()).toBe(regionsOf(built).join());
      expect(
        regionsOf(repaired)
          .map((region) => region >= 0)
          .join(),
      ).toBe(graph.isOpen.join());
    });
  });
});
