import type { Point } from '@navgym/grid';
import { BLOCK_SIZE, norm } from '../map/layout.js';
import { anchorOf, approach } from '../planning/anchor.js';
import type { NodeFilter } from '../planning/nearest-node.js';
import { canSqueeze, Squeeze } from '../planning/squeeze.js';
import { pullString } from '../planning/string-pull.js';
import {
  type AgentTable,
  CORRIDOR_ROOM,
  CUT_OFF,
  ENDS_AT_TARGET,
  ENDS_SHORT,
  ON_GOAL,
  STAND_IN,
} from './agent-table.js';
import type { AgentContext } from './context.js';

/** In cells: about as far as a local path goes. It cannot be planned through a threat, sensed or not. */
const WINDOW_REACH = 64;
/** In cells: how far from a point its anchor can be. */
const ANCHOR_REACH = 3;
/** A corridor this many times the straight distance is worth planning again when a wall opens. */
const ROUNDABOUT = 1.15;
/** A follower may turn from a covered goal, and then from a guarded one to one that the failed search has reached. */
const MOST_REDIRECTS = 2;
/** In cells: how much nearer its goal an agent that has stopped short must be able to get, to set off again. */
const WORTHWHILE_GAIN = 0.05;

/** Decides where an agent will really go, and by which corridor. */
export class Router implements NodeFilter {
  private readonly agents: AgentTable;
  private readonly goal: Point = { x: 0.5, y: 0.5 };
  private readonly target: Point = { x: 0.5, y: 0.5 };
  private readonly squeeze = new Squeeze();
  /** The block whose threats `accepts` has gathered. */
  private gatheredBlock = -1;
  private redirectsLeft = 0;
  /** Whether the agent is at rest, and its goal is the one that it last planned for. */
  private isReprobe = false;

  constructor(private readonly context: AgentContext) {
    this.agents = context.agents;
  }

  /** Returns true if it made a corridor that needs refining, and false if it has dealt with the local path itself. */
  plan(id: number, redirects = MOST_REDIRECTS): boolean {
    const { agents, goal, context } = this;
    this.redirectsLeft = agents.field[id] === 0 ? 0 : redirects;
    this.isReprobe = agents.isResting[id] === 1 && agents.goalDrift[id] === 0 && redirects === MOST_REDIRECTS;
    const { body, sight, view, keepOuts } = context.focus(id);
    goal.x = agents.goalX[id];
    goal.y = agents.goalY[id];
    agents.corridorLength[id] = agents.goalDrift[id] = agents.isThreatBound[id] = agents.isRoundabout[id] = 0;
    agents.routeVersion[id] = context.map.versions.any;
    agents.routeThreatVersion[id] = context.threats.table.version;
    if (norm(goal.x - body.x, goal.y - body.y) <= agents.range[id]) return this.walkStraight(id, body);
    if (view.jumps.length === 0 && this.seesGoal()) return this.walkStraight(id, goal);

    const start = this.startNode(id);
    if (start < 0) return false;
    keepOuts.count = 0;
    const goalFits = sight.fits(goal);
    const goalNode = goalFits ? anchorOf(goal, sight, true) : -1;
    if ((goalNode < 0 || !view.reach.connects(start, goalNode)) && this.leavesPocket(id, start)) return false;
    agents.lastStart[id] = start + 1;
    return this.planCorridor(id, start, goalNode, goalFits);
  }

  /** The node that the agent plans from, preferring one that no threat stands before; -1 if it is in a pocket. */
  anchor(): number {
    const { body, sight, keepOuts } = this.context.toolkit;
    keepOuts.gatherAround(body, ANCHOR_REACH);
    const node = anchorOf(body, sight, false);
    if (node >= 0 || keepOuts.count === 0) return node;
    keepOuts.count = 0;
    return anchorOf(body, sight, false);
  }

  /** Whether a node is outside the threats that a target must respect. */
  accepts(node: number): boolean {
    const { keepOuts, view } = this.context.toolkit;
    const block = view.grid.layout.blockOf(node);
    if (this.gatheredBlock !== block) {
      this.gatheredBlock = block;
      keepOuts.gatherInBlock(view.grid, node);
      this.keepRelevant();
    }
    return !keepOuts.closes(view.grid, node);
  }

  private keepRelevant(): void {
    const { toolkit, threats } = this.context;
    toolkit.keepOuts.keepWithin(Math.max(threats.senseRadius, WINDOW_REACH), WINDOW_REACH);
  }

  private seesGoal(): boolean {
    const { goal } = this;
    const { body, sight, keepOuts } = this.context.toolkit;
    if (!sight.from(body).to(goal).isBest()) return false;
    keepOuts.gatherAlong(sight.line);
    this.keepRelevant();
    return !keepOuts.obstructs(sight.line) && !keepOuts.contains(goal);
  }

  private walkStraight(id: number, target: Point, outcome = ON_GOAL): false {
    const { points, body } = this.context.toolkit;
    points.push(body);
    points.push(target);
    this.setTarget(id, target, outcome);
    this.context.adoptPath(id, ENDS_AT_TARGET);
    return false;
  }

  private startNode(id: number): number {
    const start = this.anchor();
    if (start >= 0 || this.leavesPocket(id, -1) || this.squeezeTowards(id, -1)) return start;
    this.stayPut(id);
    return -1;
  }

  private stayPut(id: number): false {
    return this.walkStraight(id, this.context.toolkit.body, CUT_OFF);
  }

  /** If the agent has slipped through a gap that plans treat as shut, leads it back to where its last route began. */
  private leavesPocket(id: number, start: number): boolean {
    const { view, body } = this.context.toolkit;
    const home = this.agents.lastStart[id] - 1;
    if (home < 0 || view.graph.regionOf(home) < 0) return false;
    if (start >= 0 && !canSqueeze(body.radius, view.grid.size)) return false;
    // It may have come by a ledge or a link.
    if (start >= 0 && (view.reach.connects(start, home) || view.reach.connects(home, start))) return false;
    return this.squeezeTowards(id, home);
  }

  private squeezeTowards(id: number, home: number): boolean {
    const { toolkit } = this.context;
    toolkit.keepOuts.count = 0;
    if (!this.squeeze.run(toolkit, home)) return false;
    pullString(toolkit.points, toolkit.sight);
    this.context.adoptPath(id, ENDS_SHORT);
    return true;
  }

  private planCorridor(id: number, start: number, goalNode: number, goalFits: boolean): boolean {
    const { agents, goal, target, context } = this;
    const { view, body, keepOuts, nearest, corridors } = context.toolkit;
    const { grid } = view;
    this.gatherAround(goal);
    const isCovered = keepOuts.contains(goal);
    if (isCovered && !keepOuts.anyIsMoving() && this.redirects(id, start, false))
      return this.plan(id, this.redirectsLeft - 1);
    const isReachable = goalNode >= 0 && view.reach.connects(start, goalNode);
    const isUsable = isReachable && !isCovered && this.accepts(goalNode);
    let end = isUsable ? goalNode : nearest.find(view, goal, start, this);
    if (end < 0) end = start;
    const hopedGap = norm(grid.x(end) - goal.x, grid.y(end) - goal.y);
    const isOpen = corridors.run(view, start, end, true);
    if (!isOpen) {
      if (this.redirects(id, start, true)) return this.plan(id, this.redirectsLeft - 1);
      end = nearest.find(view, goal, start, corridors);
      corridors.trace(end);
    }

    target.x = grid.x(end);
    target.y = grid.y(end);
    this.gatherAround(target);
    if (isUsable && isOpen) {
      target.x = goal.x;
      target.y = goal.y;
    } else {
      agents.isThreatBound[id] = +(isCovered || !isOpen || keepOuts.count > 0);
      this.approachGoalFrom(end);
      // A search may start from a node inside a shell, but the agent will not walk in to it.
      if (keepOuts.contains(target) && !this.isOnTheWayOut(target)) return this.stayPut(id);
    }
    const gap = norm(target.x - goal.x, target.y - goal.y);
    // A stand-in that guards keep far from the best legal point is no arrival.
    const standsIn = (isCovered || !goalFits || (isReachable && isOpen)) && gap <= 2 * hopedGap + 2;
    const outcome = gap <= agents.range[id] ? ON_GOAL : standsIn ? STAND_IN : CUT_OFF;
    context.diagnose(outcome === CUT_OFF ? 'unreachable' : 'corridor', id);
    if (this.gainsNothing(id, outcome, gap)) return this.walkStraight(id, body, outcome);
    agents.shortfall[id] = gap;
    this.setTarget(id, target, outcome);
    this.storeCorridor(id);
    return true;
  }

  /** Whether a re-probe has found nothing better than the target that the agent has reached, or has left to a crowd. */
  private gainsNothing(id: number, outcome: number, gap: number): boolean {
    const { agents } = this;
    if (!this.isReprobe || outcome === ON_GOAL || outcome !== agents.outcome[id]) return false;
    return gap > agents.shortfall[id] - WORTHWHILE_GAIN;
  }

  /** Gives the follower of a field another of its goals, if there is one that threats leave open. */
  private redirects(id: number, start: number, hasSearchedAll: boolean): boolean {
    if (this.redirectsLeft === 0) return false;
    const { context } = this;
    const { view, corridors, keepOuts } = context.toolkit;
    const isOpen = (node: number, goal: Point): boolean => {
      if (!(hasSearchedAll ? corridors.accepts(node) : view.reach.connects(start, node))) return false;
      this.gatherAround(goal);
      return !keepOuts.contains(goal);
    };
    return context.world.fields.get(context.agents.field[id])?.redirect(context, id, isOpen) ?? false;
  }

  /** Puts the target as near the goal as it gets from a node, but not through a gap that plans treat as shut. */
  private approachGoalFrom(node: number): void {
    const { target } = this;
    const { sight, view } = this.context.toolkit;
    approach(node, this.goal, sight, target);
    const anchor = anchorOf(target, sight, false);
    if (anchor >= 0 && view.reach.connects(node, anchor) && view.reach.connects(anchor, node)) return;
    target.x = view.grid.x(node);
    target.y = view.grid.y(node);
  }

  private isOnTheWayOut(target: Point): boolean {
    const { keepOuts, sight, body } = this.context.toolkit;
    return keepOuts.contains(body) && !keepOuts.obstructs(sight.from(body).to(target).line);
  }

  private gatherAround(point: Point): void {
    const { keepOuts } = this.context.toolkit;
    keepOuts.gatherAround(point, ANCHOR_REACH);
    this.keepRelevant();
    this.gatheredBlock = -1;
  }

  private setTarget(id: number, target: Point, outcome: number): void {
    this.agents.targetX[id] = target.x;
    this.agents.targetY[id] = target.y;
    this.agents.outcome[id] = outcome;
    // If no local path comes of this plan, it must go on asking for one.
    if (target.x !== this.agents.x[id] || target.y !== this.agents.y[id]) this.agents.isResting[id] = 0;
  }

  private storeCorridor(id: number): void {
    const { agents, target } = this;
    const { corridors, body, view } = this.context.toolkit;
    const { nodes, count } = corridors.corridor;
    const length = Math.min(count, CORRIDOR_ROOM);
    for (let i = 0; i < length; i++) agents.corridors[id * CORRIDOR_ROOM + i] = nodes[i];
    agents.corridorLength[id] = length;
    agents.isCorridorWhole[id] = +(count === length);
    agents.aim[id] = agents.behind[id] = agents.scouted[id] = 0;
    const straightCost = norm(target.x - body.x, target.y - body.y) * view.grid.leastCost;
    agents.isRoundabout[id] = +(view.jumps.length > 0 || corridors.cost > ROUNDABOUT * straightCost + BLOCK_SIZE);
  }
}
