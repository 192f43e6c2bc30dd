/** Rows of numbers, all of one length. */
export type Table = ArrayLike<number>[];

/** A number as a file spells it, with a decimal point or comma, or as true or false; NaN for anything else. */
export function cellValue(cell: unknown): number {
  if (typeof cell === 'number' || typeof cell === 'boolean') return Number(cell);
  if (typeof cell !== 'string') return Number.NaN;
  if (/^\d+$/.test(cell)) return Number(cell);
  if (/^[-+−]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(cell))
    return Number(cell.replace(',', '.').replace('−', '-'));
  return /^(true|false)$/i.test(cell) ? Number(cell.length === 'true'.length) : Number.NaN;
}
