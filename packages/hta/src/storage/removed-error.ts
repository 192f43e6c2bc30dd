/** Thrown when a handle is used after its `remove()`. */
export interface RemovedError extends Error {
  /** Tells this error from others, also across ESM and CJS copies. */
  code: 'REMOVED';
}

export function removedError(kind: string, id: number): RemovedError {
  return Object.assign(new Error(`${kind} ${id} has been removed`), { code: 'REMOVED' as const });
}
