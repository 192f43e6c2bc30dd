import { describe, expect, it } from 'vitest';
import { noBrowser } from '../../tooling/chromium.js';
import { examplePage } from './serve-examples.js';

describe.skipIf(noBrowser)('the waypoints example', () => {
  const openExample = examplePage('waypoints');

  async function open() {
    const { page, errors } = await openExample();
    const box = await page.locator('canvas').boundingBox();
    const use = async (tool, ...points) => {
      await page.selectOption('#tool', tool);
      await page.mouse.move(box.x + points[0][0], box.y + points[0][1]);
      await page.mouse.down();
      await page.mouse.move(box.x + points.at(-1)[0], box.y + points.at(-1)[1]);
      await page.mouse.up();
    };
    const until = (pattern) => expect.poll(() => page.textContent('#status'), { timeout: 30_000 }).toMatch(pattern);
    return { page, errors, use, until };
  }

  it('walks an edited graph past its triggers', async () => {
    const { page, errors, use, until } = await open();
    await use('floor', [260, 360], [360, 280]);
    await use('node', [360, 280], [360, 290]);
    await use('trigger', [310, 325]);
    await use('walk', [380, 280]);
    await until('arrived at 360, 290');
    expect(await page.textContent('#passed')).toBe('trigger 1 →, trigger 5 →');
    expect(await page.inputValue('#file')).toContain('(node (id 12) (pos 360 290))');
    await use('remove', [360, 290]);
    await until('attached at 360, 346');
    expect(errors).toEqual([]);
  });

  it('jumps and lands by the keys, and shows a fault in the file', async () => {
    const { page, errors, use, until } = await open();
    await use('walk', [250, 360]);
    await until('arrived at 250, 360');
    await page.keyboard.down('ArrowUp');
    await until('attached at 260, 220');
    await page.keyboard.up('ArrowUp');
    await page.keyboard.press('Space');
    await until('detached');
    await until('attached at 260, 220');
    await page.fill('#file', '(navigation\n (nodes (node (id <b>))))');
    expect(await page.textContent('#error')).toMatch(/^line 2, column 19: .* found "<b>"$/);
    expect(errors).toEqual([]);
  });
});
