import { invalidArgument } from '@navgym/grid';
import { Connection } from './connection.js';
import { startWorld, type WorkerWorldOptions, type WorldSource } from './start-world.js';
import type { WorkerWorld } from './worker-world.js';

const workersInUse = /* @__PURE__ */ new WeakSet<Worker>();

/**
 * Makes a world in a Web Worker that runs `@navgym/worker/thread`, and takes that worker over. Call it in the same task
 * that started the worker, so that a failure to load is seen. Rejects with an `ArgumentError`, a `SnapshotError` or a
 * `WorkerError`, and then ends the worker.
 */
export async function openWorld(
  worker: Worker,
  source: WorldSource,
  options: WorkerWorldOptions = {},
): Promise<WorkerWorld> {
  if (typeof worker?.addEventListener !== 'function') {
    throw invalidArgument('worker', 'a Web Worker (in Node, import from @navgym/worker/node)', worker);
  }
  if (workersInUse.has(worker)) throw invalidArgument('worker', 'a new Worker for each world', worker);
  workersInUse.add(worker);
  const connection = new Connection(worker, () => worker.terminate());
  worker.addEventListener('error', (event) => connection.reportDeath(event.message ?? 'its script did not load'));
  const [world] = await Promise.all([startWorld(connection, source, options), watchForSilentDeath(connection)]);
  return world;
}

/** No event says that a worker was terminated, but a lock that it held comes free. Only secure contexts have locks. */
async function watchForSilentDeath(connection: Connection): Promise<void> {
  if (!globalThis.navigator?.locks) return;
  const name = `navgym-worker-${crypto.randomUUID()}`;
  // If the connection has ended, startWorld has the reason.
  const isHeld = await connection.request((host) => host.holdLock(name)).catch(() => false);
  if (isHeld) void navigator.locks.request(name, () => connection.reportDeath('it was terminated'));
}
