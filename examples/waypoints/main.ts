import {
  formatNav,
  type Place,
  type Point,
  parseNav,
  SegmentPosition,
  type Trigger,
  type TriggerEvent,
  type WaypointGraph,
  type WaypointNode,
} from '@navgym/waypoints';
import { canvasPoint } from '../pointer.js';
import { Character, LADDER } from './character.js';
import { draw } from './draw.js';

const NEAR = { maxDistance: 14 };
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const field = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;

let graph: WaypointGraph;
let character: Character;
/** Each trigger has a position of its own as a marker, which follows its segment about. */
const markers = new Map<SegmentPosition, Trigger>();
let passed: string[] = [];
let triggerCount = 0;
let drag: { node: WaypointNode; to: Point } | undefined;
const keys = new Set<string>();

function announce(label: string): (event: TriggerEvent) => void {
  return ({ segment, direction }) => {
    const arrow = (segment.node2.x - segment.node1.x) * direction < 0 ? '←' : '→';
    passed = [...passed.slice(-7), `${label} ${arrow}`];
    field('passed').value = passed.join(', ');
  };
}

function addTrigger(place: Place): void {
  const marker = new SegmentPosition(graph, place);
  marker.onSegmentRemoved = () => markers.delete(marker);
  markers.set(marker, graph.addTrigger(place, announce(`trigger ${++triggerCount}`)));
}

function load(): void {
  try {
    graph = parseNav(field('file').value);
  } catch (error) {
    field('error').value = (error as Error).message;
    return;
  }
  field('error').value = '';
  character = new Character(graph);
  markers.clear();
  triggerCount = 0;
  for (const node of graph.nodes) if (node.name) graph.addTrigger(node, announce(node.name));
  for (const segment of [...graph.segments].filter((_, i) => i % 3 === 0)) addTrigger({ segment, t: 0.6 });
}

function remove(point: Point): void {
  const node = graph.nearestNode(point, NEAR);
  const place = graph.nearestPosition(point, NEAR);
  const marker = [...markers.keys()].find(({ x, y }) => Math.hypot(x - point.x, y - point.y) <= NEAR.maxDistance);
  if (marker) {
    markers.get(marker)?.remove();
    markers.delete(marker);
    marker.detach();
  } else if (node) graph.removeNode(node);
  else if (place) graph.removeSegment(place.segment);
}

function pointOf(event: PointerEvent): Point {
  const { x, y } = canvasPoint(canvas, event);
  return { x: Math.round(x), y: Math.round(y) };
}

const nodeAt = (point: Point): WaypointNode => graph.nearestNode(point, NEAR) ?? graph.addNode(point);

canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  const point = pointOf(event);
  const place = graph.nearestPosition(point);
  const tool = field('tool').value;
  if (tool === 'remove') remove(point);
  else if (tool !== 'walk' && tool !== 'trigger') drag = { node: nodeAt(point), to: point };
  else if (place && tool === 'walk') character.walkTo(place);
  else if (place) addTrigger(place);
});
canvas.addEventListener('pointermove', (event) => {
  if (!drag) return;
  drag.to = pointOf(event);
  if (field('tool').value === 'node') graph.moveNode(drag.node, drag.to);
});
canvas.addEventListener('lostpointercapture', () => {
  const tool = field('tool').value;
  if (drag && tool !== 'node') {
    const end = nodeAt(drag.to);
    if (end !== drag.node) graph.addSegment(drag.node, end, tool === 'ladder' ? LADDER : 0);
  }
  if (drag || tool === 'remove') field('file').value = formatNav(graph);
  drag = undefined;
});
canvas.addEventListener('keydown', (event) => {
  if (event.code === 'Space') character.jump();
  if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
  keys.add(event.code);
});
canvas.addEventListener('keyup', (event) => keys.delete(event.code));
canvas.addEventListener('blur', () => keys.clear());
field('file').addEventListener('input', load);

let lastTime = 0;
function frame(time: number): void {
  const axis = (less: string, more: string): number => Number(keys.has(more)) - Number(keys.has(less));
  const input = { x: axis('ArrowLeft', 'ArrowRight'), y: axis('ArrowUp', 'ArrowDown') };
  character.update(input, Math.min(time - lastTime, 50) / 1000);
  lastTime = time;
  const { position, walker } = character;
  field('status').value =
    `${walker?.status ?? position.status} at ${Math.round(position.x)}, ${Math.round(position.y)}`;
  const draft = drag ? [drag.node, drag.to] : [];
  draw(canvas.getContext('2d') as CanvasRenderingContext2D, {
    graph,
    character: position,
    triggers: markers.keys(),
    draft,
  });
  requestAnimationFrame(frame);
}

load();
canvas.focus();
requestAnimationFrame(frame);
