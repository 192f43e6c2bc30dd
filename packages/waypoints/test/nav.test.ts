import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatNav, MAX_NAV_LENGTH, parseNav, WaypointGraph } from '../src/index.js';

const contents = (graph) => [[...graph.nodes], [...graph.segments]];
const FILE = `(navigation
  (nodes
    (node (id 1) (name "a \\"b\\"; (c)\\\\\\u00e9") (pos 0 0))
    (node (id 5) (pos 3 -4))
  )
  (segments
    (segment (node1 1) (node2 5) (properties 4294967295))
  )
)
`;

describe('parseNav', () => {
  it('reads nodes, names and segments', () => {
    const node1 = { id: 1, name: 'a "b"; (c)\\é', x: 0, y: 0 };
    const node2 = { id: 5, name: undefined, x: 3, y: -4 };
    expect(contents(parseNav(FILE))).toEqual([[node1, node2], [{ node1, node2, properties: 2 ** 32 - 1, length: 5 }]]);
  });

  it.each([
    ['edges', FILE.replaceAll('segment', 'edge')],
    ['a byte-order mark and CRLF', `\ufeff${FILE.replaceAll('\n', '\r\n')}`],
    ['comments and CR', `${FILE.replaceAll('\n', '; ("note\r')};end`],
    ['no spacing', FILE.replace(/\n\s*/g, '').replaceAll(') (', ')(')],
    ['odd spacing', FILE.replace('(id 5)', '(\tid\n\u00a05 )')],
    ['other ways to write numbers', FILE.replace('3 -4', '+3. -.4E1').replace('4294967295', '0xFFFFFFFF')],
    ['a signed mask', FILE.replace('4294967295', '-1')],
    ['segments first', FILE.replace(/(\(nodes.*)(\(segments.*\))\n\)/s, '$2$1)')],
  ])('accepts %s', (_, text) => {
    expect(text).not.toBe(FILE);
    expect(contents(parseNav(text))).toEqual(contents(parseNav(FILE)));
  });

  it.each([
    ['NAV_DUPLICATE_ID', 4, 15, 'duplicate node id 1', FILE.replace('id 5', 'id 1')],
    ['NAV_DUPLICATE_NAME', 4, 17, 'name "x"', FILE.replace(/"a.*"/, 'x').replace('(id 5)', '(name x) (id 5)')],
    ['NAV_UNKNOWN_NODE', 7, 31, 'unknown node 6', FILE.replace('node2 5', 'node2 6').replaceAll('\n', '\r\n')],
    ['NAV_SYNTAX', 4, 23, 'found "3,5"', FILE.replace('3 -4', '3,5 4')],
    ['NAV_SYNTAX', 4, 23, 'found "1e999"', FILE.replace('3 -4', '1e999 4')],
    ['NAV_SYNTAX', 4, 23, 'found "("', FILE.replace('3 -4', '(+ 1 2) 4')],
    ['NAV_SYNTAX', 4, 5, 'no (pos X Y)', FILE.replace(' (pos 3 -4)', '')],
    ['NAV_SYNTAX', 7, 5, 'no (node2 N)', FILE.replace(' (node2 5)', '')],
    ['NAV_SYNTAX', 4, 18, '"id" is given twice', FILE.replace('(id 5)', '(id 5) (id 6)')],
    ['NAV_SYNTAX', 4, 19, 'found "__proto__"', FILE.replace('pos 3', '__proto__ 3')],
    ['NAV_SYNTAX', 7, 46, '32-bit mask', FILE.replace('295', '296')],
    ['NAV_SYNTAX', 3, 27, 'unknown escape', FILE.replace('a \\"', 'a \\q')],
    ['NAV_SYNTAX', 3, 24, 'no closing quote', FILE.replace('e9"', 'e9')],
    ['NAV_SYNTAX', 3, 25, 'UTF-8', FILE.replace('"a', '"\ufffd')],
    ['NAV_SYNTAX', 1, 1, 'UTF-8', Buffer.from(`\ufeff${FILE}`, 'utf16le').toString()],
    ['NAV_SYNTAX', 1, 1, 'never closed', `\ufeff${FILE.slice(0, -2)}`],
    ['NAV_SYNTAX', 10, 1, 'expected the end', `${FILE})`],
    ['NAV_SYNTAX', 1, 1, 'found the end of the file', ''],
    ['NAV_SYNTAX', 1, 1, 'found "\\u001b[2J"', '\x1b[2J'],
    ['NAV_TOO_DEEP', 1, 17, 'limit is 16', '('.repeat(100_000)],
  ])('reports %s at %i:%i: %s', (code, line, column, reason, text) => {
    const message = expect.stringContaining(`line ${line}, column ${column}: `);
    const error = { code, line, column, message, reason: expect.stringContaining(reason) };
    expect(() => parseNav(text)).toThrow(expect.objectContaining(error));
  });

  it('refuses a text that is too long', () => {
    expect(() => parseNav(' '.repeat(MAX_NAV_LENGTH + 1))).toThrow(expect.objectContaining({ code: 'NAV_TOO_LARGE' }));
  });
});

describe('formatNav', () => {
  it('round-trips any graph through UTF-8', () => {
    const coordinate = fc.double({ min: -1e150, max: 1e150, noNaN: true });
    const unit = fc.oneof(fc.constantFrom(...'"\\\r\n;()\0\ufffd\ufeff😀'), fc.nat(0xffff).map(String.fromCharCode));
    const name = fc.option(fc.string({ unit }), { nil: undefined });
    const node = fc.record({ id: fc.maxSafeInteger(), name, x: coordinate, y: coordinate });
    const property = fc.property(fc.array(fc.tuple(node, fc.integer())), (items) => {
      const graph = new WaypointGraph();
      for (const [options, properties] of items) {
        if (graph.getNode(options.id) || graph.getNode(options.name)) continue;
        graph.addSegment(graph.addNode(options), items[0][0].id, properties);
      }
      expect(contents(parseNav(Buffer.from(formatNav(graph)).toString()))).toEqual(contents(graph));
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  it('keeps the spelling unless told otherwise', () => {
    const segments = FILE.replace('\\u00e9', 'é');
    const edges = segments.replaceAll('segment', 'edge');
    expect(formatNav(parseNav(edges))).toBe(edges);
    expect(formatNav(parseNav(edges), { spelling: 'segments' })).toBe(segments);
  });
});

describe.skipIf(!process.env.NAVGYM_DATA)('real files', () => {
  it.each(['edges', 'segments'])('reads, routes and rewrites the one with %s', (spelling) => {
    const text = readFileSync(join(process.env.NAVGYM_DATA, 'waypoints', `windstille-${spelling}.nav`), 'utf8');
    const graph = parseNav(text);
    expect([graph.nodes.size, graph.segments.size]).toEqual([18, 13]);
    expect(graph.route(1, 6).nodes.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(graph.route(1, 18).status).toBe('none');
    expect(graph.raycast({ x: 500, y: 0 }, { x: 500, y: 600 }).map((hit) => hit.segment.node1.id)).toEqual([12, 8, 3]);
    const tokens = (source) => source.match(/[()]|[^\s()]+/g);
    expect(tokens(formatNav(graph))).toEqual(tokens(text));
  });
});
