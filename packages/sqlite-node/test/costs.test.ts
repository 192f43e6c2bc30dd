import { readFileSync } from 'node:fs';
import { costsByCell, SceneBuilder } from '@navgym/scene-contract';
import { loadScene, saveScene } from '@navgym/sqlite-node';
import * as web from '@navgym/sqlite-web';
import { expect, it } from 'vitest';
import { sceneFile } from './scene-files.js';

const TABLE = 'CREATE TABLE navgym_costs (cost REAL, runs_json TEXT); INSERT INTO navgym_costs VALUES';

it('keeps costs exactly, with either driver', async () => {
  const builder = new SceneBuilder({ width: 3, height: 2 }).setCost(1, 0, 6).setCost(1, 0, 1);
  const scene = builder.setCost(0, 1, 6).setCost(2, 0, 6).setCost(0, 0, 0.1).setCost(2, 1, Infinity).build();
  expect(scene.costs[1]).toEqual({ cost: 6, runs: [[2, 2]] });
  expect(Object.fromEntries(costsByCell(scene))).toEqual({ 0: 0.1, 2: 6, 3: 6, 5: Infinity });
  const file = sceneFile();
  saveScene(file, scene);
  expect(loadScene(file)).toEqual(scene);
  expect(await web.loadScene(await web.saveScene(scene))).toEqual(scene);
});

it('writes no table of costs for a scene that has none', () => {
  const file = sceneFile();
  expect(readFileSync(file, 'latin1')).not.toContain('navgym_costs');
  expect(loadScene(file)).not.toHaveProperty('costs');
});

it.each([
  ["(0, '[[0,1]]')", 'cost must be a number from 0.001'],
  ["(2, '[[11,2]]')", 'runs_json[0] must be 1 or more of the cells 0 to 11'],
  ["(2, '[[0,3]]'), (3, '[[2,1]]')", 'row 3: runs_json[0] overlaps an earlier run'],
  ["(2, '[[0.5,1]]')", 'runs_json[0][0] must be a whole number'],
])('refuses the costs %s', (rows, reason) => {
  expect(() => loadScene(sceneFile(`${TABLE} ${rows}`))).toThrow(reason);
});
