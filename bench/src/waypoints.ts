// The queries of a waypoint graph of 100,000 segments beside plain scans that give the same answers.
import { formatNav, type Point, parseNav, type Segment, WaypointGraph } from '@navgym/waypoints';
import { fastestOf } from './fastest-of.js';

const [SIDE, SPACING, QUERIES] = [225, 10, 200];

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const graph = new WaypointGraph();
for (let id = 0; id < SIDE * SIDE; id++) {
  graph.addNode({ id, x: ((id % SIDE) + random()) * SPACING, y: (Math.floor(id / SIDE) + random()) * SPACING });
  if (id % SIDE > 0) graph.addSegment(id - 1, id);
  if (id >= SIDE) graph.addSegment(id - SIDE, id);
}
const nodes = [...graph.nodes];
const segments = [...graph.segments];
const points = Array.from({ length: QUERIES }, () => ({ x: random() * SIDE * SPACING, y: random() * SIDE * SPACING }));

function countCrossings(from: Point, to: Point): number {
  const side = (a: Point, b: Point, p: Point): number => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  let count = 0;
  for (const { node1: a, node2: b } of segments) {
    if (side(from, to, a) * side(from, to, b) <= 0 && side(a, b, from) * side(a, b, to) <= 0) count++;
  }
  return count;
}

function squaredGap({ x, y }: Point, { node1: a, node2: b, length }: Segment): number {
  const t = Math.max(0, Math.min(1, ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / (length * length)));
  return (a.x + (b.x - a.x) * t - x) ** 2 + (a.y + (b.y - a.y) * t - y) ** 2;
}

function least<Item>(items: Item[], measure: (item: Item) => number): number {
  let best = Infinity;
  for (const item of items) best = Math.min(best, measure(item));
  return best;
}

const below = ({ x, y }: Point): Point => ({ x, y: y + 3 * SPACING });
const opposite = ({ x, y }: Point): Point => ({ x: SIDE * SPACING - x, y: SIDE * SPACING - y });
const squared = (a: Point, b: Point): number => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

const queries: Record<string, ((point: Point) => number)[]> = {
  'short ray': [(p) => graph.raycast(p, below(p)).length, (p) => countCrossings(p, below(p))],
  'long ray': [(p) => graph.raycast(p, opposite(p)).length, (p) => countCrossings(p, opposite(p))],
  'nearest node': [(p) => squared(p, graph.nearestNode(p) as Point), (p) => least(nodes, (node) => squared(p, node))],
  'nearest position': [
    (p) => squared(p, graph.nearestPosition(p) as Point),
    (p) => least(segments, (segment) => squaredGap(p, segment)),
  ],
};

console.log(`${nodes.length} nodes, ${segments.length} segments`);
console.table(
  Object.entries(queries).map(([query, [indexed, scan]]) => {
    if (points.some((p) => !(Math.abs(indexed(p) - scan(p)) < 1e-6))) throw new Error(`${query}: the answers differ.`);
    const [fast, slow] = fastestOf(5, [() => points.map(indexed), () => points.map(scan)]);
    return { query, µs: Number(((fast / QUERIES) * 1000).toFixed(1)), 'speed-up over a scan': Math.round(slow / fast) };
  }),
);

const text = formatNav(graph);
const [route, parse] = fastestOf(3, [() => graph.route(0, nodes.length - 1), () => parseNav(text)]);
console.log(`route from corner to corner: ${route.toFixed(0)} ms`);
console.log(`parseNav of ${(text.length / 1e6).toFixed(1)} MB: ${parse.toFixed(0)} ms`);
