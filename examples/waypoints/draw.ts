import type { Point, SegmentPosition, WaypointGraph } from '@navgym/waypoints';
import { LADDER } from './character.js';

/** What there is to draw. */
export interface View {
  graph: WaypointGraph;
  character: SegmentPosition;
  triggers: Iterable<Point>;
  /** The segment being dragged out, if any. */
  draft: Point[];
}

export function draw(context: CanvasRenderingContext2D, { graph, character, triggers, draft }: View): void {
  const line = (color: string, dashes: number[], points: Point[]): void => {
    context.beginPath();
    context.setLineDash(dashes);
    for (const { x, y } of points) context.lineTo(x, y);
    Object.assign(context, { strokeStyle: color, lineWidth: 3 }).stroke();
  };
  const dot = (color: string, x: number, y: number, radius: number): void => {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: color }).fill();
  };

  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  Object.assign(context, { font: '14px system-ui', textAlign: 'center' });
  for (const { node1, node2, properties, oneWay, length } of graph.segments) {
    line('#7f8ca3', properties & LADDER ? [4, 5] : [], [node1, node2]);
    if (!oneWay) continue;
    const [dx, dy] = [(7 * (node2.x - node1.x)) / length, (7 * (node2.y - node1.y)) / length];
    const [x, y] = [(node1.x + node2.x) / 2, (node1.y + node2.y) / 2];
    line(
      '#7f8ca3',
      [],
      [
        { x: x - dx - dy, y: y - dy + dx },
        { x, y },
        { x: x - dx + dy, y: y - dy - dx },
      ],
    );
  }
  line('#ffd166', [], draft);
  for (const { x, y, name } of graph.nodes) {
    dot(name ? '#f58fd6' : '#6cb6ff', x, y, 6);
    if (name) context.fillText(name, x, y + 24);
  }
  context.fillStyle = '#f58fd6';
  for (const { x, y } of triggers) context.fill(new Path2D(`M${x} ${y - 8} l8 8 l-8 8 l-8 -8 z`));
  dot('#ffd166', character.x, character.y - 29, 6);
  context.fillRect(character.x - 6, character.y - 22, 12, 22);
}
