import { costTicks } from '../fixed-point.js';
import type { Capability, Clearance, Medium, NavigationCell } from '../maps/cell.js';
import type { Action, Link } from '../maps/links.js';
import type { AreaPrices } from '../publication/area-policy.js';
import type { AgentProfile } from '../queries/agent.js';

// A term says what a cell is to one traveller in one medium. From 0 up, it is the ticks paid to enter. Else:
/** The rim of the body may be there, but the cell's radius clearance keeps its middle out. */
export const RIM_ONLY = -1;
/** Open, but with nothing to stand on. A walker's rim may hang over it, and a step or a drop may pass through. */
export const UNSUPPORTED = -2;
const CLOSED = -3;

/** An agent under one area policy: the one judge of which cells and links it may use. */
export class Traveller {
  constructor(
    readonly agent: AgentProfile,
    readonly allowTransitions: boolean,
    readonly prices: AreaPrices | undefined,
  ) {}

  termOf(cell: NavigationCell | undefined, medium: Medium): number {
    if (cell === undefined) return CLOSED;
    const areaTicks = this.prices?.ticksFor(cell.area) ?? 0;
    if (areaTicks === Infinity) return CLOSED;
    if (!cell.media.includes(medium)) return medium === 'solid' ? UNSUPPORTED : CLOSED;
    if (!this.has(cell.requires) || this.isTooTall(cell)) return CLOSED;
    return this.isTooWide(cell) ? RIM_ONLY : costTicks(cell.enterCost) + areaTicks;
  }

  mayPerform({ fromMedium, toMedium, requires }: Action): boolean {
    const { media } = this.agent;
    return this.allowTransitions && media.includes(fromMedium) && media.includes(toMedium) && this.has(requires);
  }

  mayTake(link: Link): boolean {
    if (link.kind === 'transition') return this.mayPerform(link);
    return this.agent.media.includes(link.medium) && !this.isTooTall(link) && !this.isTooWide(link);
  }

  private has(capabilities: readonly Capability[]): boolean {
    return capabilities.every((capability) => this.agent.capabilities.includes(capability));
  }

  private isTooTall({ heightClearance = Infinity }: Clearance): boolean {
    return this.agent.height > heightClearance;
  }

  private isTooWide({ radiusClearance = Infinity }: Clearance): boolean {
    return this.agent.radius > radiusClearance;
  }
}
