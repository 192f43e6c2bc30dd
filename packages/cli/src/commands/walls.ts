import { printable } from '@navgym/scene-contract';
import type { Command } from 'commander';
import { importMapFile } from '../map-files.js';
import { importOptionsOf, type MapFlags, withMapOptions } from '../map-options.js';
import { fileName } from '../option-values.js';

export function addWalls(program: Command): void {
  withMapOptions(program.command('walls'))
    .description("list a map's rules for --wall and --cost")
    .argument('<map>', 'a map file', fileName)
    .action(listWalls);
}

async function listWalls(path: string, flags: MapFlags): Promise<void> {
  const { commandLineFlags } = await import('@navgym/importers');
  const { choices } = await importMapFile(path, importOptionsOf(flags), { mayHaveNoWalls: true });
  console.log('taken    count  rule');
  for (const { taken, count, rule } of choices) {
    const flag = commandLineFlags({ walls: [rule] });
    console.log(printable(`${(taken ? 'yes' : '').padEnd(5)}${String(count).padStart(9)}  ${flag}`));
  }
}
