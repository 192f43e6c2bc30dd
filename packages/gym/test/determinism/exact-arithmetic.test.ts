import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

const SIMULATION_PACKAGES = ['grid', 'search', 'hta', 'wander', 'gym'];
/** The members of Math that are constants or exactly rounded. Engines are free to approximate the others. */
const EXACT_MATH = new Set(
  'abs ceil clz32 floor fround imul max min round sign sqrt trunc PI SQRT1_2 SQRT2'.split(' '),
);
const CLOCK_OR_LOCALE = /^(Date|performance|Intl|crypto|localeCompare|toLocale\w+)$/;

/** The members taken by `Math.name` or `const { name } = Math`. Any other use could reach them all. */
function membersTakenBy(use) {
  if (ts.isPropertyAccessExpression(use)) return [use.name.text];
  const isDestructured = ts.isVariableDeclaration(use) && ts.isObjectBindingPattern(use.name);
  return isDestructured ? use.name.elements.map((each) => (each.propertyName ?? each.name).getText()) : ['*'];
}

function isInexact(node) {
  if (ts.isIdentifier(node)) {
    if (node.text === 'Math') return membersTakenBy(node.parent).some((member) => !EXACT_MATH.has(member));
    return CLOCK_OR_LOCALE.test(node.text);
  }
  const isPower = [ts.SyntaxKind.AsteriskAsteriskToken, ts.SyntaxKind.AsteriskAsteriskEqualsToken].includes(node.kind);
  // A constant such as 2 ** 30 has nothing to round.
  return isPower && !/^2 \*\* \d\d?$/.test(node.parent.getText());
}

function inexactUses(source) {
  const uses = [];
  const visit = (node) => {
    if (isInexact(node)) uses.push(node.parent.getText());
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
  return uses;
}

it('tells inexact arithmetic from exact arithmetic and comments', () => {
  expect(inexactUses('/** Math.sin */ Math.sqrt(a); const { abs } = Math; 2 ** 30;')).toEqual([]);
  const inexact = ['Math.hypot', 'a ** 2', '2 ** 0.5', '{ abs, cos } = Math', 'Date.now', 'Math[name]'];
  const source = inexact.map((use) => `${use[0] === '{' ? 'const ' : ''}${use};`).join('');
  expect(inexactUses(source)).toEqual(inexact);
});

it.each(SIMULATION_PACKAGES)('finds nothing in %s that differs between engines', (name) => {
  const folder = fileURLToPath(new URL(`../../../${name}/src`, import.meta.url));
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
  expect(files).toContain('index.ts');
  const uses = files.flatMap((file) =>
    inexactUses(readFileSync(join(folder, file), 'utf8')).map((use) => `${file}: ${use}`),
  );
  expect(uses).toEqual([]);
});
