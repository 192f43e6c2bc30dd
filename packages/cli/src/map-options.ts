import type { ImportOptions } from '@navgym/importers';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { positiveNumber, wholeNumber } from './option-values.js';

/** The options that say how to import a map, as the command line names them. */
export type MapFlags = Omit<ImportOptions, 'read' | 'layers'> & { layer?: string[] };

function mapOptions(): Option[] {
  return [
    new Option('--layer <name>', 'a layer of walls, or where --property and --shapes apply; repeatable').argParser(
      (name, earlier: string[] = []) => [...earlier, name],
    ),
    new Option('--property <name>', 'Tiled: tiles whose property is true are walls'),
    new Option('--shapes', "Tiled: the tiles' collision shapes are walls"),
    new Option('--empty-is-wall', 'Tiled: a cell with no tile is a wall'),
    new Option('--level <name>', 'LDtk: one level (default: all, stitched)'),
    new Option('--world <name>', 'LDtk: one of several worlds'),
    new Option('--depth <n>', 'LDtk: the floor to stitch').argParser(integer),
    new Option('--values <list>', 'LDtk, matrices: the numbers that are walls, such as 1,3').argParser(numberList),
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
  return Object.fromEntries(given.map(([name, value]) => [name === 'layer' ? 'layers' : name, value]));
}

/** Spells options as they would be typed. */
export function flagsOf({ layers = [], ...rest }: ImportOptions): string {
  const others = Object.entries(rest).map(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    return value === true ? flag : `${flag} ${shellWord(String(value))}`;
  });
  return [...layers.map((layer) => `--layer ${shellWord(layer)}`), ...others].join(' ');
}

function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./,-]+$/u.test(text)) return text;
  // Double quotes also work on Windows, but leave these characters to a POSIX shell.
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

function integer(text: string): number {
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

function numberList(text: string, earlier: number[] = []): number[] {
  const values = text.split(',').map((value) => (value.trim() === '' ? Number.NaN : Number(value)));
  if (values.every(Number.isFinite)) return [...earlier, ...values];
  throw new InvalidArgumentError('It must be numbers with commas between them.');
}
