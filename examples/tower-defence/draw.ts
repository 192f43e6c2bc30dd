import type { Cell, Point } from '@navgym/hta';
import { BASE, GATE, type Game } from './game.js';

export const PIXELS_PER_CELL = 32;

export function draw(context: CanvasRenderingContext2D, game: Game, hovered: Cell | undefined): void {
  const { walls } = game.world;
  const square = (color: string, { x, y }: Point, side: number): void => {
    context.fillStyle = color;
    context.beginPath();
    context.roundRect(x - side / 2, y - side / 2, side, side, side / 6);
    context.fill();
  };
  const disc = (color: string, { x, y }: Point, radius: number): void => {
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  };
  const line = (color: string, width: number, points: Point[]): void => {
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: 'round', lineJoin: 'round' }).stroke();
  };

  context.setTransform(PIXELS_PER_CELL, 0, 0, PIXELS_PER_CELL, 0, 0);
  context.clearRect(0, 0, walls.width, walls.height);
  for (let row = 0; row < walls.height; row++) {
    for (let col = 0; col < walls.width; col++) {
      const center = walls.cellCenter(col, row);
      const direction = game.field.directionAt(center);
      if (walls.isBlocked(col, row)) square('#4a566d', center, 0.94);
      else if (direction) line(`hsl(${145 + 1.7 * game.field.costAt(center)} 40% 44%)`, 0.05, arrow(center, direction));
    }
  }
  square('#a8418a', GATE, 0.94);
  square('#5fd38d', BASE, 0.94);
  for (const [creep, health] of game.creeps) {
    disc('#5b2a4e', creep, creep.radius);
    disc('#f58fd6', creep, creep.radius * Math.sqrt(health));
  }
  for (const tower of game.towers.values()) {
    square('#2f5f96', tower, 0.94);
    if (tower.target && !tower.target.removed) line('#ffd166', 0.06, [tower, tower.target]);
    disc('#9fd0ff', tower, 0.24);
  }
  if (hovered) square(game.refusal(hovered) ? '#f2555aaa' : '#5fd38d66', walls.cellCenter(hovered.col, hovered.row), 1);
}

function arrow(center: Point, { x, y }: Point): Point[] {
  const at = (ahead: number, aside: number): Point => ({
    x: center.x + ahead * x - aside * y,
    y: center.y + ahead * y + aside * x,
  });
  return [at(-0.06, 0.14), at(0.14, 0), at(-0.06, -0.14)];
}
