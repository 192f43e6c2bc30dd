import { onFiles } from './file-input.js';
import { showError } from './notice.js';
import { openFiles } from './opening.js';
import { byId } from './page.js';
import { Workbench } from './workbench.js';

const workbench = new Workbench();
// For the browser's console: `workbench.viewer.gym`, and so on.
Object.assign(window, { workbench });

function showPanel(shown: boolean): void {
  byId('panel').hidden = !shown;
  byId('controls').ariaExpanded = `${shown}`;
}

async function download(): Promise<void> {
  const scene = workbench.viewer?.gym.toScene();
  if (scene) await (await import('./scene-file.js')).downloadScene(scene);
}

showPanel(matchMedia('(min-width: 900px)').matches);
byId('controls').addEventListener('click', () => showPanel(byId('panel').hidden));
byId('built-in').addEventListener('click', () => workbench.openBuiltIn());
byId('download').addEventListener('click', () => download().catch(showError));
onFiles((files) => workbench.open(files.length > 1 ? `${files.length} files` : files[0].name, () => openFiles(files)));

const address = new URLSearchParams(location.search).get('scene');
if (address)
  workbench.open(address, async () => ({ scene: await (await import('./scene-file.js')).fetchScene(address) }));
else workbench.openBuiltIn();
