import { type Position, PositionSet, position, StaticDistances, samePosition } from '@navgym/lattice';
import { canvasPoint } from '../pointer.js';

const [WIDTH, HEIGHT, CELL] = [32, 28, 18];
const SIDEWAYS_PIXELS = 16;
const HEURISTICS = ['static', 'manhattan'] as const;

const cells = Array.from({ length: WIDTH * HEIGHT }, (_, i) => position(i % WIDTH, Math.floor(i / WIDTH), 0));
const walls = new PositionSet(cells.filter(({ x, y }) => (x === 5 && y <= 22) || (y === 22 && x > 5 && x < 27)));
const blockers = new PositionSet();
const ends = { from: position(20, 3, 0), to: position(2, 2, 0) };

// Only a change to the walls needs new distances. Blockers do not.
const measureMap = (): StaticDistances => new StaticDistances(cells.filter((cell) => !walls.has(cell)));
let distances = measureMap();

const tool = document.querySelector('#tool') as HTMLSelectElement;
const canvasOf = (id: string): HTMLCanvasElement => document.querySelector(`#${id} canvas`) as HTMLCanvasElement;

function draw(): void {
  for (const heuristic of HEURISTICS) {
    const expanded: Position[] = [];
    const path = distances.findPath(ends.from, ends.to, { blockers, heuristic, onExpand: (at) => expanded.push(at) });

    const context = canvasOf(heuristic).getContext('2d') as CanvasRenderingContext2D;
    const paint = (color: string, where: Iterable<Position>): void => {
      context.fillStyle = color;
      for (const { x, y } of where) context.fillRect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2);
    };
    context.clearRect(0, 0, WIDTH * CELL, HEIGHT * CELL);
    paint('#222a38', cells);
    paint('#2f5f96', expanded);
    paint('#a3aebf', walls);
    paint('#f2555a', blockers);
    paint('#5fd38d', [ends.from]);
    paint('#f58fd6', [ends.to]);
    context.beginPath();
    for (const { x, y } of path.positions) context.lineTo((x + 0.5) * CELL, (y + 0.5) * CELL);
    Object.assign(context, { strokeStyle: '#ffd166', lineWidth: 3 }).stroke();

    const outcome = path.status === 'found' ? `${path.positions.length - 1} steps` : 'no way';
    (document.querySelector(`#${heuristic} output`) as HTMLOutputElement).value =
      `${outcome}, ${path.expanded} expanded`;
  }
}

/** A drag adds or removes all the way, as its first cell decided. */
let drag: { down: PointerEvent; last?: Position; isAdding?: boolean } | undefined;

const isEnd = (cell: Position): boolean => samePosition(cell, ends.from) || samePosition(cell, ends.to);

function cellAt(event: PointerEvent): Position {
  const { x, y } = canvasPoint(event.target as HTMLCanvasElement, event);
  const within = (pixels: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(pixels / CELL)));
  return position(within(x, WIDTH), within(y, HEIGHT), 0);
}

/** The cells from one to another. A quick pointer skips many between two events. */
function lineBetween(from: Position, to: Position): Position[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  const along = (axis: 'x' | 'y', step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => position(along('x', step), along('y', step), 0));
}

function edit(event: PointerEvent): void {
  if (!drag) return;
  const [from, cell] = [drag.last ?? cellAt(drag.down), cellAt(event)];
  drag.last = cell;
  // Nothing goes under the start or the goal, where it could not be seen.
  if (tool.value === 'from' || tool.value === 'to') {
    if (!walls.has(cell) && !blockers.has(cell)) ends[tool.value] = cell;
  } else {
    const layer = tool.value === 'wall' ? walls : blockers;
    drag.isAdding ??= !layer.has(from);
    for (const each of lineBetween(from, cell)) {
      if (!drag.isAdding) layer.delete(each);
      else if (!isEnd(each)) layer.add(each);
    }
    if (layer === walls) distances = measureMap();
  }
  draw();
}

for (const canvas of HEURISTICS.map(canvasOf)) {
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { down: event };
    if (event.pointerType !== 'touch') edit(event);
  });
  // A finger may be about to scroll the page, so it edits only once it has gone sideways or been lifted.
  canvas.addEventListener('pointermove', (event) => {
    if (drag && (drag.last || Math.abs(event.clientX - drag.down.clientX) > SIDEWAYS_PIXELS)) edit(event);
  });
  canvas.addEventListener('pointerup', edit);
  canvas.addEventListener('lostpointercapture', () => {
    drag = undefined;
  });
}
document.querySelector('#scatter')?.addEventListener('click', () => {
  for (const cell of cells) if (Math.random() < 0.04 && !walls.has(cell) && !isEnd(cell)) blockers.add(cell);
  draw();
});
document.querySelector('#clear')?.addEventListener('click', () => {
  blockers.clear();
  draw();
});
draw();
