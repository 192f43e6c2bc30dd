import { CHASER_RADIUS, type Game, HEIGHT, WIDTH } from './game.js';

export const PIXELS_PER_CELL = 8;

export function draw(context: CanvasRenderingContext2D, { world, chasers, player, hit, health }: Game): void {
  context.setTransform(PIXELS_PER_CELL, 0, 0, PIXELS_PER_CELL, 0, 0);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = '#5c687e';
  for (let row = 0; row < HEIGHT; row++) {
    for (let col = 0; col < WIDTH; col++) if (world.walls.isBlocked(col, row)) context.fillRect(col, row, 1, 1);
  }
  // At five pixels across a square does for a disc, and is far cheaper.
  const side = 1.7 * CHASER_RADIUS;
  context.fillStyle = '#7bc96f';
  for (const { x, y } of chasers) context.fillRect(x - side / 2, y - side / 2, side, side);

  Object.assign(context, { fillStyle: '#ffffff', strokeStyle: '#ffd166', lineWidth: 0.15 });
  if (hit) context.stroke(new Path2D(`M${player.x} ${player.y}L${hit.x} ${hit.y}`));
  context.beginPath();
  context.arc(player.x, player.y, player.radius, 0, 2 * Math.PI);
  context.fill();
  // The ring is the health that is left.
  context.lineWidth = 0.4;
  context.beginPath();
  context.arc(player.x, player.y, 1.6, 0, (2 * Math.PI * health) / 100);
  context.stroke();
}
