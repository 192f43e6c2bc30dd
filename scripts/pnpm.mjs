// Installs the workspace, then runs one of its tools: node scripts/pnpm.mjs TOOL [ARGS]
import { install, pnpm } from './workspace.mjs';

install();
pnpm(['exec', ...process.argv.slice(2)], 'inherit');
