export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** A length or a coordinate, to about a tenth of a cell. */
export function formatLength(length: number, cellSize: number): string {
  return length.toFixed(Math.min(12, Math.max(0, 1 - Math.floor(Math.log10(cellSize)))));
}
