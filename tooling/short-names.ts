import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Options } from 'tsup';
import ts from 'typescript';

const LETTERS = [...'etnirsoahlcdupfgmbvwkjqzETNIRSOAHLCDUPFGMBVWKJQZ'];
const SHORT_NAMES = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];

/** What a package's source does with the names of properties. */
class Census {
  readonly classes: { name: string; base: string | undefined; members: string[] }[] = [];
  /** Names that plain objects have, or that an object may lack. */
  readonly loose = new Set<string>();
  readonly strings = new Set<string>();
  readonly uses = new Map<string, number>();

  note(node: ts.Node): void {
    if (ts.isStringLiteral(node)) this.strings.add(node.text);
    if (ts.isPropertyAccessExpression(node)) this.uses.set(nameOf(node), (this.uses.get(nameOf(node)) ?? 0) + 1);
    if (ts.isObjectLiteralExpression(node.parent) || (ts.isTypeElement(node) && node.questionToken))
      this.loose.add(nameOf(node));
    if (!ts.isClassLike(node)) return;
    const parameters = node.members.filter(ts.isConstructorDeclaration).flatMap((member) => [...member.parameters]);
    const fields = parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, parameter.parent));
    const base = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    this.classes.push({
      name: nameOf(node),
      base: base?.expression.getText(),
      members: [...node.members, ...fields].map(nameOf),
    });
  }

  /** Inherited ones included. Classes of one name count as one. */
  membersOf(className: string | undefined): string[] {
    const namesakes = this.classes.filter(({ name }) => name === className);
    return namesakes.flatMap(({ members, base }) => [...members, ...this.membersOf(base)]);
  }
}

/**
 * Build options that shorten the names of a package's internal class members, which a user's minifier cannot touch.
 * A name is kept if `publicFiles` or the language's own library declare it, or if it may be looked up by a string.
 * Members that no object has both of may share a short name, which compresses better.
 */
export function shortNames(sourceFolder: string, publicFiles: readonly string[]): Options {
  const library = dirname(createRequire(import.meta.url).resolve('typescript'));
  const builtIns = readdirSync(library).filter((name) => /^lib\.es.*\.d\.ts$/.test(name));
  const kept = new Set([...publicFiles, ...builtIns.map((name) => join(library, name))].flatMap(declaredIn));
  const census = new Census();
  for (const file of readdirSync(sourceFolder, { recursive: true, encoding: 'utf8' }))
    if (file.endsWith('.ts')) visit(join(sourceFolder, file), (node) => census.note(node));

  const { loose, strings, uses } = census;
  const shapes = census.classes.map(({ name }) => census.membersOf(name));
  const names = [...new Set(shapes.flat())].filter(
    (name) => name.length > 2 && !kept.has(name) && !(loose.has(name) && strings.has(name)),
  );
  // The order is fixed, so that the ESM and CJS builds can use each other's objects.
  names.sort((a, b) => +loose.has(a) - +loose.has(b) || (uses.get(b) ?? 0) - (uses.get(a) ?? 0) || (a < b ? -1 : 1));
  const spare = SHORT_NAMES.filter((name) => !kept.has(name) && !uses.has(name) && !loose.has(name));
  const shortened: Record<string, string> = {};
  for (const name of names) {
    const rivals = loose.has(name) ? names : shapes.filter((shape) => shape.includes(name)).flat();
    const taken = new Set(rivals.map((rival) => shortened[rival] ?? rival));
    shortened[name] = spare.find((short) => !taken.has(short)) as string;
  }
  return {
    esbuildOptions(options) {
      options.mangleProps = new RegExp(`^(${names.join('|')})$`);
      options.mangleCache = shortened;
    },
  };
}

/** The members that a file's classes and types declare. An API report counts as the code that it quotes. */
function declaredIn(file: string): string[] {
  const names: string[] = [];
  visit(file, (node) => {
    if (ts.isClassElement(node) || ts.isTypeElement(node)) names.push(nameOf(node));
  });
  return names;
}

function visit(file: string, look: (node: ts.Node) => void): void {
  const text = readFileSync(file, 'utf8');
  const code = file.endsWith('.md') ? text.split('```')[1].replace(/^ts/, '') : text;
  const walk = (node: ts.Node): void => {
    look(node);
    ts.forEachChild(node, walk);
  };
  ts.forEachChild(ts.createSourceFile('source.ts', code, ts.ScriptTarget.Latest, true), walk);
}

function nameOf(node: ts.Node): string {
  const { name } = node as ts.NamedDeclaration;
  return name && ts.isIdentifier(name) ? name.text : '';
}
