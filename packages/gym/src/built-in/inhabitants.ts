import type { Point } from '@navgym/grid';
import type { Collider } from '@navgym/scene-contract';
import { distance } from './curves.js';
import type { Sites } from './sites.js';
import { forPlot, isWholePlot, SIZE, type Sketch, squareAround } from './sketch.js';

interface Kind {
  category: 'actor' | 'resource';
  label: string;
  color: string;
  collider: Collider | null;
  awareness?: number;
}

const circle = (radius: number): Collider => ({ kind: 'circle', radius });
const box = (halfWidth: number, halfHeight: number): Collider => ({ kind: 'box', halfWidth, halfHeight });

const SHEEP: Kind = { category: 'actor', label: 'Sheep', color: '#f3efe4', collider: circle(0.6) };
const HARE: Kind = { category: 'actor', label: 'Hare', color: '#c9a77c', collider: circle(0.3) };
const OX: Kind = { category: 'actor', label: 'Ox', color: '#8a5a3c', collider: box(0.9, 0.6) };
const BOAR: Kind = { category: 'actor', label: 'Boar', color: '#6e4b3a', collider: circle(0.7), awareness: 2.5 };
const WOLF: Kind = { category: 'actor', label: 'Wolf', color: '#5c6470', collider: circle(0.75), awareness: 4.5 };
const BEAR: Kind = { category: 'actor', label: 'Bear', color: '#47301f', collider: circle(1), awareness: 7 };
const GUARD: Kind = { category: 'actor', label: 'Guard', color: '#a8323c', collider: circle(0.75), awareness: 4 };
const WISP: Kind = { category: 'actor', label: 'Wisp', color: '#9be3e8', collider: circle(0.4), awareness: 3 };
const LOGS: Kind = { category: 'resource', label: 'Logs', color: '#9a6b3d', collider: box(1, 0.5) };
const ORE: Kind = { category: 'resource', label: 'Iron ore', color: '#a5654e', collider: circle(0.9) };
const HAY: Kind = { category: 'resource', label: 'Haystack', color: '#ecd27a', collider: circle(1) };
const STALL: Kind = { category: 'resource', label: 'Market stall', color: '#d9534f', collider: box(1, 1) };
const HERBS: Kind = { category: 'resource', label: 'Herbs', color: '#d98cc4', collider: null };

/** Cells kept open around each inhabitant: its own cell and a way past it, so that none can shut a passage. */
const ELBOW_ROOM = 3;
const TRIES_EACH = 4000;

interface Habitat {
  around: Point;
  within: number;
  beyond?: number;
  /** The name of the ground that it needs. */
  on?: string;
}

/** Adds the agent, the actors and the resources. Densification copies those within 72 units of the agent. */
export function addInhabitants(sketch: Sketch, sites: Sites, start: Point, paddock: Point): void {
  const { chance, paints, entities } = sketch;
  const taken = new Uint8Array(SIZE * SIZE);
  const take = (spot: Point): void =>
    forPlot(squareAround(spot, ELBOW_ROOM - 1), (cell) => {
      taken[cell] = 1;
    });

  function settle(kind: Kind, count: number, { around, within, beyond = 0, on }: Habitat): void {
    const { category, label, color, collider, awareness } = kind;
    for (let tries = 0, left = count; left > 0 && tries < count * TRIES_EACH; tries++) {
      const spot = chance.near(around.x, around.y, within);
      const away = distance(spot, around);
      if (away > within || away < beyond || (on && paints[spot.y * SIZE + spot.x]?.name !== on)) continue;
      if (!isWholePlot(squareAround(spot, ELBOW_ROOM), (cell) => !paints[cell].blocks && !taken[cell])) continue;
      take(spot);
      const id = `${category}:${String(entities.length).padStart(3, '0')}`;
      const ranges = awareness ? [{ role: 'awareness', label: 'aggro', radius: awareness }] : [];
      entities.push({
        id,
        category,
        label,
        ...spot,
        collider: collider && { ...collider },
        ranges,
        attributes: { color },
      });
      left--;
    }
  }

  entities.push({
    id: 'agent',
    category: 'agent',
    label: 'Traveller',
    ...start,
    headingDegrees: 180,
    collider: circle(0.75),
  });
  take(start);

  const outskirts = { around: start, beyond: 45, within: 70, on: 'grass' };
  settle(SHEEP, 4, { around: paddock, within: 9 });
  settle(OX, 1, { around: paddock, within: 12 });
  settle(HARE, 3, outskirts);
  settle(BOAR, 5, outskirts);
  settle(WOLF, 4, outskirts);
  settle(GUARD, 4, { around: sites.keep, within: 30, on: 'paving' });
  settle(WISP, 3, { around: sites.stoneCircle, within: 14 });
  settle(WISP, 1, { around: sites.maze, within: 8 });
  for (const clearing of sites.clearings) {
    settle(BEAR, 1, { around: clearing, within: 8 });
    settle(LOGS, 4, { around: clearing, within: 16 });
  }

  const anywhere = { around: { x: SIZE / 2, y: SIZE / 2 }, within: SIZE * 0.7 };
  settle(STALL, 4, { around: sites.village, within: 11, beyond: 7 });
  settle(HAY, 16, { ...anywhere, on: 'wheat' });
  settle(ORE, 14, { ...anywhere, on: 'scree' });
  settle(HERBS, 24, { ...anywhere, on: 'forest floor' });
}
