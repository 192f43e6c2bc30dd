import type { Table, Verdict } from './report.js';

export function tableText({ caption, rows }: Table): string {
  const headings = Object.keys(rows[0]);
  const lines = [headings, ...rows.map((row) => headings.map((heading) => row[heading]))];
  const widths = headings.map((_, column) => Math.max(3, ...lines.map((line) => line[column].length)));
  const padded = lines.map((line) =>
    line.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))),
  );
  padded.splice(
    1,
    0,
    widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-')),
  );
  return `${caption}\n\n${padded.map((line) => `| ${line.join(' | ')} |`).join('\n')}`;
}

export function verdictTable(verdicts: readonly Verdict[]): Table {
  return {
    caption: `${verdicts.filter(({ isMet }) => isMet).length} of ${verdicts.length} targets are met.`,
    rows: verdicts.map(({ work, target, measured, isMet }) => ({
      Work: work,
      Target: target,
      Measured: measured,
      Result: isMet ? 'met' : '**missed**',
    })),
  };
}

/** Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`. */
export function fillIn(page: string, name: string, text: string): string {
  const opening = `<!-- ${name} -->`;
  const [start, end] = [page.indexOf(opening), page.indexOf(`<!-- /${name} -->`)];
  if (start < 0 || end < start) throw new Error(`The page has no pair of "${name}" markers.`);
  return `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
}
