import { type Fields, unlessMalformed } from '../../reading/fields.js';
import { nameOf } from './layers.js';

/** A tileset's name, and the enum tags of its tiles by id. */
export interface TilesetNames {
  name: string;
  tags: Map<unknown, string[]>;
}

/** The names that a project gives to numbers. A level file by itself has none. */
export class Definitions {
  private readonly valueNames: Map<string, Map<number, string>>;
  private readonly tilesets: Map<unknown, TilesetNames>;

  constructor(project: Fields) {
    const defined = <Key, Value>(list: string, read: (fields: Fields) => [Key, Value]): Map<Key, Value> =>
      new Map(unlessMalformed(() => project.record('defs').records(list).map(read), []));
    this.valueNames = defined('layers', (layer) => [layer.text('identifier'), valueNamesOf(layer)]);
    this.tilesets = defined('tilesets', (tileset) => [tileset.raw.uid, tilesetNamesOf(tileset)]);
  }

  /** Empty for a value with no name. */
  valueName(layer: Fields, value: number): string {
    return this.valueNames.get(nameOf(layer))?.get(value) ?? '';
  }

  tilesetOf(layer: Fields): TilesetNames {
    return this.tilesets.get(layer.raw.__tilesetDefUid) ?? { name: nameOf(layer), tags: new Map() };
  }
}

/** Before LDtk 0.8, a value was its place in the list. */
function valueNamesOf(layer: Fields): Map<number, string> {
  const values = layer.records('intGridValues');
  return new Map(values.map((value, index) => [value.number('value', index), value.text('identifier')]));
}

function tilesetNamesOf(tileset: Fields): TilesetNames {
  const tags = new Map<unknown, string[]>();
  for (const tag of tileset.records('enumTags')) {
    for (const id of tag.list('tileIds')) tags.set(id, [...(tags.get(id) ?? []), tag.text('enumValueId')]);
  }
  return { name: tileset.text('identifier'), tags };
}
