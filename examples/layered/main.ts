import type { FoundRoute, Point, Position, Route } from '@navgym/layered';
import { TRAVELLERS, Valley } from './valley.js';

const PIXELS_PER_UNIT = 32;
const FILL_OF_AREA: Record<string, string> = {
  air: '#1a202b',
  ground: '#35603f',
  water: '#1f4f8f',
  shallows: '#2a63a8',
  rock: '#4b505b',
};

let goal: Position = { x: 16, y: 7, z: 1 };
let flooded = false;

const views = (['rectangular', 'hex-pointy'] as const).map((topology) => {
  const valley = new Valley(topology);
  const { grid } = valley;
  const section = document.getElementById(topology) as HTMLElement;
  const farCorners = grid.cornersOf({ x: grid.config.size.x - 1, y: grid.config.size.y - 1, z: 0 });
  const storeys = Array.from({ length: grid.config.size.z }, (_, z) => {
    const canvas = document.createElement('canvas');
    canvas.width = PIXELS_PER_UNIT * Math.max(...farCorners.map(({ x }) => x));
    canvas.height = PIXELS_PER_UNIT * Math.max(...farCorners.map(({ y }) => y));
    canvas.ariaLabel = `Storey ${z}`;
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const scale = canvas.width / canvas.clientWidth / PIXELS_PER_UNIT;
      goal = grid.cellAt({ x: offsetX * scale, y: offsetY * scale, z }) ?? goal;
      show();
    });
    const figure = document.createElement('figure');
    figure.append(Object.assign(document.createElement('figcaption'), { textContent: `Storey ${z}` }), canvas);
    section.querySelector('.storeys')?.append(figure);
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
    return context;
  });
  const outputs = TRAVELLERS.map(({ colour }) => {
    const output = section.appendChild(document.createElement('output'));
    output.style.color = colour;
    return output;
  });
  return { valley, storeys, outputs };
});

function trace(context: CanvasRenderingContext2D, points: Point[], colour: string, width: number): void {
  Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: width, lineCap: 'round' });
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.stroke();
}

function outline(corners: Point[]): Point[] {
  return [...corners, corners[0]];
}

function drawStorey(context: CanvasRenderingContext2D, { grid, world }: Valley, z: number): void {
  for (let y = 0; y < grid.config.size.y; y++) {
    for (let x = 0; x < grid.config.size.x; x++) {
      const report = world.inspectCell('valley', { x, y, z });
      const area = report?.physical === 'open' ? report.cell?.area : undefined;
      trace(context, outline(grid.cornersOf({ x, y, z })), '#11151c', 0.04);
      context.fillStyle = FILL_OF_AREA[area ?? 'rock'];
      context.fill();
      context.stroke();
    }
  }
  if (goal.z === z) trace(context, outline(grid.cornersOf(goal)), '#ffffff', 0.14);
}

/** `shift` keeps routes that share a stretch from hiding one another. */
function drawRoute(context: CanvasRenderingContext2D, route: Route, z: number, colour: string, shift: number): void {
  const shifted = ({ x, y }: Point): Point => ({ x: x + shift, y: y + shift, z });
  for (const [n, from] of route.waypoints.entries()) {
    const to = route.waypoints[n + 1] ?? from;
    const isHere = z >= Math.min(from.cell.z, to.cell.z) && z <= Math.max(from.cell.z, to.cell.z);
    trace(context, [shifted(from.foot), shifted(to.foot)], isHere ? colour : `${colour}30`, isHere ? 0.16 : 0.08);
    if (!from.transition || !isHere) continue;
    context.beginPath();
    context.arc(from.foot.x + shift, from.foot.y + shift, 0.24, 0, 2 * Math.PI);
    context.fill();
  }
}

function describe({ grid }: Valley, { lease, reachesEnd }: FoundRoute): string {
  const { cost, steps, waypoints } = lease.route;
  const actions = waypoints.flatMap(({ transition }) => transition?.type ?? []);
  const [end, wanted] = [steps[steps.length - 1].cell, goal].map((cell) => grid.cellCenter(cell));
  const short = Math.hypot(end.x - wanted.x, end.y - wanted.y, end.z - wanted.z);
  const outcome = reachesEnd ? '' : `cannot get there; stops ${short.toFixed(1)} cells short, at `;
  return [`${outcome}cost ${cost.toFixed(1)}`, ...actions].join(', ');
}

function show(): void {
  for (const { valley, storeys, outputs } of views) {
    for (const [z, context] of storeys.entries()) {
      context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      drawStorey(context, valley, z);
    }
    for (const [n, traveller] of TRAVELLERS.entries()) {
      const found = valley.routeOf(traveller, goal);
      outputs[n].value = `${traveller.name}: ${typeof found === 'string' ? found : describe(valley, found)}`;
      if (typeof found === 'string') continue;
      const { route } = found.lease;
      for (const [z, context] of storeys.entries()) drawRoute(context, route, z, traveller.colour, (n - 1) * 0.14);
    }
  }
}

const floodButton = document.getElementById('flood') as HTMLButtonElement;
floodButton.addEventListener('click', () => {
  flooded = !flooded;
  floodButton.textContent = flooded ? 'Drain the valley' : 'Flood the valley';
  for (const { valley } of views) valley.setFlooded(flooded);
  show();
});
show();
