import { WalkView } from '@navgym/grid';
import { SceneBuilder, validateScene } from '@navgym/scene-contract';
import { densify } from '@navgym/wander';
import { describe, expect, it } from 'vitest';
import { generateScene, sceneMaterials } from '../src/index.js';

/** Open cells that a 2×2 body cannot cover from a start, when resources are walls too. */
function cellsOutOfReach({ grid: { width, height, blocked }, entities }, start) {
  const solid = blocked.slice();
  for (const { category, collider, x, y } of entities) {
    if (category !== 'resource' || !collider) continue;
    for (const row of [y - 1, y]) solid.fill(1, row * width + x - 1, row * width + x + 1);
  }
  const left = solid.map((value) => 1 - value);
  const seen = new Uint8Array(solid.length);
  const queue = [start.y * width + start.x];
  for (const cell of queue) {
    const body = [cell, cell - 1, cell - width, cell - width - 1];
    if (seen[cell] || cell % width === 0 || cell < width || cell >= width * height) continue;
    seen[cell] = 1;
    if (body.some((part) => solid[part])) continue;
    for (const part of body) left[part] = 0;
    queue.push(cell + 1, cell - 1, cell + width, cell - width);
  }
  return left.reduce((sum, value) => sum + value, 0);
}

/** The grid cell under each cell of a placed prefab, and whether the mask blocks it. */
function placedCells({ grid, prefabs }, { prefab, x, y, yawDegrees }) {
  const { width, offset, blocked } = prefabs.find(({ name }) => name === prefab);
  const [sin, cos] = [Math.sin((yawDegrees * Math.PI) / 180), Math.cos((yawDegrees * Math.PI) / 180)];
  return Array.from(blocked, (_, at) => {
    const [u, v] = [offset.x + (at % width) + 0.5, offset.y + Math.floor(at / width) + 0.5];
    return grid.blocked[Math.floor(y - u * sin + v * cos) * grid.width + Math.floor(x + u * cos + v * sin)];
  });
}

describe.each([1, 0, 77, 0xffffffff])('the built-in scene of seed %i', (seed) => {
  const scene = generateScene({ seed });
  const agent = scene.entities.find(({ category }) => category === 'agent');

  it('is valid, and all one piece for the default body', () => {
    expect(validateScene(scene)).toEqual([]);
    expect(WalkView.fromBlocked(scene.grid).discFits(agent, 0.75)).toBe(true);
    expect(cellsOutOfReach(scene, agent)).toBe(0);
  });

  it('has every landmark, cell primitive and kind of inhabitant', () => {
    const materials = sceneMaterials(scene);
    const usedIds = [...new Set(scene.grid.shapeIds)];
    expect(usedIds.map((id) => materials[id].name)).toEqual(
      expect.arrayContaining(['water', 'bridge', 'road', 'oak', 'pine', 'hedge', 'cliff', 'wheat', 'tower', 'floor']),
    );
    expect(new Set(usedIds.flatMap((id) => scene.grid.shapes[id]?.kind ?? []))).toEqual(
      new Set(['full', 'disc', 'polygon', 'edge']),
    );
    expect(scene.entities.map(({ label }) => label)).toEqual(
      expect.arrayContaining(['Sheep', 'Wolf', 'Boar', 'Bear', 'Guard', 'Wisp', 'Logs', 'Iron ore', 'Herbs']),
    );
    const { added } = densify(scene).density;
    expect(added).toBeGreaterThan(100);
    expect(added).toBeLessThan(300);
  });

  it('has buildings whose cells match their prefabs, so that no room is walled up', () => {
    expect(scene.placements.length).toBeGreaterThan(25);
    for (const placement of scene.placements) {
      const { blocked } = scene.prefabs.find(({ name }) => name === placement.prefab);
      expect(placedCells(scene, placement), JSON.stringify(placement)).toEqual([...blocked]);
    }
  });
});

describe('generating', () => {
  it('gives one scene for each seed', () => {
    const text = (seed) => {
      const { grid, entities } = generateScene({ seed });
      return JSON.stringify([Buffer.from(grid.shapeIds).toString('base64'), entities]);
    };
    const first = text(5);
    expect([text(5) === first, text(6) === first]).toEqual([true, false]);
  });

  it.each([-1, 1.5, Number.NaN, 2 ** 32])('refuses the seed %d', (seed) => {
    expect(() => generateScene({ seed })).toThrow(`seed must be a whole number from 0 to 4294967295, got ${seed}`);
  });
});

describe('materials', () => {
  it('reads well-formed attributes and ignores the rest', () => {
    const attributes = {
      'material.1': '#102030 deep water',
      'material.2': '#102030 #a0b0c0 tree',
      'material.3': 'url(x) paint',
    };
    expect(sceneMaterials(new SceneBuilder({ rows: ['.'], attributes }).build()).slice(0, 4)).toEqual([
      undefined,
      { name: 'deep water', color: '#102030' },
      { name: 'tree', color: '#102030', ground: '#a0b0c0' },
      undefined,
    ]);
  });
});
