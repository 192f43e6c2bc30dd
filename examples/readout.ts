/** Writes each value into the page's `<output>` of that id. */
export function show(values: Record<string, string | number>): void {
  for (const [id, value] of Object.entries(values)) {
    (document.getElementById(id) as HTMLOutputElement).value = `${value}`;
  }
}
