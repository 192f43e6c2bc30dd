import { STATUS_COLORS } from '../draw/theme.js';
import type { Session } from '../session/session.js';
import { element, setText } from './dom.js';
import { swatch } from './legend.js';
import { formatCount } from './numbers.js';

type Status = keyof typeof STATUS_COLORS;

const STATUSES = Object.keys(STATUS_COLORS) as Status[];

/** Tick time, agents by status, and the audit's counts. */
export class Readout {
  readonly card = element('details', 'card readout');
  private readonly summary = element('summary');
  private readonly list = element('dl');
  private readonly statuses = STATUSES.map((status) => this.row(swatch('dot', STATUS_COLORS[status]), status));
  private readonly trips = this.row('trips');
  private readonly clips = this.row('wall clips');
  private readonly threatEntries = this.row('threat entries');

  constructor() {
    this.card.append(this.summary, this.list);
  }

  update({ gym, tickMs }: Session): void {
    const { length } = gym.agents;
    setText(this.summary, `${formatCount(length)} ${length === 1 ? 'agent' : 'agents'} · tick ${tickMs.toFixed(2)} ms`);
    if (!this.card.open) return;
    const counts = gym.statusCounts();
    for (const [index, status] of STATUSES.entries()) setText(this.statuses[index], formatCount(counts[status]));
    setText(this.trips, formatCount(gym.trips));
    showFaults(this.clips, gym.auditing, gym.audit.clips);
    showFaults(this.threatEntries, gym.auditing, gym.audit.threatEntries);
  }

  private row(...name: (Node | string)[]): HTMLElement {
    const value = element('dd');
    this.list.append(element('dt', '', ...name), value);
    return value;
  }
}

function showFaults(cell: HTMLElement, auditing: boolean, count: number): void {
  setText(cell, auditing ? formatCount(count) : 'no audit');
  cell.dataset.verdict = !auditing ? '' : count === 0 ? 'good' : 'bad';
}
