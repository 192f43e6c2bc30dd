import { generateScene } from '@navgym/gym';
import type { Scene } from '@navgym/scene-contract';
import { mountViewer, type Viewer } from '@navgym/viewer-canvas';
import { mountPanel } from '@navgym/viewer-canvas/panel';
import { hideNotice, showError, showNotice } from './notice.js';
import type { Opener } from './opening.js';
import { byId, painted } from './page.js';

/** The open ground for each roaming agent, in squares as wide as its body or as a cell, whichever is more. */
const SQUARES_PER_ROAMER = 130;
/** Longer trips would keep the planner busy on a huge map, and never be seen to end. */
const LONGEST_ROAM_CELLS = 700;
const MOST_AGENTS_AT_START = 500;
/** On a larger map a one-cell wall is hard to see from afar. */
const LARGEST_MAP_FOR_FINE_BRUSH = 128;
/** The built-in scene opens near enough to see single agents steer. */
const OPENING_PIXELS_PER_CELL = 4;
/** Brisk enough to cross the built-in scene in a minute or so. */
const OPENING_SPEED = 7;

/** Keeps one scene on the page, and replaces it only with one that has been read whole. */
export class Workbench {
  viewer: Viewer | undefined;
  private builtIn: Scene | undefined;
  private latestRequest = 0;

  openBuiltIn(): Promise<void> {
    return this.open('the built-in scene', async () => ({ scene: this.builtInScene() }));
  }

  /** If several are under way, the last one asked for wins. */
  async open(name: string, opener: Opener): Promise<void> {
    const request = ++this.latestRequest;
    showNotice('busy', `Opening ${name}…`);
    try {
      await painted();
      const outcome = await opener();
      if (request !== this.latestRequest) return;
      if ('question' in outcome) {
        const choices = outcome.answers.map(({ label, open }) => ({ label, choose: () => void this.open(name, open) }));
        showNotice('question', outcome.question, choices);
        return;
      }
      this.show(outcome.scene);
      if (outcome.remarks) showNotice('info', outcome.remarks);
      else hideNotice();
    } catch (error) {
      if (request !== this.latestRequest) return;
      showError(error);
      if (!this.viewer) this.show(this.builtInScene());
    }
  }

  private builtInScene(): Scene {
    this.builtIn ??= generateScene();
    return this.builtIn;
  }

  private show(scene: Scene): void {
    const { width, height, cellSize } = scene.grid;
    const options =
      Math.max(width, height) > LONGEST_ROAM_CELLS * 2 ? { roamRadius: LONGEST_ROAM_CELLS * cellSize } : {};
    if (this.viewer) this.viewer.load(scene, options);
    else {
      this.viewer = mountViewer(byId('viewer'), { scene, gym: options });
      mountPanel(byId('panel'), this.viewer);
    }
    const { viewer } = this;
    const { gym } = viewer;
    viewer.configure({ paused: false, brushSize: Math.max(width, height) > LARGEST_MAP_FOR_FINE_BRUSH ? 2 : 1 });
    const squares = gym.density.openCells / Math.max(1, (2 * gym.settings.radius) / cellSize) ** 2;
    const wanted = Math.min(MOST_AGENTS_AT_START, 1 + Math.ceil(squares / SQUARES_PER_ROAMER));
    gym.spawn(Math.max(0, wanted - gym.agents.length));
    if (scene === this.builtIn) {
      const [hero] = gym.agents;
      const { x, y } = viewer.camera.center;
      gym.speed = OPENING_SPEED;
      gym.setRoaming(hero, true);
      viewer.camera.lookAt({ x: (hero.x + x) / 2, y: (hero.y + y) / 2 }, OPENING_PIXELS_PER_CELL);
    }

    document.title = `${scene.metadata.label} · navgym`;
    byId('scene-label').textContent = scene.metadata.label;
    byId('scene-size').textContent = `${width} × ${height} cells · drop a scene or a map here to open it`;
    byId('built-in').hidden = scene === this.builtIn;
  }
}
