import { expect } from 'vitest';
import { createPathQuery, NavigationMapBuilder, NavigationWorld, PhysicalGrid } from '../src/index.js';

export const at = (x, y = 0, z = 0) => ({ x, y, z });
export const SOLID = { media: ['solid'] };
export const GAS = { media: ['gas'] };
export const LIQUID = { media: ['liquid'] };
export const WALKER = { radius: 0.25, height: 0.8 };
export const FLYER = { ...WALKER, media: ['gas'] };
export const TOPOLOGIES = ['rectangular', 'hex-pointy', 'hex-flat'];

/** `#` is blocked and `x` is absent. */
const LEGEND = { '.': SOLID, ' ': GAS, '~': LIQUID, _: { media: ['solid', 'gas'] } };

/** A grid and a builder from storeys of rows, the ground floor first. */
export function draw(storeys, { id = 'map', legend = {}, ...options } = {}) {
  const size = at(storeys[0][0].length, storeys[0].length, storeys.length);
  const grid = new PhysicalGrid({ size, ...options });
  const builder = new NavigationMapBuilder(id, grid);
  for (const [z, rows] of storeys.entries()) {
    for (const [y, row] of rows.entries()) {
      for (const [x, mark] of [...row].entries()) {
        if (mark === '#') grid.setBlocked(at(x, y, z), true);
        else if (mark === 'x') grid.remove(at(x, y, z));
        else builder.addCell(at(x, y, z), legend[mark] ?? LEGEND[mark]);
      }
    }
  }
  return { grid, builder };
}

/** Storeys of one row each, from a side view with the top first. */
export const sideView = (...rows) => rows.reverse().map((row) => [row]);

export function publish(drawings, options = {}) {
  const world = new NavigationWorld(options);
  for (const { grid, builder } of [drawings].flat()) world.commitMap(builder.build(), grid);
  for (const receipt of world.step()) expect(receipt.message).toBeUndefined();
  return world;
}

export function edit(world, ...edits) {
  const receipt = world.commitOverlay(edits.map((one) => ({ mapId: 'map', ...one })));
  world.step();
  return receipt;
}

/** An endpoint may be a bare cell, with or without a `mapId`. */
export function query(start, end, options = {}) {
  const endpoint = ({ mapId, ...place }) => ('x' in place ? { cell: place, mapId } : { ...place, mapId });
  return createPathQuery({ start: endpoint(start), end: endpoint(end), agent: WALKER, ...options });
}

export const guide = (world, ...parts) => world.requestGuide(query(...parts));
export const flow = (world, start, end, options = {}) =>
  world.requestFlowField(query(start, end, { algorithm: 'flow-field', ...options }));

/** The cost of a route, or the status if there is none. Both algorithms must agree on it. */
export function cost(world, start, end, options = {}) {
  const { start: from, startMedium } = query(start, end, options);
  const routed = guide(world, start, end, options);
  const flowed = flow(world, start, end, options);
  const outcome = routed.lease?.route.cost ?? routed.status;
  expect(flowed.lease?.field.at(from, startMedium).cost ?? flowed.status).toBe(outcome);
  routed.lease?.dispose();
  flowed.lease?.dispose();
  return outcome;
}

/** Plays the host: moves in strides, carries out each action, and returns how that went. */
export function follow(lease, start, stride = 0.2) {
  const actions = [];
  const trail = [start];
  while (trail.length < 20_000) {
    const foot = trail.at(-1);
    const step = (lease.advance ?? lease.sample)(foot);
    if (step.status === 'transition') {
      actions.push(step.instruction.type);
      trail.push(step.instruction.to.foot);
      expect(lease.completeTransition(step.instruction)).toBe('completed');
    } else if (step.status === 'move') {
      const to = step.waypoint.foot;
      const share = Math.min(1, stride / Math.hypot(to.x - foot.x, to.y - foot.y, to.z - foot.z));
      trail.push(at(...['x', 'y', 'z'].map((axis) => foot[axis] + (to[axis] - foot[axis]) * share)));
    } else return { status: step.status, foot, actions, trail };
  }
  throw new Error('The agent never stopped');
}
