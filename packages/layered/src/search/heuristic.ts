import { TICKS_PER_UNIT } from '../fixed-point.js';
import { mediumAt } from '../maps/links.js';
import type { Layer } from '../movement/layer.js';
import { passageTicks } from '../movement/passages.js';
import type { StateSpace } from '../movement/state-space.js';
import { anchorIn } from '../queries/agent.js';
import { LOOKUPS } from '../queries/meter.js';
import { Box } from '../space/box.js';
import type { GridConfig } from '../space/grid-config.js';
import type { Point } from '../space/point.js';

/** A little under the true scale, so that rounding noise cannot make the estimate fall by more than an edge costs. */
const TICKS_PER_UNIT_BELOW = TICKS_PER_UNIT - 1;
const MAX_BOXES = 8;
/** At least the ratio of a length in eight directions to the straight line. */
const MOST_OCTILE_STRETCH = 1.0824;

/** The least that a unit of height adds to the length of a walker's move: that is on a diagonal, one storey up. */
function climbCostIn({ cellSize, cellHeight }: GridConfig): number {
  return (Math.sqrt(2 * cellSize * cellSize + cellHeight * cellHeight) - Math.SQRT2 * cellSize) / cellHeight;
}

function boxAround(points: readonly Point[]): Box {
  return points.reduce((box, point) => box.include(point), new Box());
}

/** Cuts points into a few runs of neighbours, so that an estimate takes the same time however many there are. */
export function inRuns(points: readonly Point[]): Point[][] {
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y || a.z - b.z);
  const run = Math.ceil(sorted.length / MAX_BOXES);
  const runs: Point[][] = [];
  for (let at = 0; at < sorted.length; at += run) runs.push(sorted.slice(at, at + run));
  return runs;
}

/**
 * A consistent lower bound on the cost to the goal, with transitions or without.
 *
 * Every edge costs at least the line between its anchors, except a gate: a link that is cheaper, as a transition's free
 * gap can make it. A route takes no gate, and then costs at least the line. Or it does, and then costs at least the
 * line to the nearest gate, plus the least that any last gate and the line from its exit to the goal can cost.
 *
 * For a walker that takes diagonals on square cells, the line keeps to eight directions and rises by whole storeys,
 * which is a closer bound.
 */
export class Heuristic {
  private readonly goals: Box[];
  private readonly gates: Box[];
  private readonly afterGates: number;
  private readonly isOctile: boolean;
  private readonly climbCost: number;
  private readonly rangeTicks: number;

  /** A route may end within `range` of any point of `goals`, which come in runs of neighbours. */
  constructor(space: StateSpace, goals: readonly (readonly Point[])[], range = 0) {
    const { traveller, atlas, meter } = space;
    const { height, media } = traveller.agent;
    this.isOctile =
      space.diagonalLayer !== undefined &&
      media.every((medium) => medium === 'solid') &&
      atlas.sheets.every(
        ({ geometry: { config } }) => config.topology === 'rectangular' && config.cellSize === config.cellDepth,
      );
    this.climbCost = this.isOctile
      ? atlas.sheets.reduce((least, { geometry }) => Math.min(least, climbCostIn(geometry.config)), 1)
      : 0;
    const stretch = this.isOctile
      ? Math.sqrt(MOST_OCTILE_STRETCH * MOST_OCTILE_STRETCH + this.climbCost * this.climbCost)
      : 1;
    this.rangeTicks = Math.ceil(range * stretch * TICKS_PER_UNIT);
    this.goals = goals.map(boxAround);
    const entrances: Point[] = [];
    let afterGates = Infinity;
    for (const map of traveller.allowTransitions || this.isOctile ? atlas.maps.values() : []) {
      if (map.links.size === 0) continue;
      meter.spend(LOOKUPS, map.links.size);
      for (const link of map.links.values()) {
        const farMap = atlas.maps.get(link.to.mapId);
        if ((link.kind === 'connection' && !this.isOctile) || !farMap || !traveller.mayTake(link)) continue;
        const from = anchorIn(map.geometry, link.from, mediumAt(link, 'from'), height);
        const to = anchorIn(farMap.geometry, link.to, mediumAt(link, 'to'), height);
        const ticks = passageTicks(link, from, to);
        if (ticks >= this.lineTo([boxAround([to])], from.x, from.y, from.z) * TICKS_PER_UNIT) continue;
        entrances.push(from);
        afterGates = Math.min(afterGates, ticks + this.ticksToGoal(to.x, to.y, to.z));
      }
    }
    this.afterGates = afterGates;
    this.gates = inRuns(entrances).map(boxAround);
  }

  estimate({ geometry, lift }: Layer, index: number): number {
    const cell = geometry.positionOf(index);
    const x = geometry.centreX(cell.x, cell.y);
    const y = geometry.centreY(cell.x, cell.y);
    const z = geometry.floorZ(cell.z) + lift;
    const direct = this.ticksToGoal(x, y, z);
    if (direct <= this.afterGates) return direct;
    return Math.min(direct, Math.floor(this.lineTo(this.gates, x, y, z) * TICKS_PER_UNIT_BELOW) + this.afterGates);
  }

  private ticksToGoal(x: number, y: number, z: number): number {
    return Math.max(0, Math.floor(this.lineTo(this.goals, x, y, z) * TICKS_PER_UNIT_BELOW) - this.rangeTicks);
  }

  /** The length of the line to the nearest of `boxes`. */
  private lineTo(boxes: readonly Box[], x: number, y: number, z: number): number {
    let nearest = Infinity;
    for (let at = 0; at < boxes.length && nearest > 0; at++) {
      const { least, most } = boxes[at];
      const dx = x < least.x ? least.x - x : x > most.x ? x - most.x : 0;
      const dy = y < least.y ? least.y - y : y > most.y ? y - most.y : 0;
      const dz = z < least.z ? least.z - z : z > most.z ? z - most.z : 0;
      let squared = dx * dx + dy * dy + dz * dz;
      if (this.isOctile) {
        const across = dx > dy ? dx + (Math.SQRT2 - 1) * dy : dy + (Math.SQRT2 - 1) * dx;
        const climbed = across + this.climbCost * dz;
        squared = Math.max(across * across + dz * dz, climbed * climbed);
      }
      if (squared < nearest) nearest = squared;
    }
    return Math.sqrt(nearest);
  }
}
