import {
  type Place,
  type Point,
  SegmentPosition,
  type Trigger,
  type TriggerEvent,
  type WaypointGraph,
} from '@navgym/waypoints';

/** A trigger along a segment. Its marker follows the segment about, and its place outlasts the graph. */
interface Spot {
  readonly label: string;
  place: { ends: string; t: number };
  live?: { marker: SegmentPosition; trigger: Trigger };
}

const describe = ({ segment, t }: Place): Spot['place'] => ({ ends: `${segment?.node1.id} ${segment?.node2.id}`, t });

/** The page's triggers. A `.nav` file holds none, so they are carried over to each graph that is read from it. */
export class Triggers {
  private readonly spots = new Set<Spot>();
  private count = 0;

  constructor(
    private graph: WaypointGraph,
    private readonly announce: (label: string) => (event: TriggerEvent) => void,
  ) {
    this.moveTo(graph);
  }

  get markers(): SegmentPosition[] {
    return [...this.spots].flatMap(({ live }) => live?.marker ?? []);
  }

  add(place: Place): void {
    const spot = { label: `trigger ${++this.count}`, place: describe(place) };
    this.spots.add(spot);
    this.attach(spot, place);
  }

  /** Says whether there was one to remove. */
  removeNear({ x, y }: Point, reach: number): boolean {
    const spot = [...this.spots].find(({ live }) => live && Math.hypot(live.marker.x - x, live.marker.y - y) <= reach);
    spot?.live?.trigger.remove();
    spot?.live?.marker.detach();
    return spot !== undefined && this.spots.delete(spot);
  }

  /** One whose segment is missing, as it is while its line is being typed over, waits for it to come back. */
  moveTo(graph: WaypointGraph): void {
    this.graph = graph;
    for (const node of graph.nodes) if (node.name) graph.addTrigger(node, this.announce(node.name));
    for (const spot of this.spots) {
      if (spot.live) spot.place = describe(spot.live.marker);
      const { ends, t } = spot.place;
      const segment = [...graph.segments].find((each) => describe({ segment: each, t }).ends === ends);
      spot.live = undefined;
      if (segment) this.attach(spot, { segment, t });
    }
  }

  private attach(spot: Spot, place: Place): void {
    const marker = new SegmentPosition(this.graph, place);
    marker.onSegmentRemoved = () => this.spots.delete(spot);
    spot.live = { marker, trigger: this.graph.addTrigger(place, this.announce(spot.label)) };
  }
}
