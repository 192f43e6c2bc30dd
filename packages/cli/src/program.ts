import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { version } from '../package.json';
import { addGenerate } from './commands/generate.js';
import { addImport } from './commands/import.js';
import { addRun } from './commands/run.js';
import { addValidate, validate } from './commands/validate.js';
import { addView, type ViewOptions, view, withViewOptions } from './commands/view.js';
import { addWalls } from './commands/walls.js';
import { printableLines } from './failure.js';

const EPILOGUE = `
With no command it opens the viewer. With no scene it uses the built-in one.
A scene may also be a Tiled, LDtk, ROS, Moving AI, image, matrix or text map.

Examples:
  navgym                           watch the built-in scene in a browser
  navgym level.tmx --layer Walls   watch a map from your editor
  navgym run zone.sqlite --json    steer 2000 agents for 60 s, with an audit
  navgym generate -o land.sqlite   save the built-in scene

Exit codes: 0 success, 1 a bad scene or a failed audit, 2 bad usage.`;

export function createProgram(): Command {
  const program = new Command('navgym')
    .description('Steers thousands of agents through a scene, never through a wall or into a threat.')
    .usage('[command] [scene] [options]')
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(true)
    .showHelpAfterError('Add --help to see the usage.')
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .addHelpText('after', EPILOGUE);
  for (const addCommand of [addView, addRun, addValidate, addImport, addWalls, addGenerate]) addCommand(program);
  program.hook('preSubcommand', refuseEarlyOptions);
  return withViewOptions(program)
    .argument('[scene...]')
    .option('--validate-only', 'check the scene instead of opening the viewer')
    .action(withoutCommand);
}

/** In `navgym --port 80 view`, the option would be read and then have no effect. */
function refuseEarlyOptions(program: Command, command: Command): void {
  const early = program.options.find((option) => program.getOptionValueSource(option.attributeName()) === 'cli');
  if (early) program.error(`error: option '${early.long}' cannot come before the command '${command.name()}'`);
}

async function withoutCommand(
  [path, ...excess]: (string | undefined)[],
  options: ViewOptions & { validateOnly?: boolean },
  program: Command,
): Promise<void> {
  if (path !== undefined && /^[a-z]*$/i.test(path) && !existsSync(path)) {
    const commands = program.commands.map((command) => command.name()).join(', ');
    program.error(`error: '${path}' is neither a file nor a command (${commands})`);
  }
  if (excess.length > 0) program.error(`error: too many arguments. Expected one scene, then got '${excess[0]}'`);
  if (!options.validateOnly) return view(path, options);
  if (path === undefined) program.error("error: option '--validate-only' needs a scene");
  return validate(path, options);
}
