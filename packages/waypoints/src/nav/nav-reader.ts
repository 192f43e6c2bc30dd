/** Thrown by `parseNav`. Its message reads "line L, column C: reason". */
export interface NavError extends SyntaxError {
  /** The kind of fault. */
  code:
    | 'NAV_SYNTAX'
    | 'NAV_DUPLICATE_ID'
    | 'NAV_DUPLICATE_NAME'
    | 'NAV_UNKNOWN_NODE'
    | 'NAV_TOO_DEEP'
    | 'NAV_TOO_LARGE';
  /** The line, from 1. */
  line: number;
  /** The column in UTF-16 units, from 1. */
  column: number;
  /** The message without the line and column. */
  reason: string;
}

export interface Token {
  kind: '(' | ')' | 'word' | 'string' | 'end';
  /** A word as written, or a string with its escapes resolved. */
  text: string;
  offset: number;
}

/** The letter after a backslash, and what it stands for. `\uXXXX` is understood too. */
const ESCAPES: ReadonlyMap<string, string> = new Map([
  ['"', '"'],
  ['\\', '\\'],
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
]);

const LONGEST_EXCERPT = 40;
const NOT_UTF8 = 'the file is not valid UTF-8; save it as UTF-8';

/** Writes a string in quotes, with whatever could upset an editor or a terminal escaped. */
export function quote(text: string): string {
  const escaped = text.replace(/["\\\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffd]/gu, (character) => {
    for (const [letter, meaning] of ESCAPES) if (meaning === character) return `\\${letter}`;
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
  return `"${escaped}"`;
}

/** A token as an error message shows it. */
export function show({ kind, text }: Token): string {
  if (kind === 'end') return 'the end of the file';
  return quote(text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text);
}

/** Cuts S-expressions into tokens, and knows where each one stands. */
export class NavReader {
  private offset = 0;
  private readonly gap = /\s+|;[^\r\n]*/y;
  private readonly word = /[^\s();"]+/y;
  private readonly plainText = /[^"\\\r\ufffd]+/y;

  constructor(private readonly text: string) {}

  next(): Token {
    while (this.take(this.gap) !== '');
    const { offset } = this;
    const first = this.text[offset];
    if (first === undefined) return { kind: 'end', text: '', offset };
    if (first === '"') return { kind: 'string', text: this.readString(), offset };
    if (first === '(' || first === ')') {
      this.offset++;
      return { kind: first, text: first, offset };
    }
    const text = this.take(this.word);
    if (text.includes('\0') || text.includes('\ufffd')) this.fail(offset, NOT_UTF8);
    return { kind: 'word', text, offset };
  }

  /** The line and column of an offset. */
  locate(offset: number): { line: number; column: number } {
    const lineBreak = /\r\n?|\n/g;
    let line = 1;
    let lineStart = this.text.startsWith('\ufeff') && offset > 0 ? 1 : 0;
    while (lineBreak.test(this.text) && lineBreak.lastIndex <= offset) {
      line++;
      lineStart = lineBreak.lastIndex;
    }
    return { line, column: offset - lineStart + 1 };
  }

  fail(offset: number, reason: string, code: NavError['code'] = 'NAV_SYNTAX'): never {
    const { line, column } = this.locate(offset);
    throw Object.assign(new SyntaxError(`line ${line}, column ${column}: ${reason}`), { code, line, column, reason });
  }

  private take(pattern: RegExp): string {
    const start = this.offset;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return '';
    this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  private readString(): string {
    const start = this.offset++;
    let value = '';
    for (;;) {
      value += this.take(this.plainText);
      const character = this.text[this.offset++];
      if (character === '"') return value;
      if (character === undefined) this.fail(start, 'this string has no closing quote');
      if (character === '\ufffd') this.fail(this.offset - 1, NOT_UTF8);
      if (character === '\\') value += this.readEscape();
      else if (this.text[this.offset] !== '\n') value += '\n';
    }
  }

  private readEscape(): string {
    const unicode = this.take(/u[\da-fA-F]{4}/y);
    if (unicode) return String.fromCharCode(Number.parseInt(unicode.slice(1), 16));
    const meaning = ESCAPES.get(this.text[this.offset++]);
    return meaning ?? this.fail(this.offset - 2, 'unknown escape; use \\", \\\\, \\n, \\r, \\t or \\uXXXX');
  }
}
