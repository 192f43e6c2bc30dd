import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Application, IndexEvent } from 'typedoc';

/** Lets a member be found as `Navigator.setGoal`. */
export function indexQualifiedNames(app: Application): void {
  app.renderer.on(IndexEvent.PREPARE_INDEX, (event) => {
    event.searchFieldWeights.qualified = 5;
    event.searchResults.forEach(({ name, parent }, i) => {
      if (parent?.parent?.parent) event.searchFields[i].qualified = `${parent.name}.${name}`;
    });
  });
}

/** Typedoc hands what is typed to Lunr as a query, in which `:`, `^`, `~`, `+` and `-` are syntax. It has no hook there. */
const TYPEDOC_QUERY = /(\w+)\.split\(" "\)\.map\(\w+=>\w+\.length\?`\*\$\{\w+\}\*`:""\)\.join\(" "\)/;
/** Asks for every word. Lunr matches everything to an empty query, so one with no word asks for a name that none has. */
const PLAIN_QUERY = String.raw`($1.match(/[\p{L}\d_]+(\.[\p{L}\d_]+)*/gu)??["§"]).map(word=>"+*"+word+"*").join(" ")`;

/** Makes the built site's search box take any text. */
export function searchForPlainWords(site: string): void {
  const path = join(site, 'assets', 'main.js');
  const script = readFileSync(path, 'utf8');
  if (!TYPEDOC_QUERY.test(script)) throw new Error(`Typedoc has changed how ${path} makes its search query.`);
  writeFileSync(path, script.replace(TYPEDOC_QUERY, PLAIN_QUERY));
}
