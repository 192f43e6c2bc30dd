import fc from 'fast-check';
import { WaypointGraph } from '../src/index.js';

/** Nodes get the ids 1, 2, …; `links` are `[id, id, properties?]` and by default chain the nodes. */
export function build(points, links = points.slice(1).map((_, i) => [i + 1, i + 2])) {
  const graph = new WaypointGraph();
  for (const [x, y] of points) graph.addNode({ x, y });
  return { graph, segments: links.map((link) => graph.addSegment(...link)) };
}

/** On so small a grid, touching, collinear and coincident cases come up all the time, and arithmetic is exact. */
export const anyPoint = fc.record({ x: fc.integer({ min: -6, max: 6 }), y: fc.integer({ min: -6, max: 6 }) });
export const anyFilter = fc.record({ mask: fc.constantFrom(undefined, 1, 3), exclude: fc.constantFrom(undefined, 2) });
export const allows = ({ mask, exclude = 0 }, { properties }) =>
  (mask === undefined || (properties & mask) !== 0) && (properties & exclude) === 0;
export const pick = (items, index) => [...items][index % items.size];

const EDITS = {
  addNode: (graph, { point }) => graph.addNode(point),
  addSegment: (graph, { a, b, c }) => graph.addSegment(pick(graph.nodes, a), pick(graph.nodes, b), c % 4),
  moveNode: (graph, { a, point }) => graph.moveNode(pick(graph.nodes, a), point),
  moveSegment: (graph, { a, b, c }) =>
    graph.segments.size > 0 && graph.moveSegment(pick(graph.segments, c), pick(graph.nodes, a), pick(graph.nodes, b)),
  removeNode: (graph, { a }) => graph.nodes.size > 1 && graph.removeNode(pick(graph.nodes, a)),
  removeSegment: (graph, { a }) => graph.removeSegment(pick(graph.segments, a)),
  updateIndexes: (graph, { point }) => graph.nearestNode(point) && graph.nearestPosition(point),
};
const kind = fc.constantFrom(...Object.keys(EDITS), 'addNode', 'addNode', ...Array(5).fill('addSegment'));
const anyEdit = fc.record({ kind, point: anyPoint, a: fc.nat(999), b: fc.nat(999), c: fc.nat(999) });

/** A graph with a history of edits and queries behind it. */
export const anyGraph = fc.array(anyEdit, { minLength: 10, maxLength: 200, size: 'max' }).map((edits) => {
  const { graph } = build([[0, 0]]);
  for (const edit of edits) EDITS[edit.kind](graph, edit);
  graph.addSegment(pick(graph.nodes, 0), pick(graph.nodes, 1));
  return graph;
});
