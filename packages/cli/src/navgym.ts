#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT_FAILURE, EXIT_USAGE, messageOf } from './failure.js';
import { createProgram } from './program.js';

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== 'EPIPE') throw error;
  });
}

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = EXIT_FAILURE;
  }
}
