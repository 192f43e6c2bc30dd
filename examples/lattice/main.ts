import { type Position, PositionSet, position, StaticDistances } from '@navgym/lattice';
import { canvasPoint } from '../pointer.js';

const [WIDTH, HEIGHT, CELL] = [32, 28, 18];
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
let isAdding = true;

function edit(event: PointerEvent): void {
  const { x, y } = canvasPoint(event.target as HTMLCanvasElement, event);
  const cell = position(Math.floor(x / CELL), Math.floor(y / CELL), 0);
  if (event.buttons !== 1 || x < 0 || y < 0 || cell.x >= WIDTH || cell.y >= HEIGHT) return;
  if (tool.value === 'from' || tool.value === 'to') ends[tool.value] = cell;
  else {
    const layer = tool.value === 'wall' ? walls : blockers;
    if (event.type === 'pointerdown') isAdding = !layer.has(cell);
    if (isAdding) layer.add(cell);
    else layer.delete(cell);
    if (layer === walls) distances = measureMap();
  }
  draw();
}

for (const heuristic of HEURISTICS) {
  canvasOf(heuristic).addEventListener('pointerdown', edit);
  canvasOf(heuristic).addEventListener('pointermove', edit);
}
document.querySelector('#scatter')?.addEventListener('click', () => {
  for (const cell of cells) if (Math.random() < 0.04 && !walls.has(cell)) blockers.add(cell);
  blockers.delete(ends.to);
  draw();
});
document.querySelector('#clear')?.addEventListener('click', () => {
  blockers.clear();
  draw();
});
draw();
