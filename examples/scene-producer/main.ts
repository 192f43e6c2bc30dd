// Writes a scene file, as a game's exporter would: npx tsx examples/scene-producer/main.ts orchard.sqlite
import { SceneBuilder } from '@navgym/scene-contract';
import { saveScene } from '@navgym/sqlite-node';

const [WIDTH, HEIGHT] = [96, 64];
const TREE = 1;
const BARN = ['############', ...Array(6).fill('#..........#'), '####....####'];

const builder = new SceneBuilder({ width: WIDTH, height: HEIGHT, sceneId: 'orchard', label: 'Orchard' });

// A shape says how a blocked cell is drawn. Agents keep out of the whole cell.
builder.defineShape(TREE, { kind: 'disc', radius: 0.5 });
for (let row = 6; row < HEIGHT; row += 6) {
  for (let col = 30; col < WIDTH; col += 6) builder.setBlocked(col, row, true, TREE);
}

// A placement records where a prefab stands. Only the grid blocks, so its walls go there too.
builder.addPrefab({ name: 'barn', rows: BARN }).addPlacement({ prefab: 'barn', x: 14, y: 32 });
BARN.forEach((cells, row) => {
  for (let col = 0; col < cells.length; col++) builder.setBlocked(8 + col, 28 + row, cells[col] === '#');
});

builder.addEntity({ category: 'agent', label: 'Picker', x: 14, y: 32 });
builder.addEntity({ category: 'resource', label: 'Cart', x: 87, y: 33, collider: { kind: 'circle', radius: 1 } });
for (const y of [15, 33, 51]) {
  const ranges = [{ role: 'awareness', label: 'sight', radius: 5 }];
  builder.addEntity({ category: 'actor', label: 'Goose', x: 57, y, ranges });
}

const path = process.argv[2] ?? 'orchard.sqlite';
try {
  saveScene(path, builder.build(), { overwrite: false });
  console.log(`Wrote ${path}. Watch it with: npm start -- ${path}`);
} catch (error) {
  // The message names the file and the cause, such as a file that is already there.
  console.error((error as Error).message);
  process.exitCode = 1;
}
