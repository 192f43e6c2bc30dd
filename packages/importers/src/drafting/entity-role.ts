import type { Attributes, Entity } from '@navgym/scene-contract';
import { toNumber } from '../reading/fields.js';
import { foldName } from '../reading/names.js';

const GYM_CATEGORIES = ['agent', 'actor', 'resource'];

/** The category for an editor's class name, and the threat radius that an `awareness` property gives. */
export function entityRole(className: string, attributes: Attributes): Pick<Entity, 'category' | 'ranges'> {
  const category = GYM_CATEGORIES.includes(foldName(className)) ? foldName(className) : className || 'object';
  const radius = toNumber(Object.entries(attributes).find(([name]) => foldName(name) === 'awareness')?.[1]);
  const hasRange = Number.isFinite(radius) && radius >= 0;
  return { category, ranges: hasRange ? [{ role: 'awareness', label: 'awareness', radius }] : [] };
}
