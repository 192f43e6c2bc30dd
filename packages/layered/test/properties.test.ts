import { describe, expect, it } from 'vitest';
import { createPathQuery, NavigationMapBuilder, PhysicalGrid } from '../src/index.js';
import { cheapest, costAlong, graphOf } from './oracle.js';
import {
  addressesOf,
  buildWorld,
  dice,
  randomAddress,
  randomCell,
  randomChange,
  randomPlan,
  randomQuery,
  randomTransition,
  seeds,
} from './random-worlds.js';
import { at, follow, TOPOLOGIES } from './worlds.js';

const asFlow = (query) => createPathQuery({ ...query, algorithm: 'flow-field' });
const largeBody = (roll) => ({ radius: roll.pick([0.4, 0.55, 0.8]), height: roll.pick([0.8, 1.4]) });

function fieldText(plan, { field }) {
  const cells = plan.maps.flatMap(({ id, shape }) => addressesOf(shape.size).map((cell) => ({ mapId: id, cell })));
  return JSON.stringify(['solid', 'gas', 'liquid'].map((medium) => cells.map((cell) => field.at(cell, medium))));
}

/** Everything that a caller can see of both answers to a query. */
function answers(world, plan, query) {
  return [world.requestGuide(query), world.requestFlowField(asFlow(query))].map(({ lease, ...result }) => {
    lease?.dispose();
    return { ...result, answer: lease?.field ? fieldText(plan, lease) : JSON.stringify(lease?.route) };
  });
}

/** A query that has a route, if a few tries find one. */
function workingQuery(roll, plan, world, body = {}) {
  for (let tries = 0; ; tries++) {
    const query = randomQuery(roll, plan, body);
    const { lease } = world.requestGuide(query);
    lease?.dispose();
    if (lease || tries === 20) return query;
  }
}

describe.each(TOPOLOGIES)('on random %s worlds', (topology) => {
  it('A*, the flow field and an independent Dijkstra agree', () => {
    const seen = { routes: 0, refusals: 0, actions: 0 };
    for (const seed of seeds(18)) {
      const roll = dice(seed);
      const plan = randomPlan(roll, topology);
      const { world } = buildWorld(plan);
      for (let round = 0; round < 3; round++) {
        const first = randomQuery(roll, plan);
        const graph = graphOf(plan, first);
        for (let pair = 0; pair < 12; pair++) {
          const { start, end } = randomQuery(roll, plan);
          const query = createPathQuery({ ...first, start, end });
          const expected = cheapest(graph, query);
          const routed = world.requestGuide(query);
          const flowed = world.requestFlowField(asFlow(query));
          expect(routed.lease?.route.cost ?? routed.status, `seed ${seed}`).toBe(expected);
          expect(flowed.lease?.field.at(start, query.startMedium).cost ?? flowed.status, `seed ${seed}`).toBe(expected);
          if (!routed.lease) {
            if (expected === 'no-path') seen.refusals++;
            continue;
          }
          const { steps } = routed.lease.route;
          expect(costAlong(graph, steps)).toBe(expected);
          for (const { lease } of [routed, flowed]) {
            const { status, foot, actions } = follow(lease, steps[0].foot, 0.4);
            expect(status, `seed ${seed}`).toBe('arrived');
            expect(Math.hypot(foot.x - steps.at(-1).foot.x, foot.y - steps.at(-1).foot.y)).toBeLessThan(0.051);
            seen.actions += actions.length;
          }
          seen.routes++;
        }
      }
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(40);
  });

  it('A* and the flow field agree for large bodies too', () => {
    let routes = 0;
    for (const seed of seeds(25)) {
      const roll = dice(seed);
      const plan = randomPlan(roll, topology, 0.15);
      const { world } = buildWorld(plan);
      const body = largeBody(roll);
      for (let round = 0; round < 20; round++) {
        const query = randomQuery(roll, plan, body);
        const routed = world.requestGuide(query);
        const flowed = world.requestFlowField(asFlow(query));
        expect(flowed.status, `seed ${seed}`).toBe(routed.status);
        expect(flowed.lease?.field.at(query.start, query.startMedium).cost).toBe(routed.lease?.route.cost);
        if (routed.lease) routes++;
      }
    }
    expect(routes).toBeGreaterThan(20);
  });

  it('gives identical answers however the authoring is shuffled', () => {
    for (const seed of seeds(10)) {
      const roll = dice(seed);
      // Few distinct costs leave many ties to break.
      const plan = randomPlan(roll, topology, 0.2);
      const { world } = buildWorld(plan);
      const { world: shuffled } = buildWorld(plan, roll.shuffled);
      expect(shuffled.inspectMap('a')).toEqual(world.inspectMap('a'));
      for (let round = 0; round < 3; round++) {
        const query = workingQuery(roll, plan, world);
        expect(answers(shuffled, plan, query), `seed ${seed}`).toEqual(answers(world, plan, query));
      }
    }
  });

  it('changes nothing when a publication is rejected', () => {
    for (const seed of seeds(8)) {
      const roll = dice(seed);
      const plan = randomPlan(roll, topology);
      const { world, grids } = buildWorld(plan);
      const corner = addressesOf(plan.maps[0].shape.size).at(-1);
      world.commitOverlay([{ op: 'suppress-cell', mapId: 'a', at: corner }]);
      world.step();
      const query = workingQuery(roll, plan, world);
      const leases = [world.requestGuide(query).lease, world.requestFlowField(asFlow(query)).lease];
      const state = () => ({
        maps: plan.maps.map(({ id }) => world.inspectMap(id)),
        cells: plan.maps.map(({ id, shape }) => addressesOf(shape.size).map((cell) => world.inspectCell(id, cell))),
        leases: leases.map((lease) => lease?.status),
        // Another budget, so that these are searched afresh.
        answers: answers(world, plan, createPathQuery({ ...query, budget: { expandedNodes: 9000 + world.stepCount } })),
      });
      const before = state();
      const good = plan.maps.flatMap((map) => [
        { op: 'set-cell', mapId: map.id, at: randomAddress(roll, map), cell: randomCell(roll) },
        { op: 'set-transition', mapId: map.id, transition: randomTransition(roll, plan.maps, map, 't0') },
        { op: 'suppress-connection', mapId: map.id, id: 'c1' },
      ]);
      const spoilers = [
        { op: 'suppress-cell', mapId: 'b', at: at(99) },
        { op: 'revert-cell', mapId: 'c', at: at(0) },
        { op: 'suppress-transition', mapId: 'a', id: 'none' },
        roll.pick(good),
      ];
      for (const spoiler of spoilers) world.commitOverlay(roll.shuffled([...good, spoiler]));
      const small = new PhysicalGrid({ ...plan.maps[0].shape, size: at(2, 2, 1) });
      world.commitMap(new NavigationMapBuilder('a', small).build(), small, { bakeVersion: 2 });
      world.commitMap(new NavigationMapBuilder('b', grids.b).build(), grids.b, { overlays: 'clear' });
      world.commitAreaPolicy({ ...plan.policy, areas: { default: 'forbidden' } });
      expect(world.step().map(({ status }) => status)).toEqual(Array(7).fill('rejected'));
      expect(state(), `seed ${seed}`).toEqual(before);
    }
  });

  it('never exceeds a budget, and needs exactly the work that it reports', () => {
    const refused = new Set();
    for (const seed of seeds(12)) {
      const roll = dice(seed);
      const plan = randomPlan(roll, topology, 0.3);
      const { world, grids } = buildWorld(plan);
      const found = workingQuery(roll, plan, world);
      const { mapId, cell } = found.start;
      const start = { mapId, foot: grids[mapId].cornersOf(cell)[0], resolution: 'nearest', maxDistance: 3 };
      for (const [method, algorithm] of [
        ['requestGuide', 'a-star'],
        ['requestFlowField', 'flow-field'],
      ]) {
        const ask = (budget) => world[method](createPathQuery({ ...found, start, algorithm, budget }));
        const full = ask({});
        if (!full.lease) continue;
        expect(ask(full.work), `seed ${seed}`).toMatchObject({ status: 'success', work: full.work });
        for (const [category, needed] of Object.entries(full.work).filter(([, amount]) => amount > 1)) {
          for (const limit of [0, 1 + roll.below(needed - 1), needed - 1]) {
            const { status, work, message } = ask({ [category]: limit });
            expect(work[category]).toBeLessThanOrEqual(limit);
            if (message?.includes(category)) refused.add(category);
            const isOptional = limit === 0 || ['simplificationRays', 'traceIntervals'].includes(category);
            expect(isOptional ? ['success', 'budget-exceeded'] : ['budget-exceeded'], category).toContain(status);
          }
        }
      }
    }
    expect(refused.size).toBe(9);
  });

  it('answers after any edits as a new world would, and keeps only leases that still hold', () => {
    const seen = { active: 0, stale: 0 };
    for (const seed of seeds(8)) {
      const roll = dice(seed);
      const isSlim = seed % 2 === 0;
      const plan = randomPlan(roll, topology, isSlim ? 0.5 : 0.15);
      const built = buildWorld(plan);
      const { world } = built;
      const query = workingQuery(roll, plan, world, isSlim ? {} : largeBody(roll));
      for (let round = 0; round < 8; round++) {
        const guide = world.requestGuide(query).lease;
        const flow = world.requestFlowField(asFlow(query)).lease;
        randomChange(roll, plan, built);
        const fresh = answers(buildWorld(plan).world, plan, query);
        expect(answers(world, plan, query), `seed ${seed}`).toEqual(fresh);
        if (flow?.status === 'active') expect(fieldText(plan, flow), `seed ${seed}`).toBe(fresh[1].answer);
        if (guide?.status === 'active') {
          expect(JSON.parse(fresh[0].answer).cost, `seed ${seed}`).toBeLessThanOrEqual(guide.route.cost);
          if (isSlim) expect(costAlong(graphOf(plan, query), guide.route.steps)).toBeLessThanOrEqual(guide.route.cost);
        }
        for (const lease of [guide, flow]) if (lease) seen[lease.status]++;
      }
    }
    expect(Math.min(seen.active, seen.stale)).toBeGreaterThan(10);
  });
});
