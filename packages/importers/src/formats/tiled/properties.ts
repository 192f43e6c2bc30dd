import { type Fields, isRecord, toAttribute } from '../../reading/fields.js';
import type { Properties } from './model.js';

/** Deeper classes and lists are kept as JSON text. */
const MAX_DEPTH = 8;

/** Reads the list that Tiled has written since 1.2, or the plain object that it wrote before. */
export function readProperties(owner: Fields, key = 'properties'): Properties {
  const properties: Properties = new Map();
  const add = (name: string, value: unknown, depth: number): void => {
    if (isRecord(value) && depth < MAX_DEPTH) {
      for (const [member, inner] of Object.entries(value)) add(`${name}.${member}`, inner, depth + 1);
    } else properties.set(name, toAttribute(bareItems(value, 0)));
  };
  if (isRecord(owner.raw[key])) for (const [name, value] of Object.entries(owner.raw[key])) add(name, value, 0);
  else for (const property of owner.records(key)) add(property.text('name'), property.raw.value, 0);
  return properties;
}

/** JSON wraps each item of a list property in `{ type, value }`. */
function bareItems(value: unknown, depth: number): unknown {
  if (!Array.isArray(value) || depth >= MAX_DEPTH) return value;
  return value.map((item) =>
    bareItems(isRecord(item) && 'type' in item && 'value' in item ? item.value : item, depth + 1),
  );
}
