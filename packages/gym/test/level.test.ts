import { Gym } from '@navgym/gym';
import { SceneBuilder } from '@navgym/scene-contract';
import { expect, it } from 'vitest';

const SIDE = 40;
const isInRoom = ({ x, y }) => x > 5 && x < 15 && y > 5 && y < 15;

/** A walled room of 10×10 cells in a field of 40×40. */
function roomInField(attributes, { hasGap = false, hasFloor = false } = {}) {
  const isRoom = (cell) => isInRoom({ x: (cell % SIDE) + 0.5, y: Math.floor(cell / SIDE) + 0.5 });
  const shapeIds = Array.from({ length: SIDE * SIDE }, (_, cell) => Number(hasFloor && !isRoom(cell)));
  const builder = new SceneBuilder({ width: SIDE, height: SIDE, attributes, shapeIds });
  for (let at = 4; at <= 15; at++) {
    builder.setBlocked(at, 4).setBlocked(4, at).setBlocked(15, at);
    if (!hasGap || at !== 9) builder.setBlocked(at, 15);
  }
  return builder;
}

const IMPORTED = { y_axis: 'down' };
const inRoom = (builder, seed = 1) => new Gym(builder.build(), { agents: 50, seed }).agents.filter(isInRoom).length;

it.each([1, 2, 3, 4, 5])(
  "spawns inside the walls of an editor's map, and in the field of a capture: seed %i",
  (seed) => {
    expect([inRoom(roomInField(IMPORTED), seed), inRoom(roomInField({}), seed)]).toEqual([50, 0]);
  },
);

it('spawns where the entities are', () => {
  expect(inRoom(roomInField(IMPORTED).addEntity({ category: 'Chest', x: 30, y: 30 }))).toBe(0);
});

it('starts the first agent on the player', () => {
  const scene = roomInField(IMPORTED).addEntity({ category: 'Player', x: 7.5, y: 8.5 }).build();
  expect(new Gym(scene).agents).toMatchObject([{ x: 7.5, y: 8.5 }]);
});

it('spawns and roams on the floor, though a gap leads to the void', () => {
  const builder = roomInField({ ...IMPORTED, outside_shape_id: '1' }, { hasGap: true, hasFloor: true });
  const gym = new Gym(builder.build(), { agents: 50, roam: true });
  for (let step = 0; step < 600; step++) gym.step();
  expect(gym.trips).toBeGreaterThan(50);
  expect(gym.agents.filter(isInRoom)).toHaveLength(50);
});

it("walks by a scene's costs and at its speed, and gives the costs back as edited", () => {
  const scene = new SceneBuilder({ width: 3, height: 1, attributes: { agent_speed: '7' } }).setCost(1, 0, 5).build();
  const gym = new Gym(scene, { radius: 0.4 });
  expect([gym.world.costAt(1, 0), gym.speed, gym.actors.speed]).toEqual([5, 7, 1.5]);
  gym.setCost(2, 0, 5);
  expect(gym.toScene().costs).toEqual([{ cost: 5, runs: [[1, 2]] }]);
  for (const col of [1, 2]) gym.setCost(col, 0, 1);
  expect(gym.toScene()).not.toHaveProperty('costs');
});
