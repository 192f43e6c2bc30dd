/** Names that differ only in letter case or in how their accents are composed fold to the same text. */
export function foldName(name: string): string {
  return name.normalize('NFC').trim().toLowerCase();
}

/** The items that go by `name` exactly or, if none does, loosely. */
export function findNamed<Item>(items: readonly Item[], name: string, namesOf: (item: Item) => string[]): Item[] {
  const exact = items.filter((item) => namesOf(item).includes(name));
  return exact.length > 0 ? exact : items.filter((item) => namesOf(item).map(foldName).includes(foldName(name)));
}
