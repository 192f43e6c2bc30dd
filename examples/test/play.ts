import { expect, onTestFinished } from 'vitest';

export const DESKTOP = { viewport: { width: 1000, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Helpers for a game's page, which is closed when the test ends. */
export function play({ page, errors }) {
  onTestFinished(() => page.close());
  const read = (id) => page.textContent(`#${id}`);
  const until = (id, as = String) => expect.poll(async () => as(await read(id)), { timeout: 100_000 });
  /** From the canvas's own pixels to the screen's. */
  const onCanvas = async (x, y) => {
    const box = await page.locator('canvas').boundingBox();
    return [box.x + (x * box.width) / 960, box.y + (y * box.height) / 576];
  };
  return { page, errors, read, until, onCanvas };
}

/** Holds the page for two seconds, and gives the game time that passes in the three frames round that. */
export function secondsPlayedInStall(page) {
  return page.evaluate(async () => {
    const time = () => Number(document.getElementById('time').textContent);
    await new Promise(requestAnimationFrame);
    const before = time();
    for (const end = performance.now() + 2000; performance.now() < end; );
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return time() - before;
  });
}
