/** Milliseconds of this process's work, which other programs on the machine disturb less than they do the clock. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The least time of each job in milliseconds. The jobs take turns, so that a busy machine slows them all alike. */
export function fastestOf(rounds: number, jobs: (() => unknown)[], now = (): number => performance.now()): number[] {
  const least = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      const start = now();
      job();
      least[index] = Math.min(least[index], now() - start);
    });
  }
  return least;
}
