import { invalidArgument, type Point, requirePoint } from '@navgym/grid';
import { ALL_MOVES } from '../map/layout.js';
import { searchGrid } from '../planning/grid-search.js';
import { legalStart } from '../queries/query-body.js';
import { NEGLIGIBLE, norm } from '../storage/geometry.js';
import type { Navigator } from './world.js';

/** Spots are this many times as far apart as the bodies need, which leaves lanes for late comers. */
const SPACING = 1.25;

/**
 * Sends each navigator to its own spot near a point, and returns the spots in the same order. Each spot is one that its
 * navigator can reach, outside every threat and clear of the other spots, unless there is no such room left. Those that
 * arrive from one side take the spots on the far side first, so that the group keeps its shape. With avoidance on,
 * one that cannot get past the others to its spot arrives where it stands.
 */
export function orderGroup(navigators: readonly Navigator[], point: Point): Point[] {
  requirePoint('point', point);
  if (!Array.isArray(navigators)) throw invalidArgument('navigators', 'an array', navigators);
  const members = (navigators as Navigator[]).map((navigator, index) => {
    if (!navigator?.context || navigator.context !== navigators[0].context) {
      throw invalidArgument(`navigators[${index}]`, 'a Navigator of the same world as the first', navigator);
    }
    return { navigator, index, radius: navigator.radius, x: navigator.x, y: navigator.y };
  });
  const spots = new Array<Point>(members.length);
  const taken = new TakenSpots(members.reduce((widest, { radius }) => Math.max(widest, radius), 0));
  let waiting = members.sort((a, b) => b.radius - a.radius || a.index - b.index);
  while (waiting.length > 0) {
    const mates = waiting.filter(matesOf(waiting[0].navigator));
    const found = findSpots(mates[0].navigator, point, mates.length, taken);
    // Both in order along the line of march.
    const marchX = mates.reduce((sum, mate) => sum + point.x - mate.x, 0);
    const marchY = mates.reduce((sum, mate) => sum + point.y - mate.y, 0);
    const alongMarch = (a: Point, b: Point): number => (a.x - b.x) * marchX + (a.y - b.y) * marchY;
    found.sort(alongMarch);
    mates.sort(alongMarch).forEach(({ index }, place) => {
      spots[index] = found[place] ?? { x: point.x, y: point.y };
    });
    waiting = waiting.filter(({ index }) => spots[index] === undefined);
  }
  const group = members.length > 0 ? ++navigators[0].context.world.lastSerial : 0;
  for (const { navigator, index } of members) {
    navigator.setGoal(spots[index]);
    navigator.context.goals.group[navigator.id] = group;
  }
  return spots;
}

/** Leaves the world's `queryBody` standing for the navigator. */
function startOf({ context: { agents, world }, id }: Navigator): number {
  agents.views[id].repair();
  return legalStart(agents.embody(id, world.queryBody), world.searches);
}

/** Mates see the same map and can reach each other, so one search finds spots for them all. */
function matesOf(leader: Navigator): (member: { navigator: Navigator }) => boolean {
  const { views } = leader.context.agents;
  const view = views[leader.id];
  const start = startOf(leader);
  return ({ navigator }) => {
    if (views[navigator.id] !== view) return false;
    const theirs = startOf(navigator);
    return theirs === start || (view.reach.connects(start, theirs) && view.reach.connects(theirs, start));
  };
}

/** Up to `count` spots for bodies as wide as the leader's, nearest to the point by walking first. */
function findSpots(leader: Navigator, point: Point, count: number, taken: TakenSpots): Point[] {
  const { world, map } = leader.context;
  const start = startOf(leader);
  const { view, keepOuts } = world.queryBody;
  const { nearest, gridScratch } = world.searches;
  const spots: Point[] = [];
  const collect = (node: number): boolean => {
    const inCells = { x: view.grid.x(node), y: view.grid.y(node) };
    const spot = map.layout.toWorld(inCells.x, inCells.y);
    keepOuts.gatherAround(inCells, 0);
    if (!keepOuts.contains(inCells) && taken.claim(spot, leader.radius)) spots.push(spot);
    return spots.length === count;
  };
  if (start < 0) return spots;
  const centre = nearest.find(view, map.layout.toCells(point), start, null);
  searchGrid(view, gridScratch, centre, { directions: ALL_MOVES, endsAt: collect });
  return spots;
}

class TakenSpots {
  private readonly buckets = new Map<string, (Point & { radius: number })[]>();
  private readonly side: number;

  constructor(widest: number) {
    this.side = 2 * SPACING * widest || 1;
  }

  /** Takes a spot if it is clear of those already taken. */
  claim(spot: Point, radius: number): boolean {
    const col = Math.floor(spot.x / this.side);
    const row = Math.floor(spot.y / this.side);
    for (let around = 0; around < 9; around++) {
      const others = this.buckets.get(`${col + (around % 3) - 1},${row + Math.floor(around / 3) - 1}`);
      const crowds = others?.some(
        (other) => norm(other.x - spot.x, other.y - spot.y) < SPACING * (other.radius + radius) * (1 - NEGLIGIBLE),
      );
      if (crowds) return false;
    }
    this.buckets.set(`${col},${row}`, [...(this.buckets.get(`${col},${row}`) ?? []), { ...spot, radius }]);
    return true;
  }
}
