// Installs, builds what the benchmark measures, and runs it with this script's arguments.
import { install, pnpm, TO_STDERR } from './workspace.mjs';

install();
pnpm(['exec', 'turbo', 'run', 'build', '--filter=@navgym/bench^...', '--output-logs=errors-only'], TO_STDERR);
pnpm(['exec', 'tsx', '--tsconfig', 'bench/tsconfig.json', 'bench/src/peers.ts', ...process.argv.slice(2)], 'inherit');
