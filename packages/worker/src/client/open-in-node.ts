import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { invalidArgument, requirePositive } from '@navgym/grid';
import type { Endpoint } from 'comlink';
import { Connection } from './connection.js';
import { startWorld, type WorkerWorldOptions, type WorldSource } from './start-world.js';
import type { WorkerWorld } from './worker-world.js';

/** The options of a world in a Node thread. */
export interface NodeWorldOptions extends WorkerWorldOptions {
  /** The thread dies if its heap, typed arrays aside, outgrows this many megabytes. By default, Node's own limit. */
  heapLimitMb?: number;
  /**
   * For a bundled program: the path or `file:` URL of its bundle of `@navgym/worker/node-thread`. By default,
   * `node-thread.js` beside the running file.
   */
  threadFile?: string | URL;
}

function findThreadFile(given: string | URL | undefined): string | URL {
  // A bundle in CommonJS may have no import.meta.url.
  const file = given ?? (import.meta.url ? new URL('./node-thread.js', import.meta.url) : undefined);
  const place = typeof file === 'string' ? (file.startsWith('file:') ? new URL(file) : resolve(file)) : file;
  if (place && existsSync(place)) return place;
  const expected = 'a file that exists (in a bundled program, a bundle of @navgym/worker/node-thread)';
  throw invalidArgument('threadFile', expected, place && String(place));
}

/**
 * Starts a worker thread and makes a world in it. The thread keeps the process alive until `close()`. Rejects with an
 * `ArgumentError`, a `SnapshotError` or a `WorkerError`, and then ends the thread.
 */
export async function openWorld(
  source: WorldSource,
  { heapLimitMb, threadFile, ...options }: NodeWorldOptions = {},
): Promise<WorkerWorld> {
  if (heapLimitMb !== undefined) requirePositive('heapLimitMb', heapLimitMb);
  const script = findThreadFile(threadFile);
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(script, {
    workerData: port2,
    transferList: [port2],
    resourceLimits: { maxOldGenerationSizeMb: heapLimitMb },
    // Some of the parent's flags, such as --input-type, stop a thread from loading a file.
    execArgv: [],
  });
  // A Node port is an EventTarget, though its declared type is not the DOM's.
  const connection = new Connection(port1 as unknown as Endpoint, () => void worker.terminate());
  worker.on('error', (error) => connection.reportDeath(error.message, error));
  worker.on('exit', (code) => connection.reportDeath(`it exited with code ${code}`));
  return startWorld(connection, source, options);
}
