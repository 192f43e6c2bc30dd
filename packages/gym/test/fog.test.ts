import { describe, expect, it } from 'vitest';
import { Gym } from '../src/index.js';
import { distance, NO_FAULT, run, sceneOf } from './scenes.js';

const TRAP = [
  '..................................',
  '..................................',
  '..................................',
  '...............#########..........',
  '.......................#..........',
  '..A....................#......b...',
  '.......................#..........',
  '...............#########..........',
  '.................................#',
];
const foggy = (options = {}) => new Gym(sceneOf(TRAP), { fog: true, senseRadius: 5, audit: true, ...options });
const knownWalls = (gym) => gym.world.walls.toBlocked();

describe('fog', () => {
  it('shows the world only the walls that have been within the sensing radius', () => {
    const gym = foggy();
    const [agent] = gym.agents;
    const everNear = new Uint8Array(34 * 9);
    const look = () => {
      const { col, row } = gym.walls.cellAt(agent);
      for (const cell of everNear.keys())
        everNear[cell] |= Math.hypot((cell % 34) - col, Math.floor(cell / 34) - row) <= 5;
    };
    expect(knownWalls(gym)).not.toContain(1);
    gym.order(agent, { x: 26, y: 5.5 });
    let deepest = 0;
    run(gym, 25, () => {
      look();
      if (agent.y > 4 && agent.y < 7 && agent.x < 23) deepest = Math.max(deepest, agent.x);
    });
    expect(deepest).toBeGreaterThan(17);
    expect(distance(agent, { x: 26, y: 5.5 })).toBeLessThan(0.01);
    expect(gym.audit).toMatchObject(NO_FAULT);
    expect(gym.sensed).toEqual(everNear);
    const truth = knownWalls(foggy({ fog: false }));
    expect(knownWalls(gym)).toEqual(truth.map((wall, cell) => wall & everNear[cell]));
    expect(gym.world.walls.isBlocked(33, 8)).toBe(false);
  });

  it('switches on and off in one world, with the edits made meanwhile', () => {
    const gym = foggy({ fog: false });
    const truth = knownWalls(gym);
    gym.fog = true;
    gym.setBlocked(5, 5, true);
    gym.setBlocked(28, 0, true);
    expect([...knownWalls(gym).keys()].filter((cell) => knownWalls(gym)[cell])).toEqual([5 * 34 + 5]);
    gym.fog = false;
    truth[5 * 34 + 5] = truth[28] = 1;
    expect([knownWalls(gym), gym.sensed, gym.world.obstacles.length]).toEqual([truth, null, 1]);
  });

  it('spawns and teleports by the true map', () => {
    const gym = foggy();
    expect(gym.walls.discFits(gym.teleport(gym.agents[0], { x: 23.4, y: 5.5 }), 0.75)).toBe(true);
    expect(gym.world.walls.isBlocked(23, 5)).toBe(true);
    expect(gym.spawn(100).filter((agent) => gym.walls.discFits(agent, 0.75))).toHaveLength(100);
  });

  it('stays safe when a step is longer than the sensing radius', () => {
    const gym = foggy({ senseRadius: 0.5, stepSeconds: 0.5 });
    gym.speed = 16;
    gym.order(gym.agents[0], { x: 26, y: 5.5 });
    run(gym, 30);
    expect(gym.trips).toBe(1);
    expect(gym.audit).toMatchObject(NO_FAULT);
  });
});
