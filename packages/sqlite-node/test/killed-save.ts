// Saves over the file in argv[2], and kills itself at the file-system call numbered argv[3], half way if it is a write.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { loadScene, saveScene } from '@navgym/sqlite-node';

const [file, fatalCall] = process.argv.slice(2);
const scene = loadScene(file);
scene.metadata.label = 'new';

let calls = 0;
for (const name of ['writeFileSync', 'fsyncSync', 'rmSync', 'renameSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++calls !== Number(fatalCall)) return original(...args);
    if (name === 'writeFileSync') original(args[0], args[1].subarray(0, args[1].length / 2));
    process.kill(process.pid, 'SIGKILL');
  };
}
syncBuiltinESMExports();
saveScene(file, scene);
