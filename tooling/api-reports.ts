import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { type EntryPoint, entryPoints, root } from './packages.js';

export const REPORT_FOLDER: string = join(root, 'api');

/** What the built packages promise, by the name of its file in `api/`. */
export function apiReports(): Map<string, string> {
  const scratch = mkdtempSync(join(tmpdir(), 'navgym-api-'));
  try {
    const compilerState = CompilerState.create(configOf(entryPoints[0], scratch), {
      additionalEntryPoints: entryPoints.map(declarationsOf),
    });
    const reports = entryPoints.map((entry): [string, string] => {
      const config = configOf(entry, scratch);
      const { succeeded } = Extractor.invoke(config, {
        compilerState,
        localBuild: true,
        messageCallback: (message) => {
          message.handled = message.logLevel !== ExtractorLogLevel.Error;
        },
      });
      const report = join(scratch, reportNameOf(entry));
      if (!succeeded || !existsSync(report)) throw new Error(`Could not read the API of ${entry.specifier}`);
      return [reportNameOf(entry), readFileSync(report, 'utf8').replace(/^.*\n/, `## ${entry.specifier}\n`)];
    });
    return new Map([...reports, ['cli.api.md', commandReport()]]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const declarationsOf = ({ folder, stem }: EntryPoint): string => join(folder, 'dist', `${stem}.d.ts`);

const reportNameOf = ({ specifier }: EntryPoint): string => `${specifier.split('/').slice(1).join('.')}.api.md`;

function configOf(entry: EntryPoint, scratch: string): ExtractorConfig {
  const compilerOptions = { strict: true, target: 'ES2022', module: 'ESNext', moduleResolution: 'Bundler', types: [] };
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(entry.folder, 'package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: entry.folder,
      mainEntryPointFilePath: declarationsOf(entry),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [declarationsOf(entry)] } },
      apiReport: {
        enabled: true,
        reportFileName: reportNameOf(entry),
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'drafts'),
        // A type that an export mentions is promised too, whether or not it can be imported.
        includeForgottenExports: true,
      },
    },
  });
}

/** The command's API is its subcommands and their flags. */
function commandReport(): string {
  const command = join(root, 'packages', 'cli', 'dist', 'navgym.js');
  const helpOf = (...args: string[]): string =>
    execFileSync(process.execPath, [command, ...args, '--help'], { encoding: 'utf8' });
  const overview = helpOf();
  const listed = overview.split('\nCommands:\n')[1].split('\n\n')[0];
  const names = Array.from(listed.matchAll(/^ {2}(\w+)/gm), ([, name]) => name).filter((name) => name !== 'help');
  const pages = [overview, ...names.map((name) => helpOf(name))];
  return `## @navgym/cli\n\n${pages.map((page) => `\`\`\`text\n${page}\`\`\`\n`).join('\n')}`;
}
