import type { Cell } from '@navgym/hta';
import { canvasPoint } from '../pointer.js';
import { show } from '../readout.js';
import { draw, PIXELS_PER_CELL } from './draw.js';
import { GATE, Game } from './game.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const game = new Game();
for (const row of [2, 3, 4, 5]) game.toggleTower({ col: 12, row });

function cellUnder(event: MouseEvent): Cell {
  const { x, y } = canvasPoint(canvas, event);
  return game.world.walls.cellAt({ x: x / PIXELS_PER_CELL, y: y / PIXELS_PER_CELL });
}

let hovered: Cell | undefined;
canvas.addEventListener('pointermove', (event) => {
  hovered = cellUnder(event);
});
canvas.addEventListener('pointerleave', () => {
  hovered = undefined;
});
canvas.addEventListener('click', (event) => {
  const refusal = game.toggleTower(cellUnder(event));
  show({ message: refusal ? `Refused: ${refusal}.` : '' });
});

let last = 0;
requestAnimationFrame(function frame(now: number): void {
  game.tick(Math.min((now - last) / 1000, 0.1));
  last = now;
  draw(context, game, hovered);
  show({ ...game.score, towers: game.towers.size, route: game.field.costAt(GATE).toFixed(1) });
  requestAnimationFrame(frame);
});
