import type { ScenePoint } from '@navgym/scene-contract';
import { type PlainGrid, SceneDraft } from '../drafting/scene-draft.js';
import { malformed, quote } from '../import-error.js';
import type { ImportOptions, ImportResult, MapFile } from '../map-import.js';
import { type Line, readLines } from '../reading/decode-text.js';
import { Fields } from '../reading/fields.js';
import { requireGridSize } from '../reading/limits.js';

const WALLS = '@OTW';
const SCENARIO_HEADER = /^\s*version\b/i;
/** The map's name may hold spaces, so the numbers around it are what is matched. */
const SCENARIO = /^(\d+)\s+(\S.*?)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+(?:[.,]\d*)?(?:e[+-]?\d+)?)$/i;

/** One query of a Moving AI `.scen` file. Places are cells, counted from the top left. */
export interface MovingAiScenario {
  /** Groups queries of about the same length. */
  bucket: number;
  /** The path of the map, as the file gives it. */
  map: string;
  /** The map's columns. */
  width: number;
  /** The map's rows. */
  height: number;
  /** Where the path starts. */
  start: ScenePoint;
  /** Where it ends. */
  goal: ScenePoint;
  /** The length of the shortest 8-way path that cuts no corner, in cells. */
  optimalLength: number;
}

/** Reads the queries of a `.scen` file. Throws an `ImportError` that names the line. */
export function readScenarios({ name, bytes }: MapFile): MovingAiScenario[] {
  const lines = filledLines(bytes).filter(({ text }, index) => index > 0 || !SCENARIO_HEADER.test(text));
  return lines.map(({ text, number }) => {
    const match = SCENARIO.exec(text.replace(/\s{2,}/g, ' '));
    const expected = 'expected a bucket, a map, its width and height, a start, a goal and a length';
    if (!match) throw malformed(name, `line ${number}`, `${expected}, got ${quote(text)}`);
    const [, bucket, , width, height, x, y, goalX, goalY, length] = match.map((field) =>
      Number(field.replace(',', '.')),
    );
    if (Math.max(x, goalX) >= width || Math.max(y, goalY) >= height) {
      throw malformed(name, `line ${number}`, `the start or the goal is outside the ${width}×${height} map`);
    }
    return {
      bucket,
      map: match[2],
      width,
      height,
      start: { x, y },
      goal: { x: goalX, y: goalY },
      optimalLength: length,
    };
  });
}

/**
 * Imports a Moving AI `.map`, in which `.`, `G` and `S` are open. Given a `.scen`, it imports the map named there and
 * adds each query as an entity of category `query`. Rejects with an `ImportError`.
 */
export async function importMovingAi(file: MapFile, options: ImportOptions = {}): Promise<ImportResult> {
  const draft = new SceneDraft('movingai', file, options);
  const isScenarios = SCENARIO_HEADER.test(filledLines(file.bytes.subarray(0, 1024))[0]?.text ?? '');
  return draft.finishPlain(isScenarios ? await readQueriedGrid(draft) : readGrid(file), 'the characters @, O, T and W');
}

async function readQueriedGrid(draft: SceneDraft): Promise<PlainGrid> {
  const { name } = draft.file;
  const scenarios = readScenarios(draft.file);
  if (scenarios.length === 0) throw malformed(name, '', 'the file has no queries, so it names no map');
  const grid = readGrid(await draft.neighbours.fetch({ file: name, place: '' }, 'map', scenarios[0].map));
  const side = draft.options.cellSize ?? 1;
  const centre = (cell: number): number => (cell + 0.5) * side;
  scenarios.forEach(({ bucket, map, width, height, start, goal, optimalLength }, index) => {
    if (map !== scenarios[0].map || width !== grid.width || height !== grid.height) {
      const problem = `it is for ${quote(map)} at ${width}×${height}, but the map is ${grid.width}×${grid.height}`;
      throw malformed(name, `query ${index + 1}`, `${problem} and called ${quote(scenarios[0].map)}`);
    }
    draft.entities.push({
      id: `query:${String(index + 1).padStart(6, '0')}`,
      category: 'query',
      x: centre(start.x),
      y: centre(start.y),
      attributes: {
        bucket: String(bucket),
        goal_x: String(centre(goal.x)),
        goal_y: String(centre(goal.y)),
        optimal_length: String(optimalLength * side),
      },
    });
  });
  return grid;
}

function readGrid({ name, bytes }: MapFile): PlainGrid {
  const lines = filledLines(bytes);
  const mapLine = lines.findIndex(({ text }) => text.toLowerCase() === 'map');
  if (mapLine < 0) throw malformed(name, 'header', 'the line "map" is missing');
  const entries = lines.slice(0, mapLine).map(({ text }) => text.toLowerCase().split(/\s+/));
  const header = new Fields(name, 'header', Object.fromEntries(entries));
  const [width, height] = [header.whole('width', 1), header.whole('height', 1)];
  requireGridSize(name, width, height);

  const rows = lines.slice(mapLine + 1);
  for (const { text, number } of rows) {
    const strange = text.search(/[^.GS@OTW]/);
    const problem = `${quote(text[strange])} is not one of . G S @ O T W`;
    if (strange >= 0) throw malformed(name, `line ${number}, column ${strange + 1}`, problem);
    if (text.length !== width)
      throw malformed(name, `line ${number}`, `the row has ${text.length} cells, not ${width}`);
  }
  if (rows.length !== height) {
    throw malformed(name, `line ${lines.at(-1)?.number}`, `the map ends after ${rows.length} rows, not ${height}`);
  }
  return { width, height, isWall: (col, row) => WALLS.includes(rows[row].text[col]) };
}

function filledLines(bytes: Uint8Array): Line[] {
  return readLines(bytes)
    .map(({ text, number }) => ({ text: text.trim(), number }))
    .filter(({ text }) => text !== '');
}
