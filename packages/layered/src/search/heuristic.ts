import { TICKS_PER_UNIT } from '../fixed-point.js';
import type { Layer, State } from '../movement/layer.js';
import { passageTicks } from '../movement/passages.js';
import type { StateSpace } from '../movement/state-space.js';
import { anchorIn } from '../queries/agent.js';
import { LOOKUPS } from '../queries/meter.js';
import { distance, type Point } from '../space/point.js';

/** A little under the true scale, so that rounding noise cannot make the estimate fall by more than an edge costs. */
const TICKS_PER_UNIT_BELOW = TICKS_PER_UNIT - 1;
const MAX_GATE_BOXES = 8;

class Box {
  private leastX = Infinity;
  private leastY = Infinity;
  private leastZ = Infinity;
  private mostX = -Infinity;
  private mostY = -Infinity;
  private mostZ = -Infinity;

  constructor(points: readonly Point[]) {
    for (const { x, y, z } of points) {
      this.leastX = Math.min(this.leastX, x);
      this.leastY = Math.min(this.leastY, y);
      this.leastZ = Math.min(this.leastZ, z);
      this.mostX = Math.max(this.mostX, x);
      this.mostY = Math.max(this.mostY, y);
      this.mostZ = Math.max(this.mostZ, z);
    }
  }

  distanceSquared(x: number, y: number, z: number): number {
    const dx = x < this.leastX ? this.leastX - x : x > this.mostX ? x - this.mostX : 0;
    const dy = y < this.leastY ? this.leastY - y : y > this.mostY ? y - this.mostY : 0;
    const dz = z < this.leastZ ? this.leastZ - z : z > this.mostZ ? z - this.mostZ : 0;
    return dx * dx + dy * dy + dz * dz;
  }
}

function ticksBelow(distanceSquared: number): number {
  return Math.floor(Math.sqrt(distanceSquared) * TICKS_PER_UNIT_BELOW);
}

/**
 * A consistent lower bound on the cost to the goal, with transitions or without.
 *
 * Every edge costs at least the straight line between its anchors, except a gate: a transition whose free gap makes it
 * cheaper. A route takes no gate, and then costs at least the straight line. Or it does, and then costs at least the
 * line to the nearest gate, plus the least that any last gate and the line from its exit to the goal can cost.
 */
export class Heuristic {
  private readonly goal: Box;
  /** Boxes around runs of gates, so that an estimate takes the same time however many there are. */
  private readonly gates: Box[] = [];
  private readonly afterGates: number;

  constructor(space: StateSpace, goals: readonly State[]) {
    const { traveller, maps, meter } = space;
    const { height } = traveller.agent;
    this.goal = new Box(goals.map(({ layer, index }) => layer.anchorAt(index)));
    const entrances: Point[] = [];
    let afterGates = Infinity;
    for (const map of traveller.allowTransitions ? maps.values() : []) {
      meter.spend(LOOKUPS, map.links.size);
      for (const link of map.links.values()) {
        const farMap = maps.get(link.to.mapId);
        if (link.kind !== 'transition' || !farMap || !traveller.mayPerform(link)) continue;
        const from = anchorIn(map.geometry, link.from, link.fromMedium, height);
        const to = anchorIn(farMap.geometry, link.to, link.toMedium, height);
        const ticks = passageTicks(link, from, to);
        if (ticks >= distance(from, to) * TICKS_PER_UNIT) continue;
        entrances.push(from);
        afterGates = Math.min(afterGates, ticks + ticksBelow(this.goal.distanceSquared(to.x, to.y, to.z)));
      }
    }
    this.afterGates = afterGates;
    entrances.sort((a, b) => a.x - b.x || a.y - b.y || a.z - b.z);
    const run = Math.ceil(entrances.length / MAX_GATE_BOXES);
    for (let at = 0; at < entrances.length; at += run) this.gates.push(new Box(entrances.slice(at, at + run)));
  }

  estimate({ geometry, lift }: Layer, index: number): number {
    const cell = geometry.positionOf(index);
    const x = geometry.centreX(cell.x, cell.y);
    const y = geometry.centreY(cell.x, cell.y);
    const z = geometry.floorZ(cell.z) + lift;
    const direct = ticksBelow(this.goal.distanceSquared(x, y, z));
    return direct <= this.afterGates ? direct : Math.min(direct, this.ticksToGate(x, y, z) + this.afterGates);
  }

  private ticksToGate(x: number, y: number, z: number): number {
    const { gates } = this;
    let nearest = Infinity;
    for (let at = 0; at < gates.length && nearest > 0; at++) {
      const squared = gates[at].distanceSquared(x, y, z);
      if (squared < nearest) nearest = squared;
    }
    return ticksBelow(nearest);
  }
}
