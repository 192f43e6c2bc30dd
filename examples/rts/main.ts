import { type Point, STATUS_NAMES } from '@navgym/hta';
import { type Order, openWorld } from '@navgym/worker';
import { canvasPoint } from '../pointer.js';
import { show } from '../readout.js';
import { buildWalls, muster, type Unit } from './battlefield.js';
import { casualties } from './combat.js';
import { draw, PIXELS_PER_CELL, paintTerrain } from './draw.js';

/** In seconds. On a slow machine the battle slows down instead of taking longer steps. */
const LONGEST_TICK = 0.1;

const walls = buildWalls();
const worker = new Worker(new URL('@navgym/worker/thread', import.meta.url), { type: 'module' });
const world = await openWorld(worker, walls, { avoidance: true });

const recruits = [...muster('blue'), ...muster('red')];
const ids = await world.send(recruits.map((unit) => ({ type: 'addNavigator', ...unit }) as const));
const units = new Map(ids.map((id, i) => [id, recruits[i]]));
const idsOf = (test: (unit: Unit) => boolean): number[] => [...units].flatMap(([id, unit]) => (test(unit) ? id : []));

/** Sent with the next tick, all in one message. */
const orders: Order[] = [];
for (const y of [32, 96, 160]) {
  const company = idsOf((unit) => unit.side === 'red' && Math.abs(unit.y - y) <= 32);
  orders.push({ type: 'orderGroup', ids: company, goal: { x: 60, y } });
}

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
let selection = new Set<number>();
let box: DOMRect | undefined;

function worldPoint(event: PointerEvent): Point {
  const { x, y } = canvasPoint(canvas, event);
  return { x: x / PIXELS_PER_CELL, y: y / PIXELS_PER_CELL };
}

function select({ left, right, top, bottom }: DOMRect): void {
  selection = new Set(idsOf(({ side, x, y }) => side === 'blue' && x > left && x < right && y > top && y < bottom));
}

canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  box = DOMRect.fromRect(worldPoint(event));
});
canvas.addEventListener('pointermove', (event) => {
  const { x, y } = worldPoint(event);
  if (box) box = new DOMRect(box.x, box.y, x - box.x, y - box.y);
});
canvas.addEventListener('pointerup', (event) => {
  if (box && Math.hypot(box.width, box.height) > 2) select(box);
  else orders.push({ type: 'orderGroup', ids: [...selection], goal: worldPoint(event) });
  box = undefined;
});
canvas.addEventListener('contextmenu', (event) => event.preventDefault());
document.querySelector('#all')?.addEventListener('click', () => select(new DOMRect(0, 0, walls.width, walls.height)));

const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const terrain = paintTerrain(walls);
let last = performance.now();
while (true) {
  const now = performance.now();
  const dt = Math.min((now - last) / 1000, LONGEST_TICK);
  last = now;
  // The worker runs the next tick while this thread draws the last one.
  const nextFrame = world.tick(dt, { orders: orders.splice(0) });
  await new Promise(requestAnimationFrame);
  draw(context, terrain, units, selection, box);
  const { positions, statuses } = await nextFrame;

  const counts = { blue: 0, red: 0, moving: 0 };
  for (const [id, unit] of units) {
    unit.x = positions[2 * id];
    unit.y = positions[2 * id + 1];
    counts[unit.side]++;
    if (unit.side === 'blue' && STATUS_NAMES[statuses[id]] === 'moving') counts.moving++;
  }
  show({ ...counts, selected: selection.size });
  for (const id of casualties(units, dt)) {
    orders.push({ type: 'removeNavigator', id });
    units.delete(id);
    selection.delete(id);
  }
}
