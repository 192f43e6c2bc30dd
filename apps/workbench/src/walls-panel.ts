import type { WallChoice, WallKind } from '@navgym/importers';
import type { OpenedMap, Opener } from './files/opening.js';
import { byId, make, showPanel } from './page.js';

const GROUP_NAMES: Record<WallKind, string> = {
  layer: 'Layers',
  property: 'Properties',
  shapes: 'Shapes',
  class: 'Classes',
  terrain: 'Terrains',
  tag: 'Enum tags',
  value: 'Values',
  character: 'Characters',
  pixels: 'Pixels',
  tile: 'Tiles',
  empty: 'Other',
  overhang: 'Other',
};
/** A longer group starts folded, and its rows are not made until it is opened. */
const LONGEST_OPEN_GROUP = 12;

/** Everything in an imported map that could be a wall, as checkboxes. */
export class WallsPanel {
  private map: OpenedMap | undefined;
  /** The rules that are ticked. They run ahead of the map while it is imported again. */
  private ticked = new Set<string>();
  private readonly boxes = new Map<string, HTMLInputElement>();
  private readonly listed = new Set<string>();

  constructor(private readonly reopen: (opener: Opener) => void) {
    for (const name of ['flags', 'options']) {
      const button = byId(`copy-${name}`);
      button.addEventListener('click', () => copy(byId(`walls-${name}`), button));
    }
  }

  /** Shows a map's choices as it was imported. For the same files, the rows stay where they are. */
  show(map: OpenedMap | undefined, isSameMap: boolean): void {
    this.map = map;
    byId('walls').hidden = !map;
    if (!map) return;
    this.ticked = new Set(map.choices.filter(({ taken }) => taken).map(({ rule }) => rule));
    if (!isSameMap || map.choices.some(({ rule }) => !this.listed.has(rule))) this.list(map.choices);
    for (const [rule, box] of this.boxes) box.checked = this.ticked.has(rule);
    byId('walls-result').textContent = summaryOf(map);
    byId('walls-flags').textContent = map.flags;
    byId('walls-options').textContent = JSON.stringify(map.options).replaceAll('","', '", "');
  }

  /** Puts the ticks back as the map on the page has them. */
  reset(): void {
    this.show(this.map, true);
  }

  reveal(): void {
    showPanel(true);
    byId<HTMLDetailsElement>('walls').open = true;
    byId('walls').scrollIntoView();
  }

  private list(choices: WallChoice[]): void {
    this.boxes.clear();
    this.listed.clear();
    for (const { rule } of choices) this.listed.add(rule);
    const groups = [...new Set(choices.map(({ kind }) => GROUP_NAMES[kind]))].map((name) => {
      const members = choices.filter(({ kind }) => GROUP_NAMES[kind] === name);
      const group = make(
        'details',
        { open: members.length <= LONGEST_OPEN_GROUP },
        make('summary', {}, `${name} (${members.length})`),
      );
      const fill = (): void => {
        for (const choice of members) group.append(this.rowOf(choice));
      };
      if (group.open) fill();
      else group.addEventListener('toggle', fill, { once: true });
      return group;
    });
    byId('walls-choices').replaceChildren(...groups);
  }

  private rowOf({ rule, kind, label, count }: WallChoice): HTMLElement {
    const box = make('input', { type: 'checkbox', checked: this.ticked.has(rule), ariaLabel: label });
    box.addEventListener('change', () => {
      if (box.checked) this.ticked.add(rule);
      else this.ticked.delete(rule);
      const walls = this.ticked.size > 0 ? [...this.ticked] : ['none'];
      if (this.map) this.reopen(this.map.reopen({ ...this.map.options, walls }));
    });
    this.boxes.set(rule, box);
    const name = rule.slice(kind.length + 1).trim() || label;
    return make(
      'label',
      { title: rule },
      box,
      make('span', {}, name),
      make('small', {}, count.toLocaleString('en-US')),
    );
  }
}

/** The result and the notes, without the advice on flags that the checkboxes stand in for. */
export function summaryOf({ blockedCount, walls, notes }: OpenedMap): string {
  const facts = notes.map((note) =>
    note.replace(/ (To include that,|Choose the walls with|Choose others with) .*/s, ''),
  );
  return [`${blockedCount.toLocaleString('en-US')} blocked cells, from ${walls}.`, ...facts].join('\n');
}

/** Where the clipboard is refused, the text is left selected for the user to copy. */
async function copy(source: HTMLElement, button: HTMLElement): Promise<void> {
  getSelection()?.selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent ?? '');
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), 1500);
}
