import { type CellAddress, type Link, mediumAt, type TransitionRule } from '../maps/links.js';
import { CANDIDATES, EDGES, LEGS, LOOKUPS, PAIRS } from '../queries/meter.js';
import { EdgeList } from './edge-list.js';
import type { Layer, State } from './layer.js';
import { type Passage, passageTicks } from './passages.js';
import { nodeOf, type StateSpace } from './state-space.js';

const SAME_CELL: readonly number[] = [0];

function hasHints({ layer, index }: State, hints: readonly string[]): boolean {
  const { palette, slots } = layer.sheet;
  return hints.every((hint) => palette.cells[slots.get(index)]?.hints.includes(hint));
}

/** Says which edges a state has and what they cost. A* runs it forwards, and a flow field backwards. */
export class EdgeEvaluator {
  readonly edges = new EdgeList();
  /** The far ends and witnesses of the links that were looked at, which the outcome depends on even if they are closed. */
  readonly consulted: CellAddress[] = [];
  /** The end of each edge at which the listed state is, and the other. */
  private readonly near: 'from' | 'to';
  private readonly far: 'from' | 'to';

  constructor(
    private readonly space: StateSpace,
    private readonly backwards: boolean,
  ) {
    this.near = backwards ? 'to' : 'from';
    this.far = backwards ? 'from' : 'to';
  }

  list(layer: Layer, index: number): void {
    const { edges, backwards } = this;
    edges.clear();
    layer.listMoves(index, backwards, edges);
    const { linksAt } = layer.sheet;
    const links = (backwards ? linksAt.to : linksAt.from).get(index);
    if (links !== undefined) for (const link of links) this.addLink({ layer, index }, link);
    const rules = backwards ? layer.rulesAt.to : layer.rulesAt.from;
    for (let at = 0; at < rules.length; at++) this.addRule({ layer, index }, rules[at]);
  }

  private addLink(here: State, link: Link): void {
    const { space, near, far } = this;
    const { meter } = space;
    if (mediumAt(link, near) !== here.layer.medium || !space.traveller.mayTake(link)) return;
    if (link.kind === 'connection') {
      if (!meter.allows(LEGS)) return;
      meter.spend(LEGS, link.guidePoints.length + 1 + link.witnesses.length);
      this.consulted.push(...link.witnesses);
    } else {
      if (!meter.allows(CANDIDATES) || !meter.allows(PAIRS)) return;
      meter.spend(CANDIDATES, 1);
      meter.spend(PAIRS, 1);
    }
    this.consulted.push(link[far]);
    meter.spend(LOOKUPS, 1);
    const there = space.stateAt(link[far], mediumAt(link, far));
    if (!there?.layer.sheet.linksAt[far].get(there.index)?.includes(link)) return;
    if (link.kind === 'connection') {
      for (const address of link.witnesses) {
        const witness = space.stateAt(address, link.medium);
        if (!witness?.layer.fits(witness.index)) return;
      }
    }
    this.addPassage(here, there, link);
  }

  private addRule(here: State, rule: TransitionRule): void {
    const { space, backwards } = this;
    const { meter } = space;
    if (!meter.allows(CANDIDATES)) return;
    meter.spend(CANDIDATES, 1);
    if (!hasHints(here, backwards ? rule.toHints : rule.fromHints) || !meter.allows(PAIRS)) return;
    const layer = space.layerOf(here.layer.sheet, backwards ? rule.fromMedium : rule.toMedium);
    const offsets = rule.scope === 'same-cell' ? SAME_CELL : layer.geometry.contactOffsetsAt(here.index);
    meter.spend(PAIRS, offsets.length);
    for (const offset of offsets) {
      if (layer.termAt(here.index + offset) < 0) continue;
      const there = { layer, index: here.index + offset };
      if (!layer.sheet.hasRule(rule, backwards ? there.index : here.index)) continue;
      if (hasHints(there, backwards ? rule.fromHints : rule.toHints)) this.addPassage(here, there, rule);
    }
  }

  private addPassage(here: State, there: State, passage: Passage): void {
    this.space.meter.spend(EDGES, 1);
    if (!there.layer.fits(there.index)) return;
    const from = this.backwards ? there : here;
    const to = this.backwards ? here : there;
    const ticks = passageTicks(passage, from.layer.anchorAt(from.index), to.layer.anchorAt(to.index));
    this.edges.addPassage(nodeOf(there), ticks + to.layer.termAt(to.index), passage);
  }
}
