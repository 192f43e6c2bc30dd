import type { ImportOptions } from '@navgym/importers';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { positiveNumber, wholeNumber } from './option-values.js';

/** The options that say how to import a map, as the command line names them. */
export type MapFlags = Omit<ImportOptions, 'read' | 'list' | 'layers' | 'walls' | 'costs' | 'values' | 'valueNames'> & {
  layer?: string[];
  wall?: string[];
  cost?: Record<string, number>;
  values?: (number | string)[];
};

const OPTION_OF_FLAG: Record<string, string> = { layer: 'layers', wall: 'walls', cost: 'costs' };

function mapOptions(): Option[] {
  return [
    new Option(
      '--wall <rule>',
      "walls, such as class:Rock or tile:3,7-9; repeatable. 'navgym walls' lists a map's rules",
    ).argParser(repeated),
    new Option('--cost <rule=n>', 'a terrain cost, such as value:3=5; repeatable').argParser(costEntry),
    new Option('--cost-property <name>', 'Tiled, LDtk: the property that holds costs (default: cost)'),
    new Option('--layer <name>', 'a layer of walls, or where --property and --shapes apply; repeatable').argParser(
      repeated,
    ),
    new Option('--property <name>', 'Tiled: tiles whose property is true are walls'),
    new Option('--shapes', "Tiled: the tiles' collision shapes are walls"),
    new Option('--empty-is-wall', 'Tiled: a cell with no tile is a wall'),
    new Option('--level <name>', 'LDtk: one level (default: all, stitched)'),
    new Option('--world <name>', 'LDtk: one of several worlds'),
    new Option('--depth <n>', 'LDtk: the floor to stitch').argParser(integer),
    new Option('--values <list>', 'LDtk, matrices: the numbers that are walls, such as 1,3').argParser(valueList),
    new Option('--unknown <as>', 'ROS: what unknown cells are (default: wall)').choices(['wall', 'open']),
    new Option('--wall-characters <text>', 'text: the characters that are walls'),
    new Option('--invert', 'images, matrices, text: swap walls and open cells'),
    new Option('--cell-size <units>', 'images, matrices, text, Moving AI: the side of a cell').argParser(
      positiveNumber(1_000_000),
    ),
    new Option('--subdivide <n>', 'split each cell into n×n').argParser(wholeNumber(1, 64)),
  ];
}

export function withMapOptions(command: Command): Command {
  for (const option of mapOptions()) command.addOption(option.helpGroup('Options for maps:'));
  return command;
}

/** Picks the map options that were given out of all of a command's options. */
export function importOptionsOf(flags: MapFlags): ImportOptions {
  const names = mapOptions().map((option) => option.attributeName());
  const given = Object.entries(flags).filter(([name]) => names.includes(name));
  const { values } = flags;
  return {
    ...Object.fromEntries(given.map(([name, value]) => [OPTION_OF_FLAG[name] ?? name, value])),
    ...(values && {
      values: values.filter((value) => typeof value === 'number'),
      valueNames: values.filter((value) => typeof value === 'string'),
    }),
  };
}

function integer(text: string): number {
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

function valueList(text: string, earlier: (number | string)[] = []): (number | string)[] {
  const words = text.split(',').map((word) => word.trim());
  if (words.includes('')) throw new InvalidArgumentError('It must be numbers or names with commas between them.');
  return [...earlier, ...words.map((word) => (Number.isFinite(Number(word)) ? Number(word) : word))];
}

function costEntry(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, rule, cost] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  if (Number(cost) >= 1e-3 && Number(cost) <= 1e6) return { ...earlier, [rule]: Number(cost) };
  throw new InvalidArgumentError('It must be a rule and a cost from 0.001 to 1000000, such as terrain:Swamp=4.');
}

function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
