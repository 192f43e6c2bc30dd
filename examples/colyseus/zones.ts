import { type Point, WalkView } from '@navgym/hta';

export interface Zone {
  walls: WalkView;
  /** Where a new player starts. */
  entrance: Point;
  /** For each neighbour, where a unit leaves this zone and where it appears in that one. */
  exits: Record<string, { from: Point; to: Point }>;
}

export type Zones = Record<string, Zone>;

export const ZONES: Zones = {
  meadow: {
    walls: WalkView.fromRows(['.....#......', '.....#......', '.....#......', '............', '............']),
    entrance: { x: 1.5, y: 1.5 },
    exits: { crypt: { from: { x: 11.5, y: 4.5 }, to: { x: 0.5, y: 4.5 } } },
  },
  crypt: {
    walls: WalkView.fromRows(['........#...', '..##....#...', '..##....#...', '........#...', '........#...']),
    entrance: { x: 0.5, y: 4.5 },
    exits: {
      meadow: { from: { x: 0.5, y: 0.5 }, to: { x: 11.5, y: 0.5 } },
      cave: { from: { x: 7.5, y: 0.5 }, to: { x: 0.5, y: 0.5 } },
    },
  },
  cave: {
    walls: WalkView.fromRows(['............', '....##......', '....##......', '............', '............']),
    entrance: { x: 0.5, y: 0.5 },
    exits: { crypt: { from: { x: 0.5, y: 4.5 }, to: { x: 7.5, y: 4.5 } } },
  },
};

/** The neighbour of `from` that begins the way to `to` through the fewest zones, if there is a way. */
export function nextZone(zones: Zones, from: string, to: string): string | undefined {
  const firstHops = new Map(Object.keys(zones[from].exits).map((name) => [name, name]));
  for (const [name, firstHop] of firstHops) {
    if (name === to) return firstHop;
    for (const beyond of Object.keys(zones[name].exits)) if (!firstHops.has(beyond)) firstHops.set(beyond, firstHop);
  }
  return undefined;
}
