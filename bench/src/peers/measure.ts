export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const geometricMean = (values: readonly number[]): number => Math.exp(mean(values.map(Math.log)));

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function timed<Result>(job: () => Result): [result: Result, ms: number] {
  const start = performance.now();
  const result = job();
  return [result, performance.now() - start];
}

/** What the heap and typed arrays hold once garbage is collected. */
export function liveBytes(): number {
  if (!globalThis.gc) throw new Error('Memory can only be measured under --expose-gc.');
  // The second collection waits for the first to finish freeing array buffers.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
