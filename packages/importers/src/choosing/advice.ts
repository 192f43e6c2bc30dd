import { commandLineFlags } from '../command-line-flags.js';
import type { WallChoice } from '../map-import.js';
import { describe, type Source } from './catalogue.js';
import type { WallSelection } from './wall-selection.js';

/** From this share of blocked cells on, the choice of walls is likely to be wrong. */
const NEARLY_ALL = 0.9;
const MOST_SUGGESTIONS = 8;

/** Everything that could be a wall, and whether it is. */
export function choicesOf(selection: WallSelection): WallChoice[] {
  const taken = new Set(selection.sources);
  return selection.catalogue.sources
    .filter((source) => source.count > 0 || taken.has(source))
    .map((source) => {
      const { rule, kind, count } = source;
      return { rule, kind, label: describe([source]), count, taken: taken.has(source) };
    });
}

/** A note for each source that seems to be collision data, and has pieces that are not walls. */
export function notesOnWhatWasLeft(selection: WallSelection): string[] {
  const left = new Map<Source, number>();
  for (const pieces of selection.catalogue.pieces) {
    if (pieces.count === 0 || selection.takes(pieces)) continue;
    for (const source of pieces.sources) {
      if (source.looksSolid) left.set(source, (left.get(source) ?? 0) + pieces.count);
    }
  }
  return [...left].map(([source, count]) => {
    const share = count < source.count ? ` (${count} of ${source.count})` : '';
    const walls = [...(selection.isExplicit ? [] : selection.sources), source].map(({ rule }) => rule);
    const way = `${selection.isExplicit ? 'add' : 'use'} ${commandLineFlags({ walls })}`;
    return `Not taken as walls: ${describe([source])}${share}. To include that, ${way}`;
  });
}

/** A note if no cell or nearly every cell is blocked, with what to try. */
export function notesOnResult(selection: WallSelection, blockedCount: number, cellCount: number): string[] {
  if (blockedCount > 0 && blockedCount < NEARLY_ALL * cellCount) return [];
  let verdict = `Nearly every cell is blocked (${blockedCount} of ${cellCount}).`;
  if (blockedCount === 0) verdict = 'No cell is blocked.';
  if (blockedCount === cellCount) verdict = 'Every cell is blocked.';
  return [`${verdict} ${suggestionsFor(selection)}`.trimEnd()];
}

/** The likeliest rules, each with how much it would block. Empty if there is no other to try. */
export function suggestionsFor(selection: WallSelection): string {
  const taken = selection.sources;
  const others = selection.catalogue.sources
    .filter((source) => source.count > 0 && !(taken.length === 1 && taken[0] === source))
    .sort((a, b) => Number(b.looksSolid) - Number(a.looksSolid) || (a.kind === b.kind ? b.count - a.count : 0));
  if (others.length === 0) return '';
  const shown = others.slice(0, MOST_SUGGESTIONS);
  const flags = shown.map(({ rule, count }) => `${commandLineFlags({ walls: [rule] })} (${count})`);
  const more = others.length > shown.length ? `; \`navgym walls\` lists all ${others.length}` : '';
  return `Choose the walls with any of ${flags.join(', ')}${more}.`;
}
