// Runs in a process of its own, so that no section inherits another's heap or compiled code.
import { SECTIONS } from './sections/index.js';

process.send?.(await SECTIONS[process.argv[2]](), () => process.disconnect());
