import { seededRandom } from '@navgym/hta';
import { describe, expect, it } from 'vitest';
import { Auditor } from '../src/audit/auditor.js';
import { stillColliders } from '../src/colliders.js';
import { Gym } from '../src/index.js';
import { NO_FAULT, run, sceneOf } from './scenes.js';

const still = { audit: true, wanderSpeed: 0, radius: 0.4 };

/** Each of these lies to the world, so that a real navigator takes a step that is bad on the true map. */
describe('the audit of a gym', () => {
  it('catches an agent that walks through a wall', () => {
    const gym = new Gym(sceneOf(['A..#...']), still);
    gym.world.setBlocked(3, 0, false);
    gym.order(gym.agents[0], { x: 6.5, y: 0.5 });
    run(gym, 3);
    expect(gym.audit).toMatchObject({ steps: 180, clips: 1, threatEntries: 0, firstFault: { kind: 'clip', agent: 0 } });
    expect(gym.audit.firstFault.to.x).toBeCloseTo(2.65, 1);
  });

  it.each(['b', 'o'])('catches an agent that walks through the resource %s', (mark) => {
    const gym = new Gym(sceneOf([`A..${mark}...`]), still);
    gym.world.obstacles[0].remove();
    gym.order(gym.agents[0], { x: 6.5, y: 0.5 });
    run(gym, 3);
    expect(gym.audit.clips).toBe(1);
  });

  it('catches an agent that walks into a threat', () => {
    const gym = new Gym(sceneOf(['A.....W.....']), still);
    const tick = gym.world.tick.bind(gym.world);
    gym.world.tick = (dt) => {
      gym.world.threats[0].moveTo({ x: 500, y: 500 });
      tick(dt);
    };
    gym.order(gym.agents[0], { x: 11.5, y: 0.5 });
    run(gym, 5);
    expect(gym.audit).toMatchObject({ clips: 0, threatEntries: 1, firstFault: { kind: 'threatEntry' } });
  });

  it('does not blame an agent for a wall painted over it, a threat dropped on it, or a teleport', () => {
    const gym = new Gym(
      sceneOf(['......#.....', '......#.....', '..A...#...W.', '......#.....', '......#.....']),
      still,
    );
    const [agent] = gym.agents;
    gym.setBlocked(2, 2, true);
    run(gym, 1);
    gym.actors.moveTo(0, { x: agent.x + 0.5, y: agent.y });
    run(gym, 1);
    gym.teleport(agent, { x: 10, y: 2 });
    run(gym, 1);
    expect(gym.audit).toMatchObject(NO_FAULT);
    expect(gym.audit.stepsInWall).toBeGreaterThan(0);
    expect(gym.audit.stepsInThreat).toBeGreaterThan(0);
  });

  it('counts nothing while it is off', () => {
    const gym = new Gym(sceneOf(['A..']), { radius: 0.4 });
    run(gym, 1);
    gym.auditing = true;
    gym.step();
    expect(gym.audit.steps).toBe(1);
  });
});

describe('the audit of single steps', () => {
  function verdict(scene, threats, from, to, radius) {
    const auditor = new Auditor(scene.grid, stillColliders(scene), {
      positions: Float64Array.from(threats.flatMap(({ x, y }) => [x, y])),
      threatRadii: Float64Array.from(threats, (threat) => threat.radius),
    });
    auditor.check([{ id: 0, radius, ...to }], Float64Array.of(from.x, from.y), 0);
    return auditor.report;
  }

  const pillar = sceneOf(['.....', '.....', '..#..', '.....', '.....']);

  it.each([
    ['slides along a wall, touching', [0.5, 1.5], [4.5, 1.5], 0],
    ['grazes it by a thousandth', [0.5, 1.501], [4.5, 1.501], 1],
    ['cuts a corner between two clear ends', [1.4, 2], [2, 1.4], 1],
    ['leaves the map', [1, 1], [0.4, 1], 1],
    ['ends nowhere', [1, 1], [Number.NaN, 1], 1],
  ])('judges a body that %s', (_, [x, y], [toX, toY], clips) => {
    expect(verdict(pillar, [], { x, y }, { x: toX, y: toY }, 0.5).clips).toBe(clips);
  });

  it('agrees with dense sampling on random maps', () => {
    const random = seededRandom(3);
    const seen = { clips: 0, threatEntries: 0, clean: 0 };
    for (let trial = 0; trial < 600; trial++) {
      const rows = Array.from({ length: 12 }, () =>
        Array.from({ length: 16 }, () => (random() < 0.06 ? '#' : '.')).join(''),
      );
      const scene = sceneOf(rows, { cellSize: 2, origin: { x: -7, y: 3 } });
      const point = () => ({ x: -5 + 28 * random(), y: 5 + 20 * random() });
      const threats = Array.from({ length: 5 }, () => ({ ...point(), radius: 3 * random() }));
      const [from, to, radius] = [point(), point(), 0.1 + random()];
      const centers = [...scene.grid.blocked.keys()]
        .filter((cell) => scene.grid.blocked[cell])
        .map((cell) => ({ x: -6 + 2 * (cell % 16), y: 4 + 2 * Math.floor(cell / 16) }));
      const toWall = (x, y) =>
        Math.min(
          ...centers.map((c) => Math.hypot(Math.max(Math.abs(c.x - x) - 1, 0), Math.max(Math.abs(c.y - y) - 1, 0))),
        ) - radius;
      const toThreat = (x, y) =>
        Math.min(...threats.map((threat) => Math.hypot(threat.x - x, threat.y - y) - threat.radius));
      const report = verdict(scene, threats, from, to, radius);
      for (const [count, gapAt] of Object.entries({ clips: toWall, threatEntries: toThreat })) {
        const gaps = Array.from({ length: 201 }, (_, i) =>
          gapAt(from.x + ((to.x - from.x) * i) / 200, from.y + ((to.y - from.y) * i) / 200),
        );
        const least = Math.min(...gaps);
        // Between two samples the true gap can be up to this much smaller.
        if (least >= 0 && least < 0.09) continue;
        expect(report[count], `${count} in trial ${trial}`).toBe(gaps[0] >= 0 && least < 0 ? 1 : 0);
        seen[report[count] ? count : 'clean']++;
      }
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
  });
});
