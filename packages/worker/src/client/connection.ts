import { invalidArgument } from '@navgym/grid';
import { type Endpoint, type Remote, wrap } from 'comlink';
import type { WorldHost } from '../host/world-host.js';
import { rebuildError, type WorkerError, workerError } from '../protocol/errors.js';

/** Comlink's calls never settle once the other side is gone. This rejects them. */
export class Connection {
  private readonly host: Remote<WorldHost>;
  private readonly pending = new Set<(error: WorkerError) => void>();
  private ending: WorkerError | null = null;

  constructor(
    endpoint: Endpoint,
    private readonly endThread: () => void,
  ) {
    this.host = wrap<WorldHost>(endpoint);
  }

  get isEnded(): boolean {
    return this.ending !== null;
  }

  request<Result>(call: (host: Remote<WorldHost>) => Promise<Result>): Promise<Result> {
    if (this.ending) return Promise.reject(this.ending);
    return new Promise((resolve, reject) => {
      const answer = call(this.host);
      this.pending.add(reject);
      answer.then(resolve, (error) => reject(explain(error))).finally(() => this.pending.delete(reject));
    });
  }

  reportDeath(reason: string, cause?: unknown): void {
    this.end(workerError('WORKER_DIED', `The world's worker died: ${reason}`, cause));
  }

  close(): void {
    this.end(workerError('WORKER_CLOSED', 'The world has been closed'));
  }

  private end(error: WorkerError): void {
    if (this.ending) return;
    this.ending = error;
    for (const reject of this.pending) reject(error);
    this.pending.clear();
    this.endThread();
  }
}

function explain(error: unknown): unknown {
  const { name, message } = error as Error;
  return name === 'DataCloneError' ? invalidArgument('arguments', 'plain data', message) : rebuildError(error);
}
