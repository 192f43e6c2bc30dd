import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SceneBuilder } from '@navgym/scene-contract';
import { saveScene } from '@navgym/sqlite-web';
import { usePage } from '../../../packages/viewer-canvas/test/viewer-driver.js';

export const YARD = ['############', ...Array(6).fill('#..........#'), '############'];
export const ROOMS = ['#########', '#...#...#', '#...#...#', '#...#...#', '#.......#', '#########'];

export function yardFile() {
  const builder = new SceneBuilder({ rows: YARD, sceneId: 'yard', label: '<i>Yard</i>' });
  return saveScene(builder.addEntity({ category: 'agent', x: 3, y: 4 }).build());
}

/** A Tiled map of 16-pixel tiles, with a layer for each of some drawings, and a tileset in its own file. */
export function tiledFiles(drawings) {
  const layers = Object.entries(drawings).map(([name, rows], id) => {
    const tiles = [...rows.join('')].map((cell) => (cell === '#' ? 1 : 0));
    return `<layer id="${id + 1}" name="${name}" width="9" height="6"><data encoding="csv">${tiles}</data></layer>`;
  });
  return {
    'stone.tsx': '<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>',
    'rooms.tmx': `<map version="1.10" orientation="orthogonal" width="9" height="6" tilewidth="16" tileheight="16">
      <tileset firstgid="1" source="../tiles/stone.tsx"/>${layers.join('')}</map>`,
  };
}

/** Call inside `describe`. Adds to the viewer's hands those for the page round it. */
export function useWorkbench() {
  const site = usePage(new URL('..', import.meta.url));

  async function open(query = '', options = {}) {
    const user = await site.open(query, { viewport: { width: 960, height: 640 }, ...options });
    const { page } = user;
    await page.waitForFunction(() => Object.assign(window, { viewer: window.workbench?.viewer }).viewer !== undefined);
    const device = await page.context().newCDPSession(page);
    const settled = () =>
      page.waitForFunction(() => notice.hidden || notice.dataset.kind !== 'busy', null, { timeout: 90_000 });

    /** Drags files or folders in from the disk, as the system does. */
    async function beginDrop(...paths) {
      await page.evaluate(() => {
        window.dropped = new Promise((resolve) => addEventListener('drop', () => resolve(), { once: true }));
      });
      const data = { items: [], files: paths, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await device.send('Input.dispatchDragEvent', { type, x: 150, y: 25, data });
      }
      await page.evaluate(() => dropped);
    }

    /** Writes files by their paths, and gives the topmost file or folder of each. */
    function write(files) {
      const folder = mkdtempSync(join(site.folder, 'dropped-'));
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
      }
      return [...new Set(Object.keys(files).map((name) => join(folder, name.split('/')[0])))];
    }

    const dropPaths = (...paths) => beginDrop(...paths).then(settled);
    return {
      ...user,
      settled,
      write,
      beginDrop,
      dropPaths,
      drop: (files) => dropPaths(...write(files)),
      label: () => page.textContent('#scene-label'),
      notice: () => page.textContent('#notice-text'),
      cells: () => page.evaluate(() => [...viewer.gym.grid.blocked].map((cell) => (cell ? '#' : '.')).join('')),
    };
  }

  async function openYard(options = {}) {
    writeFileSync(join(site.folder, 'a yard.sqlite'), await yardFile());
    return open('?scene=a%20yard.sqlite', options);
  }

  return { site, open, openYard };
}
