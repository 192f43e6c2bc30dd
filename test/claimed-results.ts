/** A `console.log` with a comment after it, or on the next line if that comment ends the paragraph. */
const CLAIM = /console\.log\((.*)\);(?: +\/\/ (.*)|\n *\/\/ (.*)(?=\n\n|\n$))/g;
const MARK = '\u001e';

const withoutSpacing = (text: string) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/(?<=[[{]) | (?=[\]}])/g, '')
    .trim();

/** Makes each `console.log` that has a comment mark its output with its number. */
export function markClaims(code: string) {
  let count = 0;
  return code.replace(CLAIM, (_, rest) => `console.log('${MARK}${count++}', ${rest}, '${MARK}');`);
}

/** What the comments say is printed. A line that runs several times lists its results with ", then". */
export function claimedResults(code: string) {
  return Array.from(code.matchAll(CLAIM), ([, , beside, below]) =>
    (beside ?? below).split(/, (?:then|and later) /).map(withoutSpacing),
  );
}

/** What each marked line printed. */
export function printedResults(code: string, output: string) {
  const printed = claimedResults(code).map(() => []);
  for (const [, index, text] of output.matchAll(new RegExp(`${MARK}(\\d+) ([^${MARK}]*)`, 'g'))) {
    printed[index].push(withoutSpacing(text));
  }
  return printed;
}
