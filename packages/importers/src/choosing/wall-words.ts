import { foldName } from '../reading/names.js';

const WALKABLE_WORD =
  /^(ladder|door|doorway|floor|stair|path|road|bridge|rope|carpet|walkable|passable|open|empty|air|spawn|start|exit|entrance|checkpoint|trigger)s?$/;
const SOLID_WORD = /^(wall|solid|block|blocked|locked|closed|no|non|not)s?$/;

/** Whether a layer's name says that it holds the walls. */
export function isWallName(name: string): boolean {
  return /^(collision|wall|solid)s?$/.test(foldName(name));
}

/** Whether a name is sure enough to go by in a map that has no layer of walls. */
export function isObstacleName(name: string): boolean {
  const word = wordsOf(name).join('');
  return /^((is|ge)?(collision|collider?|collidable|wall|solid|obstacle|blocked|blocking|impassable)s?)$/.test(word);
}

/** Whether a name is worth a note when what bears it is not a wall. */
export function hintsAtWalls(name: string): boolean {
  return /colli[ds]|wall(?!et|paper)|solid|obstacle|block(ed|er|ing)|barrier|impass|(un|no|not|non).?walk/i.test(name);
}

/** The same for a property whose value is not simply true: `type=wall`, `walkable=false`, `collision=full`. */
export function valueHintsAtWalls(name: string, value: string): boolean {
  const isOff = /^(false|0|no|none|)$/.test(foldName(value));
  return isOff ? /walkable|passable/i.test(name) && !hintsAtWalls(name) : isObstacleName(name) || isObstacleName(value);
}

/** Whether a value's name says that it is walked on or through, as `woodenDoor` does and `locked_door` does not. */
export function isWalkableName(name: string): boolean {
  const words = wordsOf(name);
  return words.some((word) => WALKABLE_WORD.test(word)) && !words.some((word) => SOLID_WORD.test(word));
}

function wordsOf(name: string): string[] {
  return foldName(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/\p{L}+/gu) ?? [];
}
