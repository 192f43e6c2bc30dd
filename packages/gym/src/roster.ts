import { invalidArgument, type Point } from '@navgym/grid';
import { Navigator, type NavWorld } from '@navgym/hta';
import type { Fog } from './fog.js';
import type { Scout } from './scout.js';

/** How long a roaming agent stays blocked, or without a goal, before it tries another. */
const PATIENCE_SECONDS = 5;

interface Member {
  agent: Navigator;
  isRoaming: boolean;
  /** Whether its next arrival completes a trip. */
  isUnderway: boolean;
  waitedSeconds: number;
  /** The cell that it last sensed from, or -1. */
  sensedFrom: number;
}

/** The gym's agents: where they were a step ago, which of them roam, and the trips that they complete. */
export class Roster {
  agents: readonly Navigator[] = [];
  previousPositions = new Float64Array(0);
  trips = 0;
  private members: Member[] = [];
  private readonly membersById: Member[] = [];
  private readonly world: NavWorld;
  private readonly scout: Scout;
  private readonly roamRadius: number | undefined;

  constructor(world: NavWorld, scout: Scout, roamRadius: number | undefined) {
    this.world = world;
    this.scout = scout;
    this.roamRadius = roamRadius;
    world.on('link', ({ navigator }) => this.forgetStep(navigator));
  }

  add(points: readonly Point[], body: { radius: number; speed: number }): Navigator[] {
    const added = points.map(({ x, y }) => new Navigator(this.world, { x, y, ...body }));
    this.makeRoom();
    for (const agent of added) {
      const member = { agent, isRoaming: false, isUnderway: false, waitedSeconds: 0, sensedFrom: -1 };
      this.members.push(member);
      this.membersById[agent.id] = member;
      this.forgetStep(agent);
    }
    this.agents = [...this.agents, ...added];
    return added;
  }

  /** The agents, whether or not some were removed by their own handles since the last look. */
  live(): readonly Navigator[] {
    if (this.agents.some(isRemoved)) {
      this.members = this.members.filter(({ agent }) => !agent.removed);
      this.agents = this.members.map(({ agent }) => agent);
    }
    return this.agents;
  }

  /** Throws unless every one is a live agent of this gym. */
  membersOf(agents: Navigator | readonly Navigator[]): Member[] {
    return [agents].flat().map((agent) => {
      const member = this.membersById[agent?.id];
      if (member && member.agent === agent && !agent.removed) return member;
      throw invalidArgument(
        'agent',
        'a live agent of this gym',
        agent?.id === undefined ? agent : [`navigator ${agent.id}`],
      );
    });
  }

  /** Takes agents off roaming, for an order or a stop. Gives them as a list. */
  command(agents: Navigator | readonly Navigator[], isUnderway: boolean): Navigator[] {
    return this.membersOf(agents).map((member) => Object.assign(member, { isRoaming: false, isUnderway }).agent);
  }

  setRoaming(agents: Navigator | readonly Navigator[], isRoaming: boolean): void {
    for (const member of this.membersOf(agents)) {
      if (isRoaming && !member.isRoaming) this.sendRoaming(member);
      member.isRoaming = isRoaming;
    }
  }

  rememberPositions(): void {
    this.makeRoom();
    this.previousPositions.set(this.world.bulk.positions);
  }

  /** After a jump, there is no step to draw or to audit. */
  forgetStep(agent: Navigator): void {
    if (agent.removed) return;
    this.previousPositions[2 * agent.id] = agent.x;
    this.previousPositions[2 * agent.id + 1] = agent.y;
  }

  /** Counts arrivals, and gives roaming agents their next goals. */
  review(dt: number): void {
    this.live();
    for (const member of this.members) {
      const { status } = member.agent;
      const hasArrived = status === 'arrived' && member.isUnderway;
      if (hasArrived) {
        this.trips++;
        member.isUnderway = false;
      }
      if (!member.isRoaming) continue;
      member.waitedSeconds = status === 'moving' ? 0 : member.waitedSeconds + dt;
      if (hasArrived || member.waitedSeconds > PATIENCE_SECONDS) this.sendRoaming(member);
    }
  }

  /** Senses around each agent that has changed cell, or around all of them for a fresh fog. */
  sense(fog: Fog, isFresh = false): void {
    const { positions } = this.world.bulk;
    const { origin, cellSize, width, height } = this.world.walls;
    this.live();
    for (const member of this.members) {
      const at = 2 * member.agent.id;
      const col = Math.max(0, Math.min(width - 1, Math.floor((positions[at] - origin.x) / cellSize)));
      const row = Math.max(0, Math.min(height - 1, Math.floor((positions[at + 1] - origin.y) / cellSize)));
      const cell = row * width + col;
      if (isFresh || cell !== member.sensedFrom) fog.senseAround(cell, isFresh ? -1 : member.sensedFrom);
      member.sensedFrom = cell;
    }
  }

  private sendRoaming(member: Member): void {
    const goal = this.scout.safePoint(member.agent, this.roamRadius);
    member.waitedSeconds = 0;
    if (!goal) return;
    member.agent.setGoal(goal);
    member.isUnderway = true;
  }

  private makeRoom(): void {
    const { length } = this.world.bulk.positions;
    if (length <= this.previousPositions.length) return;
    const larger = new Float64Array(length);
    larger.set(this.previousPositions);
    this.previousPositions = larger;
  }
}

function isRemoved(agent: Navigator): boolean {
  return agent.removed;
}
