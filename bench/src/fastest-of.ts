/** The least time of each job in milliseconds. The jobs take turns, so that a busy machine slows them all alike. */
export function fastestOf(rounds: number, jobs: (() => unknown)[]): number[] {
  const least = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      job();
      least[index] = Math.min(least[index], performance.now() - start);
    });
  }
  return least;
}
