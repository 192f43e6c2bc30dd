import { joinMaps } from '../src/index.js';
import { centre } from './oracle.js';
import { addressesOf, buildWorld } from './random-worlds.js';
import { at } from './worlds.js';

const placeOf = (shape, cell) =>
  Object.values(centre(shape, cell))
    .map((value) => Math.round(value * 1000 + 0.123))
    .join();

/** Up to four grids that cover one: two strips, of which one is cut across and the other into storeys. */
function cutShape(roll, shape) {
  const { size, topology, origin, cellSize } = shape;
  const [along, across] = topology === 'hex-flat' ? ['y', 'x'] : ['x', 'y'];
  const cuts = Object.fromEntries(['x', 'y', 'z'].map((axis) => [axis, 1 + roll.below(size[axis] - 1)]));
  const piece = (from, to) => {
    const [least, most] = [
      { ...at(0), ...from },
      { ...size, ...to },
    ];
    const [first, zero] = [centre(shape, least), centre(shape, at(0))];
    const [corner, extent] = [{}, {}];
    for (const axis of ['x', 'y', 'z']) {
      corner[axis] = origin[axis] + first[axis] - zero[axis];
      extent[axis] = most[axis] - least[axis];
    }
    // A hex strip that starts on a shifted row has ragged ends, so it needs one more cell.
    if (topology !== 'rectangular' && least[across] % 2 === 1) {
      corner[along] -= cellSize;
      extent[along]++;
    }
    return { ...shape, origin: corner, size: extent };
  };
  return [
    piece({}, { [across]: cuts[across], [along]: cuts[along] }),
    piece({ [along]: cuts[along] }, { [across]: cuts[across] }),
    piece({ [across]: cuts[across] }, { z: cuts.z }),
    piece({ [across]: cuts[across], z: cuts.z }, {}),
  ].filter((each) => each.size.z > 0);
}

/** Publishes a plan with each map cut into pieces that are joined again. `find` gives a cell's address in its piece. */
export function buildCutWorld(roll, plan) {
  const addresses = new Map();
  const wholes = new Map();
  const pieces = plan.maps.flatMap((map) => {
    const cellAt = new Map(addressesOf(map.shape.size).map((cell) => [placeOf(map.shape, cell), cell]));
    return roll.shuffled(cutShape(roll, map.shape)).map((shape, n) => {
      const id = `${map.id}${n}`;
      const absent = [];
      for (const cell of addressesOf(shape.size)) {
        const whole = cellAt.get(placeOf(shape, cell));
        if (!whole) absent.push(cell);
        else {
          addresses.set(`${map.id} ${whole.x} ${whole.y} ${whole.z}`, { mapId: id, ...cell });
          wholes.set(`${id} ${cell.x} ${cell.y} ${cell.z}`, { mapId: map.id, cell: whole });
        }
      }
      return { id, shape, absent, whole: map };
    });
  });
  const find = ({ mapId, x, y, z }) => addresses.get(`${mapId} ${x} ${y} ${z}`);
  const maps = pieces.map(({ id, shape, absent, whole }) => {
    const own = (cell) => [find({ ...cell, mapId: whole.id })].filter(({ mapId }) => mapId === id);
    const links = (list) =>
      list
        .map((link) => ({
          ...link,
          from: find(link.from),
          to: find(link.to),
          ...(link.witnesses && { witnesses: link.witnesses.map(find) }),
        }))
        .filter(({ from }) => from.mapId === id);
    return {
      ...whole,
      id,
      shape,
      absent: [...absent, ...whole.absent.flatMap(own)],
      blocked: whole.blocked.flatMap(own),
      suppressed: whole.suppressed.flatMap(own),
      cells: whole.cells.flatMap((entry) => own(entry.at).map((at) => ({ ...entry, at }))),
      transitions: links(whole.transitions),
      connections: links(whole.connections),
    };
  });
  const built = buildWorld({ ...plan, maps });
  // One at a time, so that each sheet is made from the one before.
  for (const { id } of roll.shuffled(maps)) {
    const receipt = joinMaps(built.world, [id]);
    built.world.step();
    if (receipt.status !== 'applied') throw new Error(receipt.message);
  }
  return {
    ...built,
    plan: { ...plan, maps },
    endpoint({ mapId: whole, cell: wholeCell }) {
      const { mapId, ...cell } = find({ mapId: whole, ...wholeCell });
      return { mapId, cell };
    },
    uncut: ({ mapId, cell, medium }) => ({ ...wholes.get(`${mapId} ${cell.x} ${cell.y} ${cell.z}`), medium }),
  };
}
