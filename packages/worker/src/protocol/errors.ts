import type { OrderResult } from './orders.js';

/** Why a call got no answer. Every later call rejects with the same error. */
export interface WorkerError extends Error {
  /** `WORKER_DIED`: the thread failed to load, crashed or was ended. `WORKER_CLOSED`: `close()` was called. */
  code: 'WORKER_DIED' | 'WORKER_CLOSED';
}

/** An order was refused. Those before it were carried out, and those after it were not. */
export interface OrderError extends Error {
  /** The code that `@navgym/hta` gave, such as `INVALID_ARGUMENT`. */
  code: string;
  /** The refused order's place in the list. */
  orderIndex: number;
  /** What the orders before it gave. */
  results: OrderResult[];
}

export function workerError(code: WorkerError['code'], message: string, cause?: unknown): WorkerError {
  return Object.assign(new Error(message, { cause }), { code });
}

/** Comlink and structured cloning both drop an error's `code`, so errors cross as plain objects. */
export function flattenError(error: unknown): unknown {
  return error instanceof Error ? { ...error, name: error.name, message: error.message } : error;
}

export function rebuildError(thrown: unknown): unknown {
  if (thrown instanceof Error || typeof thrown !== 'object') return thrown;
  const { name, message, ...details } = thrown as Error;
  return Object.assign(name === 'RangeError' ? new RangeError(message) : new Error(message), details);
}
