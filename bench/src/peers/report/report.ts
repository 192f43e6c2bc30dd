/** Rows with the same keys, which are the headings. */
export interface Table {
  caption: string;
  rows: Record<string, string>[];
}

/** One of navgym's goals, and how it went. */
export interface Verdict {
  work: string;
  target: string;
  measured: string;
  isMet: boolean;
}

export interface Panel {
  title: string;
  unit: string;
  bars: { label: string; value: number }[];
}

/** What a section of the benchmark found. */
export interface Report {
  tables: Table[];
  verdicts: Verdict[];
  panels?: Panel[];
  /** Wrong answers from navgym. Any fails the run. */
  faults?: string[];
}

/** Two or three significant digits, and every digit before the point. */
export function figure(value: number): string {
  if (!Number.isFinite(value)) return '–';
  return Math.abs(value) >= 100 ? value.toFixed(0) : String(Number(value.toPrecision(Math.abs(value) >= 1 ? 3 : 2)));
}

export const percent = (share: number): string => (Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : '–');

export function atLeast(work: string, measured: number, limit: number, unit = '×'): Verdict {
  return { work, target: `at least ${limit}${unit}`, measured: figure(measured) + unit, isMet: measured >= limit };
}

export function atMost(work: string, measured: number, limit: number, unit = '×'): Verdict {
  return { work, target: `at most ${limit}${unit}`, measured: figure(measured) + unit, isMet: measured <= limit };
}
